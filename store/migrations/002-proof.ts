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
UPDATE workspace SET configured = json_remove(configured, '$.autopilot', '$.checks', '$.checkout', '$.jobs', '$.orchestrator');

-- The latest time that the store was written at, to the minute.
ALTER TABLE workspace ADD COLUMN last_seen_at INTEGER;
UPDATE workspace SET last_seen_at = (SELECT max(at) FROM events) WHERE NOT simulated;

-- A jump that is not final is undone if the clock returns. Each begins an era, with the jump's number.
-- If it took back a leap ahead, what had run for a time after early_after ran early, and runs again when due.
CREATE TABLE clock_jumps (
  n INTEGER PRIMARY KEY,
  from_at INTEGER NOT NULL,
  to_at INTEGER NOT NULL,
  is_final INTEGER NOT NULL,
  early_after INTEGER,
  is_reported INTEGER NOT NULL
) STRICT;

-- The times that each jump corrected. The source is a table and its column.
CREATE TABLE corrected_times (
  source TEXT NOT NULL,
  row_key ANY NOT NULL,
  jump INTEGER NOT NULL REFERENCES clock_jumps,
  original INTEGER NOT NULL,
  corrected INTEGER NOT NULL,
  PRIMARY KEY (source, row_key, jump)
) STRICT, WITHOUT ROWID;

-- Long times in which the store was not written: the machine was off, or its clock was wrong.
CREATE TABLE clock_gaps (from_at INTEGER PRIMARY KEY, to_at INTEGER NOT NULL) STRICT;

-- Null for a slot that a restore carried over.
ALTER TABLE slots ADD COLUMN era INTEGER DEFAULT 0;
DROP INDEX each_slot_once;
CREATE UNIQUE INDEX each_slot_once ON slots (job, era, at) WHERE origin = 'schedule';

-- A check-back that a wrong clock brought on early is made again.
CREATE TEMP TABLE made AS SELECT * FROM checkbacks;
DROP TABLE checkbacks;
CREATE TABLE checkbacks (
  change TEXT NOT NULL REFERENCES changes (id),
  days INTEGER NOT NULL,
  result TEXT NOT NULL CHECK (result IN ('holds', 'drifted', 'unknown')),
  method TEXT CHECK (method IS NOT NULL OR result = 'unknown'),
  its_limit TEXT NOT NULL,
  at INTEGER NOT NULL,
  era INTEGER NOT NULL,
  PRIMARY KEY (change, days, era)
) STRICT;
INSERT INTO checkbacks SELECT *, 0 FROM made;
DROP TABLE made;
CREATE TRIGGER checkbacks_no_update BEFORE UPDATE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;
CREATE TRIGGER checkbacks_no_delete BEFORE DELETE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;

-- A commission can be unchanged. SQLite cannot alter a CHECK, so the table is made again. The rows that refer to it are
-- checked at the commit.
PRAGMA defer_foreign_keys = ON;
CREATE TEMP TABLE ordered AS
  SELECT n, item, title, terms, state, urgent, spare, dependencies, owns_item, origin, occasion, sequel, created_at FROM commissions;
DROP TABLE commissions;
CREATE TABLE commissions (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('commission-' || n) STORED UNIQUE,
  item TEXT NOT NULL REFERENCES items (id),
  title TEXT NOT NULL,
  terms TEXT NOT NULL,
  state TEXT NOT NULL
    CHECK (state IN ('queued', 'running', 'waiting', 'passed', 'failed', 'unverified', 'cancelled', 'merged', 'unchanged')),
  urgent INTEGER NOT NULL,
  spare INTEGER NOT NULL CHECK (NOT (urgent AND spare)),
  dependencies TEXT NOT NULL,
  owns_item INTEGER NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('author', 'autopilot', 'job', 'diagnosis', 'submitted', 'trial')),
  occasion TEXT UNIQUE,
  sequel TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX commissions_by_state ON commissions (state);
CREATE INDEX commissions_by_item ON commissions (item);
INSERT INTO commissions (n, item, title, terms, state, urgent, spare, dependencies, owns_item, origin, occasion, sequel, created_at)
  SELECT * FROM ordered;
DROP TABLE ordered;

-- A ruling and a merge can be undone. SQLite cannot alter a CHECK, so their tables are made again.
CREATE TEMP TABLE ended AS SELECT * FROM ruling_ends;
DROP TABLE ruling_ends;
CREATE TABLE ruling_ends (
  ruling TEXT PRIMARY KEY REFERENCES rulings (id),
  how TEXT NOT NULL CHECK (how IN ('revoked', 'superseded', 'vetoed', 'undone', 'used')),
  note TEXT,
  at INTEGER NOT NULL
) STRICT;
INSERT INTO ruling_ends SELECT * FROM ended;
DROP TABLE ended;
CREATE TRIGGER ruling_ends_no_update BEFORE UPDATE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;
CREATE TRIGGER ruling_ends_no_delete BEFORE DELETE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;

CREATE TEMP TABLE earlier_merges AS
  SELECT n, commission, attempt, ruling, forced, state, branch, old_tip, new_tip, checks, fault, at FROM merges;
DROP TABLE merges;
CREATE TABLE merges (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('merge-' || n) STORED UNIQUE,
  commission TEXT NOT NULL REFERENCES commissions (id),
  attempt TEXT NOT NULL REFERENCES attempts (id),
  ruling TEXT NOT NULL REFERENCES rulings (id),
  forced INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('intended', 'built', 'merged', 'refused', 'undoing', 'undone')),
  branch TEXT NOT NULL,
  old_tip TEXT,
  new_tip TEXT CHECK (state IN ('intended', 'refused') OR new_tip IS NOT NULL),
  checks TEXT NOT NULL,
  fault TEXT CHECK ((state = 'refused') = (fault IS NOT NULL)),
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX merges_by_commission ON merges (commission);
CREATE UNIQUE INDEX one_merge_in_hand ON merges (commission) WHERE state IN ('intended', 'built');
INSERT INTO merges (n, commission, attempt, ruling, forced, state, branch, old_tip, new_tip, checks, fault, at)
  SELECT * FROM earlier_merges;
DROP TABLE earlier_merges;

-- The highest numbers of the rows that a restore took away, by table. For attempts, the name is their commission's id.
CREATE TABLE used_numbers (name TEXT PRIMARY KEY, n INTEGER NOT NULL) STRICT;

-- Charges before this time may be missing, because a store was lost. Null if none are.
ALTER TABLE workspace ADD COLUMN spend_known_since INTEGER;
-- The share of its budgets that the author says a seat had used at that time.
CREATE TABLE stated_spend (seat TEXT PRIMARY KEY, percent REAL NOT NULL, at INTEGER NOT NULL) STRICT;

-- The settled charges that the shared ledger has, with the id of the store that holds that ledger.
CREATE TABLE charges_in_ledger (purpose TEXT PRIMARY KEY, ledger TEXT NOT NULL) STRICT;
-- Only in the shared store: the workspaces whose charges it has.
CREATE TABLE ledger_workspaces (
  id TEXT PRIMARY KEY,
  joined_at INTEGER NOT NULL,
  -- Who looks after its reservations, and the real time at which they last said so.
  process TEXT,
  seen_at INTEGER
) STRICT;
-- Only in the shared store: what each workspace asks for, and the places that it has had. See store/shared/turns.ts.
CREATE TABLE turn_requests (
  workspace TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('commissions', 'checks')),
  process TEXT NOT NULL,
  -- The real time at which the process last renewed it.
  seen_at INTEGER NOT NULL,
  request TEXT NOT NULL,
  PRIMARY KEY (workspace, kind)
) STRICT;
CREATE TABLE turns_taken (workspace TEXT PRIMARY KEY, turns REAL NOT NULL, at INTEGER NOT NULL) STRICT;
-- Only in the shared store. See store/shared/unmet-demand.ts.
CREATE TABLE unmet_demand (
  workspace TEXT NOT NULL,
  seat TEXT NOT NULL,
  name TEXT NOT NULL,
  weight REAL NOT NULL,
  tokens INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (workspace, seat)
) STRICT;

-- What a night or a day examined and skipped, in Markdown. Older reports have it in their own text.
ALTER TABLE reports ADD COLUMN details TEXT;

-- What is known of a change against its base. See store/waiting-changes.ts.
CREATE TABLE waiting_changes (
  attempt TEXT PRIMARY KEY REFERENCES attempts (id),
  compared TEXT,
  freshness TEXT,
  conflicts_with TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- An item's comments and links. Null until its source has been read again.
ALTER TABLE items ADD COLUMN details TEXT DEFAULT '{}';
UPDATE items SET details = NULL WHERE source IS NOT NULL;

-- The states and columns that "steward import" was told of.
ALTER TABLE sources ADD COLUMN names TEXT;

-- A dependency on an item with no id names its title.
CREATE INDEX items_by_ref_or_title ON items (coalesce(ref, title) COLLATE NOCASE);

CREATE TABLE pushes (
  n INTEGER PRIMARY KEY,
  commission TEXT NOT NULL REFERENCES commissions (id),
  attempt TEXT NOT NULL REFERENCES attempts (id),
  ruling TEXT REFERENCES rulings (id),
  clause TEXT CHECK ((ruling IS NULL) <> (clause IS NULL)),
  forced INTEGER NOT NULL,
  unsigned INTEGER NOT NULL,
  destination TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('intended', 'built', 'pushed', 'published', 'refused')),
  branch TEXT,
  tip TEXT CHECK (state IN ('intended', 'refused') OR (tip IS NOT NULL AND branch IS NOT NULL)),
  reapplied INTEGER NOT NULL,
  pushed_at INTEGER,
  fault TEXT CHECK (state <> 'refused' OR fault IS NOT NULL),
  retry_at INTEGER,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX pushes_by_commission ON pushes (commission);
CREATE UNIQUE INDEX one_pending_push ON pushes (commission) WHERE state IN ('intended', 'built', 'pushed');
-- The rulings and revocations that "ruling sync" has made or received.
CREATE TABLE sync_entries (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  entry TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('waiting', 'held', 'declined')),
  ruling TEXT REFERENCES rulings (id) CHECK (ruling IS NULL OR state = 'held')
) STRICT;
CREATE INDEX sync_entries_by_ruling ON sync_entries (ruling);

CREATE TABLE pull_requests (
  n INTEGER PRIMARY KEY,
  commission TEXT NOT NULL UNIQUE REFERENCES commissions (id),
  base_remote TEXT NOT NULL,
  base_branch TEXT NOT NULL,
  head_remote TEXT NOT NULL,
  head_branch TEXT NOT NULL,
  number INTEGER NOT NULL,
  url TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('open', 'merged', 'closed')),
  checks TEXT CHECK (checks IN ('pass', 'fail', 'pending')),
  attempt TEXT NOT NULL REFERENCES attempts (id),
  pushed_commit TEXT NOT NULL,
  pushed_at INTEGER NOT NULL,
  reading TEXT,
  read_at INTEGER,
  fault TEXT,
  retry_at INTEGER,
  moved_at INTEGER,
  waits_on TEXT,
  waiting_since INTEGER
) STRICT;

-- The entries that recall must scan, because the word index cannot split their text. See store/unspaced-entries.ts.
CREATE INDEX unspaced_entries ON entries (n) WHERE octet_length(title || text) > length(title || text) AND (
  instr(CAST(title || text AS BLOB), x'e0') OR instr(CAST(title || text AS BLOB), x'e1')
  OR instr(CAST(title || text AS BLOB), x'e3') OR instr(CAST(title || text AS BLOB), x'e4')
  OR instr(CAST(title || text AS BLOB), x'e5') OR instr(CAST(title || text AS BLOB), x'e6')
  OR instr(CAST(title || text AS BLOB), x'e7') OR instr(CAST(title || text AS BLOB), x'e8')
  OR instr(CAST(title || text AS BLOB), x'e9') OR instr(CAST(title || text AS BLOB), x'ea')
  OR instr(CAST(title || text AS BLOB), x'eb') OR instr(CAST(title || text AS BLOB), x'ec')
  OR instr(CAST(title || text AS BLOB), x'ed') OR instr(CAST(title || text AS BLOB), x'ef'));
`;
