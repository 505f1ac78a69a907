/** Verdicts that were given before it keep a null proof. */
export const proof = `
ALTER TABLE verdicts ADD COLUMN proof TEXT CHECK (proof IN ('demonstrated', 'no-regression'));

-- These keys have new defaults or a new shape, which must not be taken for an edit of the author's.
UPDATE workspace SET configured = json_remove(configured, '$.autopilot', '$.checks', '$.checkout');
`;
