PRAGMA foreign_keys = OFF;
PRAGMA user_version = 2;
CREATE TABLE workspace (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  id TEXT NOT NULL,
  simulated INTEGER NOT NULL,
  halted_at INTEGER,
  -- A digest of each key of steward.yaml, as last seen.
  configured TEXT
, last_seen_at INTEGER, spend_known_since INTEGER) STRICT;
CREATE TABLE events (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL) STRICT;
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
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('handoff-' || n) STORED UNIQUE,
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
, names TEXT) STRICT;
CREATE TABLE items (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('item-' || n) STORED UNIQUE,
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
, details TEXT DEFAULT '{}') STRICT;
CREATE TABLE signals (
  n INTEGER PRIMARY KEY,
  item TEXT NOT NULL REFERENCES items (id),
  kind TEXT NOT NULL,
  at INTEGER NOT NULL,
  text TEXT NOT NULL,
  closes INTEGER NOT NULL,
  UNIQUE (item, at, kind, text)
) STRICT;
CREATE TABLE commits (n INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, message TEXT NOT NULL) STRICT;
CREATE TABLE history_cursor (only INTEGER PRIMARY KEY CHECK (only = 1), tips TEXT NOT NULL, last_item INTEGER NOT NULL) STRICT;
CREATE TABLE jobs (
  name TEXT PRIMARY KEY,
  schedule TEXT,
  since INTEGER NOT NULL,
  paused INTEGER NOT NULL,
  paused_in_config INTEGER NOT NULL
) STRICT;
CREATE TABLE slots (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('slot-' || n) STORED UNIQUE,
  job TEXT NOT NULL,
  at INTEGER NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('schedule', 'manual', 'wrapped')),
  late INTEGER NOT NULL,
  state TEXT NOT NULL
    CHECK (state IN ('waiting', 'running', 'passed', 'failed', 'unverified', 'unknown', 'missed', 'skipped')),
  note TEXT
, era INTEGER DEFAULT 0) STRICT;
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
CREATE TABLE verdicts (
  n INTEGER PRIMARY KEY,
  attempt TEXT NOT NULL REFERENCES attempts (id),
  result TEXT NOT NULL CHECK (result IN ('passed', 'failed', 'unverified')),
  reasons TEXT NOT NULL CHECK ((result = 'passed') = (reasons = '[]')),
  tree TEXT,
  checks TEXT NOT NULL,
  at INTEGER NOT NULL
, proof TEXT CHECK (proof IN ('demonstrated', 'no-regression'))) STRICT;
CREATE TABLE cards (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('card-' || n) STORED UNIQUE,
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
CREATE TABLE rulings (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('ruling-' || n) STORED UNIQUE,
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
CREATE VIRTUAL TABLE ruling_words USING fts5 (text, content = '', tokenize = 'porter unicode61');
CREATE TABLE pins (ruling TEXT PRIMARY KEY REFERENCES rulings (id)) STRICT;
CREATE TABLE enactments (ruling TEXT PRIMARY KEY REFERENCES rulings (id), did TEXT NOT NULL, at INTEGER NOT NULL) STRICT;
CREATE TABLE consequences (
  ruling TEXT NOT NULL REFERENCES rulings (id),
  subject TEXT NOT NULL,
  consequence TEXT NOT NULL,
  PRIMARY KEY (ruling, subject)
) STRICT;
CREATE TABLE ratifications (n INTEGER PRIMARY KEY, clause TEXT NOT NULL, wording TEXT, at INTEGER NOT NULL) STRICT;
CREATE TABLE mandates (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('mandate-' || n) STORED UNIQUE,
  topics TEXT NOT NULL,
  granted_at INTEGER NOT NULL,
  until INTEGER NOT NULL,
  revoked_at INTEGER
) STRICT;
CREATE TABLE action_runs (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('action-' || n) STORED UNIQUE,
  ruling TEXT NOT NULL REFERENCES rulings (id),
  offer TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'started', 'passed', 'failed', 'refused', 'unknown')),
  process TEXT NOT NULL,
  cause TEXT,
  receipt TEXT CHECK (state <> 'passed' OR receipt IS NOT NULL),
  at INTEGER NOT NULL
) STRICT;
CREATE TABLE findings (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('finding-' || n) STORED UNIQUE,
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
CREATE TABLE classifications (digest TEXT PRIMARY KEY, class TEXT, reason TEXT) STRICT, WITHOUT ROWID;
CREATE TABLE queue_marks (name TEXT PRIMARY KEY, length INTEGER NOT NULL, consumer TEXT NOT NULL, at INTEGER NOT NULL) STRICT;
CREATE TABLE changes (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('change-' || n) STORED UNIQUE,
  text TEXT NOT NULL,
  intent TEXT NOT NULL,
  subject TEXT NOT NULL,
  at INTEGER NOT NULL,
  mended_at INTEGER
) STRICT;
CREATE TABLE reports (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('report-' || n) STORED UNIQUE,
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
, details TEXT) STRICT;
CREATE TABLE corrections (
  n INTEGER PRIMARY KEY,
  report TEXT NOT NULL REFERENCES reports (id),
  text TEXT NOT NULL,
  -- The event that called for it. Null for the author's own.
  event INTEGER REFERENCES events,
  at INTEGER NOT NULL,
  UNIQUE (report, event)
) STRICT;
CREATE TABLE notices (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('notice-' || n) STORED UNIQUE,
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
CREATE TABLE errands (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL GENERATED ALWAYS AS ('errand-' || n) STORED UNIQUE,
  errand TEXT NOT NULL,
  asker TEXT NOT NULL,
  generation INTEGER,
  reply TEXT
) STRICT;
CREATE TABLE troubles (kind TEXT PRIMARY KEY, cause TEXT NOT NULL, since INTEGER NOT NULL) STRICT;
CREATE TABLE entries (
  n INTEGER PRIMARY KEY,
  kind TEXT NOT NULL CHECK (kind IN ('item', 'ruling', 'report', 'chapter', 'artifact')),
  id TEXT NOT NULL UNIQUE,
  attempt TEXT REFERENCES attempts (id),
  title TEXT NOT NULL,
  text TEXT CHECK (text IS NOT NULL OR kind = 'artifact')
) STRICT;
CREATE TABLE papers (
  attempt TEXT NOT NULL REFERENCES attempts (id),
  entry TEXT NOT NULL REFERENCES entries (id),
  PRIMARY KEY (attempt, entry)
) STRICT, WITHOUT ROWID;
CREATE VIRTUAL TABLE entry_words USING fts5 (
  title, text, content = 'entries', content_rowid = 'n', tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TABLE entry_counts (kind TEXT PRIMARY KEY, n INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE trials (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL GENERATED ALWAYS AS ('trial-' || n) STORED UNIQUE,
  name TEXT NOT NULL,
  plan TEXT NOT NULL,
  item TEXT NOT NULL REFERENCES items (id),
  base TEXT NOT NULL,
  -- Its cells can recall no later entry than this.
  last_entry INTEGER NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE TABLE cells (
  commission TEXT PRIMARY KEY REFERENCES commissions (id),
  trial TEXT NOT NULL REFERENCES trials (id),
  task TEXT NOT NULL,
  round INTEGER NOT NULL,
  arm TEXT NOT NULL,
  UNIQUE (trial, task, round, arm)
) STRICT;
CREATE TABLE trial_corrections (
  n INTEGER PRIMARY KEY,
  trial TEXT NOT NULL REFERENCES trials (id),
  text TEXT NOT NULL,
  voids TEXT REFERENCES cells (commission),
  at INTEGER NOT NULL
) STRICT;
CREATE TABLE clock_jumps (
  n INTEGER PRIMARY KEY,
  from_at INTEGER NOT NULL,
  to_at INTEGER NOT NULL,
  is_final INTEGER NOT NULL,
  early_after INTEGER,
  is_reported INTEGER NOT NULL
) STRICT;
CREATE TABLE corrected_times (
  source TEXT NOT NULL,
  row_key ANY NOT NULL,
  jump INTEGER NOT NULL REFERENCES clock_jumps,
  original INTEGER NOT NULL,
  corrected INTEGER NOT NULL,
  PRIMARY KEY (source, row_key, jump)
) STRICT, WITHOUT ROWID;
CREATE TABLE clock_gaps (from_at INTEGER PRIMARY KEY, to_at INTEGER NOT NULL) STRICT;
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
CREATE TABLE ruling_ends (
  ruling TEXT PRIMARY KEY REFERENCES rulings (id),
  how TEXT NOT NULL CHECK (how IN ('revoked', 'superseded', 'vetoed', 'undone', 'used')),
  note TEXT,
  at INTEGER NOT NULL
) STRICT;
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
CREATE TABLE used_numbers (name TEXT PRIMARY KEY, n INTEGER NOT NULL) STRICT;
CREATE TABLE stated_spend (seat TEXT PRIMARY KEY, percent REAL NOT NULL, at INTEGER NOT NULL) STRICT;
CREATE TABLE charges_in_ledger (purpose TEXT PRIMARY KEY, ledger TEXT NOT NULL) STRICT;
CREATE TABLE ledger_workspaces (
  id TEXT PRIMARY KEY,
  joined_at INTEGER NOT NULL,
  -- Who looks after its reservations, and the real time at which they last said so.
  process TEXT,
  seen_at INTEGER
) STRICT;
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
CREATE TABLE unmet_demand (
  workspace TEXT NOT NULL,
  seat TEXT NOT NULL,
  name TEXT NOT NULL,
  weight REAL NOT NULL,
  tokens INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (workspace, seat)
) STRICT;
CREATE TABLE waiting_changes (
  attempt TEXT PRIMARY KEY REFERENCES attempts (id),
  compared TEXT,
  freshness TEXT,
  conflicts_with TEXT NOT NULL DEFAULT '[]'
) STRICT;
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
CREATE TABLE sync_entries (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  entry TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('waiting', 'held', 'declined')),
  ruling TEXT REFERENCES rulings (id) CHECK (ruling IS NULL OR state = 'held')
) STRICT;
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
REPLACE INTO workspace VALUES (1,'2751007108eec3c1',0,NULL,NULL,1801195200000,NULL);
REPLACE INTO events VALUES (1,1800496800000,'spend.stated','{"seat":"shared","percent":5}');
REPLACE INTO events VALUES (2,1800496800000,'spend.settled','{"seat":"scripted-a@ws-main","purpose":"ws-main/earlier-scripted-a at 1798520591177","basis":"measured","tokens":849500,"usd":null}');
REPLACE INTO events VALUES (3,1800496800000,'spend.settled','{"seat":"scripted-a@ws-main","purpose":"ws-main/proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01 at 1798520591504","basis":"measured","tokens":51,"usd":null}');
REPLACE INTO events VALUES (4,1800496800000,'spend.settled','{"seat":"scripted-a@ws-main","purpose":"ws-main/commission-5.1 at 1798520592887","basis":"measured","tokens":1892,"usd":null}');
REPLACE INTO events VALUES (5,1800496800000,'spend.settled','{"seat":"scripted-b@ws-main","purpose":"ws-main/proof-6f09c58e-5341-40a2-b27e-e73c8316b64c at 1798520592907","basis":"measured","tokens":51,"usd":null}');
REPLACE INTO events VALUES (6,1800496800000,'spend.settled','{"seat":"scripted-b@ws-main","purpose":"ws-main/commission-6.1 at 1798520593042","basis":"measured","tokens":1882,"usd":null}');
REPLACE INTO events VALUES (7,1800496800000,'spend.settled','{"seat":"scripted-b@ws-main","purpose":"ws-main/commission-6.2 at 1798520593192","basis":"measured","tokens":1885,"usd":null}');
REPLACE INTO events VALUES (8,1800496800000,'spend.settled','{"seat":"scripted-b@ws-main","purpose":"ws-main/proof-164a75e1-a650-48c8-b698-a44d28978b45 at 1798520619056","basis":"measured","tokens":0,"usd":null}');
REPLACE INTO events VALUES (9,1800496800000,'spend.settled','{"seat":"scripted-a@ws-main","purpose":"ws-main/proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b at 1798520621580","basis":"measured","tokens":0,"usd":null}');
REPLACE INTO events VALUES (10,1800500400000,'spend.reserved','{"seat":"shared","purpose":"ws-main/proof-85b330b9-b298-4849-a0aa-9c40ea15de85","tokens":366,"usd":null}');
REPLACE INTO events VALUES (11,1800500400000,'spend.settled','{"seat":"shared","purpose":"ws-main/proof-85b330b9-b298-4849-a0aa-9c40ea15de85 at 1800500400000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (12,1800500400000,'spend.reserved','{"seat":"shared","purpose":"ws-main/commission-17.1","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (13,1800500400000,'spend.settled','{"seat":"shared","purpose":"ws-main/commission-17.1 at 1800500400000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (14,1800500400000,'spend.reserved','{"seat":"shared","purpose":"ws-main/commission-17.2","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (15,1800500400000,'spend.settled','{"seat":"shared","purpose":"ws-main/commission-17.2 at 1800500400000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (16,1800500400000,'spend.reserved','{"seat":"shared","purpose":"ws-main/commission-1022.1","tokens":100000,"usd":null}');
REPLACE INTO events VALUES (17,1800500400000,'spend.settled','{"seat":"shared","purpose":"ws-main/commission-1022.1 at 1800500400000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (18,1800500400000,'spend.reserved','{"seat":"shared","purpose":"ws-main/classify-48e94b9f-23e1-427a-9736-36283f950908","tokens":31368,"usd":null}');
REPLACE INTO events VALUES (19,1800500400000,'spend.settled','{"seat":"shared","purpose":"ws-main/classify-48e94b9f-23e1-427a-9736-36283f950908 at 1800500400000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (20,1801191600000,'spend.reserved','{"seat":"shared","purpose":"ws-notes/proof-20102d09-f37c-48c0-97d5-0b094ac0fdf8","tokens":366,"usd":null}');
REPLACE INTO events VALUES (21,1801191600000,'spend.settled','{"seat":"shared","purpose":"ws-notes/proof-20102d09-f37c-48c0-97d5-0b094ac0fdf8 at 1801191600000","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (22,1801191600000,'spend.reserved','{"seat":"shared","purpose":"ws-notes/commission-1.1","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (23,1801191600000,'spend.settled','{"seat":"shared","purpose":"ws-notes/commission-1.1 at 1801191600000","basis":"measured","tokens":391000,"usd":null}');
REPLACE INTO events VALUES (24,1801195200000,'clock.jumped','{"from":1832731200000,"to":1801195200000}');
REPLACE INTO charges VALUES (1,'ws-main/earlier-scripted-a at 1798520591177','scripted-a@ws-main','scripted-large',849500,NULL,'measured',1798520591177,NULL,NULL);
REPLACE INTO charges VALUES (2,'ws-main/proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01 at 1798520591504','scripted-a@ws-main','scripted-large',51,NULL,'measured',1798520591504,NULL,NULL);
REPLACE INTO charges VALUES (3,'ws-main/commission-5.1 at 1798520592887','scripted-a@ws-main','scripted-large',1892,NULL,'measured',1798520592887,NULL,NULL);
REPLACE INTO charges VALUES (4,'ws-main/proof-6f09c58e-5341-40a2-b27e-e73c8316b64c at 1798520592907','scripted-b@ws-main','scripted-large',51,NULL,'measured',1798520592907,NULL,NULL);
REPLACE INTO charges VALUES (5,'ws-main/commission-6.1 at 1798520593042','scripted-b@ws-main','scripted-large',1882,NULL,'measured',1798520593042,NULL,NULL);
REPLACE INTO charges VALUES (6,'ws-main/commission-6.2 at 1798520593192','scripted-b@ws-main','scripted-large',1885,NULL,'measured',1798520593192,NULL,NULL);
REPLACE INTO charges VALUES (7,'ws-main/proof-164a75e1-a650-48c8-b698-a44d28978b45 at 1798520619056','scripted-b@ws-main','scripted-large',0,NULL,'measured',1798520619056,NULL,NULL);
REPLACE INTO charges VALUES (8,'ws-main/proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b at 1798520621580','scripted-a@ws-main','scripted-large',0,NULL,'measured',1798520621580,NULL,NULL);
REPLACE INTO charges VALUES (10,'ws-main/proof-85b330b9-b298-4849-a0aa-9c40ea15de85 at 1800500400000','shared','big-5',110,NULL,'measured',1800500400000,1800500400000,NULL);
REPLACE INTO charges VALUES (12,'ws-main/commission-17.1 at 1800500400000','shared','big-5',110,NULL,'measured',1800500400000,1800500400000,NULL);
REPLACE INTO charges VALUES (14,'ws-main/commission-17.2 at 1800500400000','shared','big-5',110,NULL,'measured',1800500400000,1800500400000,NULL);
REPLACE INTO charges VALUES (16,'ws-main/commission-1022.1 at 1800500400000','shared','big-5',110,NULL,'measured',1800500400000,1800500400000,NULL);
REPLACE INTO charges VALUES (18,'ws-main/classify-48e94b9f-23e1-427a-9736-36283f950908 at 1800500400000','shared','big-5',110,NULL,'measured',1800500400000,1800500400000,NULL);
REPLACE INTO charges VALUES (20,'ws-notes/proof-20102d09-f37c-48c0-97d5-0b094ac0fdf8 at 1801191600000','shared','big-5',110,NULL,'measured',1801191600000,1801191600000,NULL);
REPLACE INTO charges VALUES (22,'ws-notes/commission-1.1 at 1801191600000','shared','big-5',391000,NULL,'measured',1801191600000,1801191600000,NULL);
REPLACE INTO ruling_words_data VALUES (1,X'');
REPLACE INTO ruling_words_data VALUES (10,X'00000000000000');
REPLACE INTO ruling_words_config VALUES ('version',4);
REPLACE INTO entry_words_data VALUES (1,X'');
REPLACE INTO entry_words_data VALUES (10,X'00000000000000');
REPLACE INTO entry_words_config VALUES ('version',4);
REPLACE INTO clock_jumps VALUES (1,1832731200000,1801195200000,1,1801195200000,0);
REPLACE INTO clock_gaps VALUES (1800500400000,1801191600000);
REPLACE INTO stated_spend VALUES ('shared',5.0,1800496800000);
REPLACE INTO ledger_workspaces VALUES ('ws-main',1800496800000,'{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}',1801195200000);
REPLACE INTO ledger_workspaces VALUES ('ws-notes',1800496800000,'{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}',1801191600000);
REPLACE INTO turn_requests VALUES ('ws-main','commissions','{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}',1801195200000,'{"places":1,"wantsPlace":false,"demand":{},"isFull":true,"isWorking":true,"wait":null,"name":"main","weight":1}');
REPLACE INTO turns_taken VALUES ('ws-notes',1.0,1801191600000);
REPLACE INTO turns_taken VALUES ('ws-main',5.0571181405213839,1801195200000);
REPLACE INTO unmet_demand VALUES ('ws-notes','shared','notes',1.0,800000,1801191600000);
CREATE INDEX events_by_type ON events (type, id);
CREATE INDEX detector_runs ON events (data ->> 'name', id) WHERE type = 'detector.ran';
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE UNIQUE INDEX one_handoff_at_a_time ON handoffs (1) WHERE state NOT IN ('transferred', 'dropped');
CREATE INDEX charges_by_seat ON charges (seat, at);
CREATE INDEX charges_by_spell ON charges (seat, spell);
CREATE INDEX reservations ON charges (seat) WHERE basis IS NULL;
CREATE INDEX items_by_state ON items (state);
CREATE INDEX items_by_source ON items (source);
CREATE INDEX moved_items ON items (moved_at) WHERE moved_at IS NOT NULL;
CREATE INDEX vanished_items ON items (state) WHERE vanished_at IS NOT NULL;
CREATE INDEX items_by_ref ON items (ref COLLATE NOCASE);
CREATE INDEX signals_from_outside_trackers ON signals (item) WHERE kind <> 'tracker';
CREATE INDEX slots_by_job ON slots (job);
CREATE INDEX slots_by_state ON slots (state, job, origin);
CREATE INDEX wrapped_slots ON slots (at, job) WHERE origin = 'wrapped';
CREATE INDEX attempts_by_state ON attempts (state);
CREATE UNIQUE INDEX one_attempt_in_flight ON attempts (commission) WHERE state IN ('queued', 'started', 'finished');
CREATE INDEX verdicts_by_attempt ON verdicts (attempt);
CREATE TRIGGER verdicts_no_update BEFORE UPDATE ON verdicts BEGIN SELECT RAISE(ABORT, 'verdicts are append-only'); END;
CREATE TRIGGER verdicts_no_delete BEFORE DELETE ON verdicts BEGIN SELECT RAISE(ABORT, 'verdicts are append-only'); END;
CREATE UNIQUE INDEX one_open_card_per_subject ON cards (subject) WHERE state = 'open';
CREATE INDEX cards_by_subject ON cards (subject);
CREATE INDEX rulings_by_card ON rulings (card);
CREATE INDEX standing_rulings ON rulings (n) WHERE stands;
CREATE TRIGGER rulings_no_update BEFORE UPDATE ON rulings BEGIN SELECT RAISE(ABORT, 'rulings are append-only'); END;
CREATE TRIGGER rulings_no_delete BEFORE DELETE ON rulings BEGIN SELECT RAISE(ABORT, 'rulings are append-only'); END;
CREATE TRIGGER ratifications_no_update BEFORE UPDATE ON ratifications BEGIN SELECT RAISE(ABORT, 'ratifications are append-only'); END;
CREATE TRIGGER ratifications_no_delete BEFORE DELETE ON ratifications BEGIN SELECT RAISE(ABORT, 'ratifications are append-only'); END;
CREATE INDEX action_runs_by_state ON action_runs (state);
CREATE INDEX findings_by_state ON findings (state);
CREATE INDEX open_findings ON findings (detector, key, state) WHERE state <> 'resolved';
CREATE INDEX findings_by_item ON findings (item);
CREATE INDEX findings_by_card ON findings (card) WHERE card IS NOT NULL;
CREATE TRIGGER corrections_no_update BEFORE UPDATE ON corrections BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
CREATE TRIGGER corrections_no_delete BEFORE DELETE ON corrections BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
CREATE INDEX notices_by_state ON notices (state);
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
CREATE TRIGGER trials_no_update BEFORE UPDATE ON trials BEGIN SELECT RAISE(ABORT, 'trials are append-only'); END;
CREATE TRIGGER trials_no_delete BEFORE DELETE ON trials BEGIN SELECT RAISE(ABORT, 'trials are append-only'); END;
CREATE TRIGGER cells_no_update BEFORE UPDATE ON cells BEGIN SELECT RAISE(ABORT, 'cells are append-only'); END;
CREATE TRIGGER cells_no_delete BEFORE DELETE ON cells BEGIN SELECT RAISE(ABORT, 'cells are append-only'); END;
CREATE TRIGGER trial_corrections_no_update BEFORE UPDATE ON trial_corrections BEGIN SELECT RAISE(ABORT, 'trial_corrections are append-only'); END;
CREATE TRIGGER trial_corrections_no_delete BEFORE DELETE ON trial_corrections BEGIN SELECT RAISE(ABORT, 'trial_corrections are append-only'); END;
CREATE UNIQUE INDEX each_slot_once ON slots (job, era, at) WHERE origin = 'schedule';
CREATE TRIGGER checkbacks_no_update BEFORE UPDATE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;
CREATE TRIGGER checkbacks_no_delete BEFORE DELETE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;
CREATE INDEX commissions_by_state ON commissions (state);
CREATE INDEX commissions_by_item ON commissions (item);
CREATE TRIGGER ruling_ends_no_update BEFORE UPDATE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;
CREATE TRIGGER ruling_ends_no_delete BEFORE DELETE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;
CREATE INDEX merges_by_commission ON merges (commission);
CREATE UNIQUE INDEX one_merge_in_hand ON merges (commission) WHERE state IN ('intended', 'built');
CREATE INDEX items_by_ref_or_title ON items (coalesce(ref, title) COLLATE NOCASE);
CREATE INDEX pushes_by_commission ON pushes (commission);
CREATE UNIQUE INDEX one_pending_push ON pushes (commission) WHERE state IN ('intended', 'built', 'pushed');
CREATE INDEX sync_entries_by_ruling ON sync_entries (ruling);
CREATE INDEX unspaced_entries ON entries (n) WHERE octet_length(title || text) > length(title || text) AND (
  instr(CAST(title || text AS BLOB), x'e0') OR instr(CAST(title || text AS BLOB), x'e1')
  OR instr(CAST(title || text AS BLOB), x'e3') OR instr(CAST(title || text AS BLOB), x'e4')
  OR instr(CAST(title || text AS BLOB), x'e5') OR instr(CAST(title || text AS BLOB), x'e6')
  OR instr(CAST(title || text AS BLOB), x'e7') OR instr(CAST(title || text AS BLOB), x'e8')
  OR instr(CAST(title || text AS BLOB), x'e9') OR instr(CAST(title || text AS BLOB), x'ea')
  OR instr(CAST(title || text AS BLOB), x'eb') OR instr(CAST(title || text AS BLOB), x'ec')
  OR instr(CAST(title || text AS BLOB), x'ed') OR instr(CAST(title || text AS BLOB), x'ef'));
