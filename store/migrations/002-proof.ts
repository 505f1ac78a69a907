/** Verdicts that were given before it keep a null proof. */
export const proof = `
ALTER TABLE verdicts ADD COLUMN proof TEXT CHECK (proof IN ('demonstrated', 'no-regression'));

-- An unverified change is now asked about on its merge card, which takes the place of this one.
CREATE TEMP TABLE replaced AS
  SELECT cards.id FROM cards JOIN commissions c ON cards.subject = 'gate/' || c.id
  WHERE cards.state = 'open' AND c.state = 'unverified' AND c.terms ->> 'kind' = 'change'
    AND EXISTS (SELECT 1 FROM attempts WHERE commission = c.id AND branch IS NOT NULL);
UPDATE cards SET state = 'withdrawn' WHERE id IN replaced;
INSERT INTO events (at, type, data)
  SELECT (SELECT max(at) FROM events), 'card.withdrawn', json_object('card', id, 'cause', 'a card that offers the merge takes its place')
  FROM replaced;
DROP TABLE replaced;

-- These keys have new defaults or a new shape, which must not be taken for an edit of the author's.
UPDATE workspace SET configured = json_remove(configured, '$.autopilot', '$.checks', '$.checkout');
`;
