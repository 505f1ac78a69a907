function appendOnly(table: string): string {
  const refuse = `BEGIN SELECT RAISE(ABORT, '${table} are append-only'); END;`;
  return `
    CREATE TRIGGER ${table}_no_update BEFORE UPDATE ON ${table} ${refuse}
    CREATE TRIGGER ${table}_no_delete BEFORE DELETE ON ${table} ${refuse}`;
}

/** A row number, and the id that people see, made from it. */
function numbered(noun: string): string {
  return `n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('${noun}-' || n) STORED UNIQUE`;
}

/** Times are milliseconds since 1970. Columns that hold a list or a record hold it as JSON. */
export const firstNight: string = `
CREATE TABLE workspace (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  id TEXT NOT NULL,
  simulated INTEGER NOT NULL,
  halted_at INTEGER,
  -- A digest of each key of steward.yaml, as last seen.
  configured TEXT
) STRICT;

CREATE TABLE events (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL) STRICT;
CREATE INDEX events_by_type ON events (type, id);
CREATE INDEX detector_runs ON events (data ->> 'name', id) WHERE type = 'detector.ran';
${appendOnly('events')}

CREATE TABLE generations (
  generation INTEGER PRIMARY KEY,
  seat TEXT,
  served_model TEXT CHECK (seat IS NOT NULL OR served_model IS NULL),
  reason TEXT NOT NULL,
  briefing TEXT,
  started_at INTEGER NOT NULL
) STRICT;

CREATE TABLE lease (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  generation INTEGER NOT NULL REFERENCES generations,
  holder TEXT NOT NULL,
  process TEXT NOT NULL,
  command TEXT NOT NULL,
  first_generation INTEGER NOT NULL,
  expires_at INTEGER
) STRICT;

CREATE TABLE handoffs (
  ${numbered('handoff')},
  state TEXT NOT NULL CHECK (state IN ('scheduled', 'stopped', 'briefed', 'proven', 'transferred', 'dropped')),
  cause TEXT NOT NULL CHECK (cause IN ('band', 'unfit', 'return', 'author')),
  from_seat TEXT,
  reason TEXT NOT NULL,
  override TEXT,
  due_at INTEGER NOT NULL,
  in_flight TEXT NOT NULL,
  successor TEXT,
  why TEXT,
  briefing TEXT CHECK (state NOT IN ('briefed', 'proven', 'transferred') OR briefing IS NOT NULL),
  served_model TEXT
) STRICT;
CREATE UNIQUE INDEX one_handoff_at_a_time ON handoffs (1) WHERE state NOT IN ('transferred', 'dropped');

CREATE TABLE charges (
  n INTEGER PRIMARY KEY,
  purpose TEXT NOT NULL UNIQUE,
  seat TEXT NOT NULL,
  model TEXT NOT NULL,
  tokens INTEGER NOT NULL CHECK (tokens >= 0),
  usd REAL CHECK (usd >= 0),
  -- Null while it is a reservation.
  basis TEXT CHECK (basis IN ('measured', 'cut-off', 'unreported', 'lost')),
  at INTEGER NOT NULL,
  -- When the seat's five hours began that it falls in.
  spell INTEGER,
  -- The process that is making the call, unless that is an attempt's worker.
  caller TEXT
) STRICT;
CREATE INDEX charges_by_seat ON charges (seat, at);
CREATE INDEX charges_by_spell ON charges (seat, spell);
CREATE INDEX reservations ON charges (seat) WHERE basis IS NULL;

-- A provider's own figures for a seat's account. They are stale once a run has brought none.
CREATE TABLE figures (seat TEXT PRIMARY KEY, figures TEXT NOT NULL, stale INTEGER NOT NULL) STRICT;

CREATE TABLE rests (
  seat TEXT PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('spent', 'fault', 'proof')),
  cause TEXT NOT NULL,
  until INTEGER NOT NULL,
  settings TEXT NOT NULL
) STRICT;

CREATE TABLE sources (
  path TEXT PRIMARY KEY,
  format TEXT NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('config', 'default', 'import')),
  is_command INTEGER NOT NULL,
  date_order TEXT,
  fault TEXT,
  -- What the last whole import found, by which an unchanged source is not parsed again.
  last_read TEXT,
  -- Counts the batches written to it, so that two imports notice each other.
  writes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE items (
  ${numbered('item')},
  ref TEXT,
  title TEXT NOT NULL,
  body TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('open', 'parked', 'done', 'dropped')),
  priority INTEGER,
  labels TEXT NOT NULL,
  due_at INTEGER,
  started INTEGER NOT NULL,
  parts INTEGER NOT NULL,
  parts_closed INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  dated_by TEXT NOT NULL CHECK (dated_by IN ('author', 'agent', 'content', 'blame', 'first-seen')),
  seen_at INTEGER NOT NULL,
  source TEXT,
  source_state TEXT CHECK (source_state IN ('open', 'parked', 'done', 'dropped')),
  revision TEXT,
  file TEXT,
  line INTEGER,
  vanished_at INTEGER,
  moved_at INTEGER,
  moved_by TEXT,
  depends_on TEXT NOT NULL
) STRICT;
CREATE INDEX items_by_state ON items (state);
CREATE INDEX items_by_source ON items (source);
CREATE INDEX moved_items ON items (moved_at) WHERE moved_at IS NOT NULL;
CREATE INDEX vanished_items ON items (state) WHERE vanished_at IS NOT NULL;
CREATE INDEX items_by_ref ON items (ref COLLATE NOCASE);

CREATE TABLE signals (
  n INTEGER PRIMARY KEY,
  item TEXT NOT NULL REFERENCES items (id),
  kind TEXT NOT NULL,
  at INTEGER NOT NULL,
  text TEXT NOT NULL,
  closes INTEGER NOT NULL,
  UNIQUE (item, at, kind, text)
) STRICT;

CREATE INDEX signals_from_outside_trackers ON signals (item) WHERE kind <> 'tracker';

CREATE TABLE commits (n INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, message TEXT NOT NULL) STRICT;
CREATE TABLE history_cursor (only INTEGER PRIMARY KEY CHECK (only = 1), tips TEXT NOT NULL, last_item INTEGER NOT NULL) STRICT;

CREATE TABLE commissions (
  ${numbered('commission')},
  item TEXT NOT NULL REFERENCES items (id),
  title TEXT NOT NULL,
  terms TEXT NOT NULL,
  state TEXT NOT NULL
    CHECK (state IN ('queued', 'running', 'waiting', 'passed', 'failed', 'unverified', 'cancelled', 'merged')),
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

CREATE TABLE jobs (
  name TEXT PRIMARY KEY,
  schedule TEXT,
  since INTEGER NOT NULL,
  paused INTEGER NOT NULL,
  paused_in_config INTEGER NOT NULL
) STRICT;

CREATE TABLE slots (
  ${numbered('slot')},
  job TEXT NOT NULL,
  at INTEGER NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('schedule', 'manual', 'wrapped')),
  late INTEGER NOT NULL,
  state TEXT NOT NULL
    CHECK (state IN ('waiting', 'running', 'passed', 'failed', 'unverified', 'unknown', 'missed', 'skipped')),
  note TEXT
) STRICT;
CREATE UNIQUE INDEX each_slot_once ON slots (job, at) WHERE origin = 'schedule';
CREATE INDEX slots_by_job ON slots (job);
CREATE INDEX slots_by_state ON slots (state, job, origin);
CREATE INDEX wrapped_slots ON slots (at, job) WHERE origin = 'wrapped';

CREATE TABLE attempts (
  id TEXT PRIMARY KEY,
  commission TEXT REFERENCES commissions (id),
  slot TEXT UNIQUE REFERENCES slots (id) CHECK ((slot IS NULL) <> (commission IS NULL)),
  number INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('queued', 'started', 'finished', 'judged', 'unknown', 'stopped')),
  generation INTEGER,
  given_order TEXT NOT NULL,
  claim TEXT CHECK (state <> 'started' OR claim IS NOT NULL),
  recalled TEXT,
  started_at INTEGER,
  finished_at INTEGER,
  outcome TEXT CHECK (state NOT IN ('finished', 'judged') OR outcome IS NOT NULL),
  branch TEXT,
  UNIQUE (commission, number)
) STRICT;
CREATE INDEX attempts_by_state ON attempts (state);
CREATE UNIQUE INDEX one_attempt_in_flight ON attempts (commission) WHERE state IN ('queued', 'started', 'finished');

CREATE TABLE verdicts (
  n INTEGER PRIMARY KEY,
  attempt TEXT NOT NULL REFERENCES attempts (id),
  result TEXT NOT NULL CHECK (result IN ('passed', 'failed', 'unverified')),
  reasons TEXT NOT NULL CHECK ((result = 'passed') = (reasons = '[]')),
  tree TEXT,
  checks TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX verdicts_by_attempt ON verdicts (attempt);
${appendOnly('verdicts')}

CREATE TABLE cards (
  ${numbered('card')},
  subject TEXT NOT NULL,
  origin TEXT NOT NULL,
  matter TEXT NOT NULL,
  question TEXT NOT NULL,
  why TEXT NOT NULL,
  options TEXT NOT NULL,
  recommendation TEXT,
  card_rows TEXT NOT NULL,
  blocks TEXT NOT NULL,
  evidence TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('open', 'answered', 'withdrawn', 'retracted')),
  count INTEGER NOT NULL,
  opened_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_open_card_per_subject ON cards (subject) WHERE state = 'open';

CREATE INDEX cards_by_subject ON cards (subject);

CREATE TABLE rulings (
  ${numbered('ruling')},
  text TEXT NOT NULL,
  warrant TEXT NOT NULL CHECK (warrant IN ('author', 'stand-in', 'inferred')),
  channel TEXT NOT NULL,
  card TEXT REFERENCES cards (id),
  move TEXT,
  choice TEXT NOT NULL,
  note TEXT,
  except_items TEXT NOT NULL,
  items TEXT NOT NULL,
  settles TEXT NOT NULL,
  stands INTEGER NOT NULL,
  provision TEXT CHECK (provision IS NULL OR warrant = 'author'),
  probe TEXT,
  supersedes TEXT REFERENCES rulings (id),
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX rulings_by_card ON rulings (card);
CREATE INDEX standing_rulings ON rulings (n) WHERE stands;
${appendOnly('rulings')}
CREATE VIRTUAL TABLE ruling_words USING fts5 (text, content = '', tokenize = 'porter unicode61');

CREATE TABLE ruling_ends (
  ruling TEXT PRIMARY KEY REFERENCES rulings (id),
  how TEXT NOT NULL CHECK (how IN ('revoked', 'superseded', 'vetoed', 'used')),
  note TEXT,
  at INTEGER NOT NULL
) STRICT;
${appendOnly('ruling_ends')}

-- The rulings that every brief must hold.
CREATE TABLE pins (ruling TEXT PRIMARY KEY REFERENCES rulings (id)) STRICT;

CREATE TABLE enactments (ruling TEXT PRIMARY KEY REFERENCES rulings (id), did TEXT NOT NULL, at INTEGER NOT NULL) STRICT;

-- What a ruling set going, and how it stood before, so that a veto can take it back.
CREATE TABLE consequences (
  ruling TEXT NOT NULL REFERENCES rulings (id),
  subject TEXT NOT NULL,
  consequence TEXT NOT NULL,
  PRIMARY KEY (ruling, subject)
) STRICT;

-- A row with no wording is a repeal.
CREATE TABLE ratifications (n INTEGER PRIMARY KEY, clause TEXT NOT NULL, wording TEXT, at INTEGER NOT NULL) STRICT;
${appendOnly('ratifications')}

CREATE TABLE mandates (
  ${numbered('mandate')},
  topics TEXT NOT NULL,
  granted_at INTEGER NOT NULL,
  until INTEGER NOT NULL,
  revoked_at INTEGER
) STRICT;

CREATE TABLE merges (
  ${numbered('merge')},
  commission TEXT NOT NULL REFERENCES commissions (id),
  attempt TEXT NOT NULL REFERENCES attempts (id),
  ruling TEXT NOT NULL REFERENCES rulings (id),
  forced INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('intended', 'built', 'merged', 'refused')),
  branch TEXT NOT NULL,
  old_tip TEXT,
  new_tip TEXT CHECK (state NOT IN ('built', 'merged') OR new_tip IS NOT NULL),
  checks TEXT NOT NULL,
  fault TEXT CHECK ((state = 'refused') = (fault IS NOT NULL)),
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX merges_by_commission ON merges (commission);
CREATE UNIQUE INDEX one_merge_in_hand ON merges (commission) WHERE state IN ('intended', 'built');

CREATE TABLE action_runs (
  ${numbered('action')},
  ruling TEXT NOT NULL REFERENCES rulings (id),
  offer TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'started', 'passed', 'failed', 'refused', 'unknown')),
  process TEXT NOT NULL,
  cause TEXT,
  receipt TEXT CHECK (state <> 'passed' OR receipt IS NOT NULL),
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX action_runs_by_state ON action_runs (state);

CREATE TABLE findings (
  ${numbered('finding')},
  detector TEXT NOT NULL,
  key TEXT NOT NULL,
  item TEXT REFERENCES items (id),
  about TEXT CHECK ((item IS NULL) <> (about IS NULL)),
  class TEXT NOT NULL,
  classified_by TEXT NOT NULL CHECK (classified_by IN ('rules', 'model')),
  commission TEXT REFERENCES commissions (id),
  state TEXT NOT NULL CHECK (state IN ('queued', 'carded', 'commissioned', 'snoozed', 'resolved')),
  since INTEGER NOT NULL,
  upper_bound INTEGER NOT NULL,
  because TEXT,
  card TEXT REFERENCES cards (id) CHECK ((state = 'carded') = (card IS NOT NULL)),
  snoozed_until INTEGER,
  found_at INTEGER NOT NULL,
  -- How its item's row stood when it was last looked at.
  basis TEXT,
  UNIQUE (detector, key)
) STRICT;
CREATE INDEX findings_by_state ON findings (state);
CREATE INDEX open_findings ON findings (detector, key, state) WHERE state <> 'resolved';
CREATE INDEX findings_by_item ON findings (item);
CREATE INDEX findings_by_card ON findings (card) WHERE card IS NOT NULL;

-- By a digest of what the model was shown. A row with no class has been seen, and left to the rules.
CREATE TABLE classifications (digest TEXT PRIMARY KEY, class TEXT, reason TEXT) STRICT, WITHOUT ROWID;

-- How each queue stood when its consumer last moved.
CREATE TABLE queue_marks (name TEXT PRIMARY KEY, length INTEGER NOT NULL, consumer TEXT NOT NULL, at INTEGER NOT NULL) STRICT;

CREATE TABLE changes (
  ${numbered('change')},
  text TEXT NOT NULL,
  intent TEXT NOT NULL,
  subject TEXT NOT NULL,
  at INTEGER NOT NULL,
  mended_at INTEGER
) STRICT;

CREATE TABLE checkbacks (
  change TEXT NOT NULL REFERENCES changes (id),
  days INTEGER NOT NULL,
  result TEXT NOT NULL CHECK (result IN ('holds', 'drifted', 'unknown')),
  method TEXT CHECK (method IS NOT NULL OR result = 'unknown'),
  its_limit TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (change, days)
) STRICT;
${appendOnly('checkbacks')}

CREATE TABLE reports (
  ${numbered('report')},
  kind TEXT NOT NULL CHECK (kind IN ('night', 'day', 'work')),
  -- What it was made from, so that the same is not published twice.
  occasion TEXT UNIQUE,
  title TEXT NOT NULL,
  headline TEXT NOT NULL,
  summary TEXT NOT NULL,
  file TEXT,
  carries TEXT NOT NULL,
  through_event INTEGER CHECK ((kind = 'night') = (through_event IS NOT NULL)),
  staged_at INTEGER NOT NULL,
  seconds REAL,
  audio_removed_at INTEGER,
  told_at INTEGER,
  announced_at INTEGER,
  read_at INTEGER,
  -- Last, so that a listing need not read past them.
  script TEXT NOT NULL,
  markdown TEXT NOT NULL
) STRICT;

CREATE TABLE corrections (
  n INTEGER PRIMARY KEY,
  report TEXT NOT NULL REFERENCES reports (id),
  text TEXT NOT NULL,
  -- The event that called for it. Null for the author's own.
  event INTEGER REFERENCES events,
  at INTEGER NOT NULL,
  UNIQUE (report, event)
) STRICT;
${appendOnly('corrections')}

CREATE TABLE notices (
  ${numbered('notice')},
  channel TEXT NOT NULL,
  subject TEXT NOT NULL,
  title TEXT NOT NULL,
  body TEXT NOT NULL,
  announces TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'sent', 'abandoned')),
  tries INTEGER NOT NULL,
  fault TEXT,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX notices_by_state ON notices (state);

CREATE TABLE errands (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL GENERATED ALWAYS AS ('errand-' || n) STORED UNIQUE,
  errand TEXT NOT NULL,
  asker TEXT NOT NULL,
  generation INTEGER,
  reply TEXT
) STRICT;

CREATE TABLE troubles (kind TEXT PRIMARY KEY, cause TEXT NOT NULL, since INTEGER NOT NULL) STRICT;

-- What recall searches. Chapters and artifacts are kept only here, and triggers copy the rest.
CREATE TABLE entries (
  n INTEGER PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('item', 'ruling', 'report', 'chapter', 'artifact')),
  id TEXT NOT NULL UNIQUE,
  attempt TEXT REFERENCES attempts (id),
  title TEXT NOT NULL,
  text TEXT CHECK (text IS NOT NULL OR kind = 'artifact')
) STRICT;
-- Which attempts made a paper. Several may have made the same artifact.
CREATE TABLE papers (
  attempt TEXT NOT NULL REFERENCES attempts (id),
  entry TEXT NOT NULL REFERENCES entries (id),
  PRIMARY KEY (attempt, entry)
) STRICT, WITHOUT ROWID;
CREATE VIRTUAL TABLE entry_words USING fts5 (
  title, text, content = 'entries', content_rowid = 'n', tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TABLE entry_counts (kind TEXT PRIMARY KEY, n INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
  INSERT INTO entry_words (rowid, title, text) SELECT new.n, new.title, new.text WHERE new.text IS NOT NULL;
  INSERT INTO entry_counts VALUES (iif(new.text IS NULL, 'withheld', new.kind), 1) ON CONFLICT DO UPDATE SET n = n + 1;
END;
CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN
  INSERT INTO entry_words (entry_words, rowid, title, text) VALUES ('delete', old.n, old.title, old.text);
  INSERT INTO entry_words (rowid, title, text) VALUES (new.n, new.title, new.text);
END;
CREATE TRIGGER item_entered AFTER INSERT ON items BEGIN
  INSERT INTO entries (kind, id, title, text) VALUES ('item', new.id, concat_ws(': ', new.ref, new.title), new.body);
END;
CREATE TRIGGER item_reworded AFTER UPDATE OF ref, title, body ON items
WHEN (old.ref, old.title, old.body) IS NOT (new.ref, new.title, new.body) BEGIN
  UPDATE entries SET title = concat_ws(': ', new.ref, new.title), text = new.body || substr(text, length(old.body) + 1)
  WHERE id = new.id;
END;
CREATE TRIGGER item_noted AFTER INSERT ON signals WHEN new.kind IN ('note', 'agent') BEGIN
  UPDATE entries SET text = text || char(10, 10) || 'Note: ' || new.text WHERE id = new.item;
END;
CREATE TRIGGER ruling_entered AFTER INSERT ON rulings BEGIN
  INSERT INTO entries (kind, id, title, text) VALUES ('ruling', new.id, '', new.text);
END;
CREATE TRIGGER report_entered AFTER INSERT ON reports BEGIN
  INSERT INTO entries (kind, id, title, text) VALUES ('report', new.id, new.title, new.markdown);
END;
CREATE TRIGGER report_corrected AFTER UPDATE OF markdown ON reports BEGIN
  UPDATE entries SET text = new.markdown WHERE id = new.id;
END;

CREATE TABLE trials (
  ${numbered('trial')},
  name TEXT NOT NULL,
  plan TEXT NOT NULL,
  item TEXT NOT NULL REFERENCES items (id),
  base TEXT NOT NULL,
  -- Its cells can recall no later entry than this.
  last_entry INTEGER NOT NULL,
  at INTEGER NOT NULL
) STRICT;
${appendOnly('trials')}

CREATE TABLE cells (
  commission TEXT PRIMARY KEY REFERENCES commissions (id),
  trial TEXT NOT NULL REFERENCES trials (id),
  task TEXT NOT NULL,
  round INTEGER NOT NULL,
  arm TEXT NOT NULL,
  UNIQUE (trial, task, round, arm)
) STRICT;
${appendOnly('cells')}

CREATE TABLE trial_corrections (
  n INTEGER PRIMARY KEY,
  trial TEXT NOT NULL REFERENCES trials (id),
  text TEXT NOT NULL,
  voids TEXT REFERENCES cells (commission),
  at INTEGER NOT NULL
) STRICT;
${appendOnly('trial_corrections')}
`;
