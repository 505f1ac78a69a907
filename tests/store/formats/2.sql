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
CREATE TABLE ruling_ends (
  ruling TEXT PRIMARY KEY REFERENCES rulings (id),
  how TEXT NOT NULL CHECK (how IN ('revoked', 'superseded', 'vetoed', 'undone', 'used')),
  note TEXT,
  at INTEGER NOT NULL
) STRICT;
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
CREATE TABLE papers (
  attempt TEXT NOT NULL REFERENCES attempts (id),
  entry TEXT NOT NULL REFERENCES entries (id),
  PRIMARY KEY (attempt, entry)
) STRICT, WITHOUT ROWID;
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
CREATE VIRTUAL TABLE ruling_words USING fts5 (text, content = '', tokenize = 'porter unicode61');
CREATE VIRTUAL TABLE entry_words USING fts5 (
  title, text, content = 'entries', content_rowid = 'n', tokenize = 'porter unicode61 remove_diacritics 2'
);
REPLACE INTO workspace VALUES (1,'c03ab3739f43742a',0,NULL,'{"timezone":"68105452227ca2d3","night":"58132123fd77549f","concurrency":"d4735e3a265e16ee","sandbox":"9f3becba6e4b1583","redis":"9f3becba6e4b1583","sources":"74234e98afe7498f","seats":"a1bec4bcd3945030","prices":"44136fa355b3678a","orchestrator":"dfc53d0e2d0ba6e9","autopilot":"db2470b1858256b2","base":"74234e98afe7498f","fetch":"b5bea41b6c623f7c","forge":"541980d8abfd7bde","commits":"44136fa355b3678a","checks":"44136fa355b3678a","health":"9f3becba6e4b1583","checkout":"518adae4716e1203","actions":"44136fa355b3678a","jobs":"241dc4dd619afd8c","detectors":"7d495794bc5e7968","watch":"bad186ecef6748fc","reports":"44136fa355b3678a","drills":"9f3becba6e4b1583","retention":"9e8ac006e21c5838","voice":"06e984684ea6cc22","notify":"4f53cda18c2baa0c","heartbeat":"74234e98afe7498f","web":"9d784d42af7e2ccc"}',1801195200000,1800496800000);
REPLACE INTO events VALUES (1,1798520591146,'source.read','{"source":"TODO.md","added":13,"updated":0,"unchanged":0,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (2,1798520591172,'history.read','{"commits":6,"signals":1}');
REPLACE INTO events VALUES (3,1798520591173,'commission.added','{"commission":"commission-1","title":"Stop losing a cent on some prices"}');
REPLACE INTO events VALUES (4,1798520591174,'commission.added','{"commission":"commission-2","title":"Bring the currency table up to date"}');
REPLACE INTO events VALUES (5,1798520591175,'commission.added','{"commission":"commission-3","title":"Simplify the sum of an invoice"}');
REPLACE INTO events VALUES (6,1798520591175,'item.added','{"item":"item-14","title":"Draft the release notes"}');
REPLACE INTO events VALUES (7,1798520591175,'commission.added','{"commission":"commission-4","title":"Draft the release notes"}');
REPLACE INTO events VALUES (8,1798520591176,'spend.reserved','{"seat":"scripted-a","purpose":"earlier-scripted-a","tokens":849500,"usd":null}');
REPLACE INTO events VALUES (9,1798520591178,'spend.settled','{"seat":"scripted-a","purpose":"earlier-scripted-a","basis":"measured","tokens":849500,"usd":null}');
REPLACE INTO events VALUES (10,1798520591179,'item.added','{"item":"item-15","title":"Explain discounts to customers"}');
REPLACE INTO events VALUES (11,1798520591179,'commission.added','{"commission":"commission-5","title":"Explain discounts to customers"}');
REPLACE INTO events VALUES (12,1798520591179,'commission.added','{"commission":"commission-6","title":"Write the upgrade guide"}');
REPLACE INTO events VALUES (13,1798520591182,'lease.taken','{"generation":1,"seat":"scripted-a","reason":"night"}');
REPLACE INTO events VALUES (14,1798520591338,'queue.opened','{"queue":"redis"}');
REPLACE INTO events VALUES (15,1798520591398,'night.started','{"generation":1}');
REPLACE INTO events VALUES (16,1798520591405,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":13,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (17,1798520591437,'spend.reserved','{"seat":"scripted-a","purpose":"proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01","tokens":366,"usd":null}');
REPLACE INTO events VALUES (18,1798520591504,'spend.settled','{"seat":"scripted-a","purpose":"proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01","basis":"measured","tokens":51,"usd":null}');
REPLACE INTO events VALUES (19,1798520591505,'seat.proved','{"seat":"scripted-a","servedModel":"scripted-large"}');
REPLACE INTO events VALUES (20,1798520591550,'attempt.queued','{"attempt":"commission-1.1"}');
REPLACE INTO events VALUES (21,1798520591553,'attempt.queued','{"attempt":"commission-2.1"}');
REPLACE INTO events VALUES (22,1798520591570,'attempt.started','{"attempt":"commission-1.1"}');
REPLACE INTO events VALUES (23,1798520591603,'attempt.started','{"attempt":"commission-2.1"}');
REPLACE INTO events VALUES (24,1798520592196,'attempt.finished','{"attempt":"commission-2.1"}');
REPLACE INTO events VALUES (25,1798520592265,'attempt.judged','{"attempt":"commission-2.1","verdict":"passed"}');
REPLACE INTO events VALUES (26,1798520592302,'attempt.queued','{"attempt":"commission-3.1"}');
REPLACE INTO events VALUES (27,1798520592316,'card.opened','{"card":"card-1","question":"Merge “Bring the currency table up to date”?"}');
REPLACE INTO events VALUES (28,1798520592321,'attempt.started','{"attempt":"commission-3.1"}');
REPLACE INTO events VALUES (29,1798520592356,'attempt.finished','{"attempt":"commission-1.1"}');
REPLACE INTO events VALUES (30,1798520592414,'attempt.judged','{"attempt":"commission-1.1","verdict":"passed"}');
REPLACE INTO events VALUES (31,1798520592444,'attempt.queued','{"attempt":"commission-4.1"}');
REPLACE INTO events VALUES (32,1798520592447,'card.opened','{"card":"card-2","question":"Merge “Stop losing a cent on some prices”?"}');
REPLACE INTO events VALUES (33,1798520592456,'attempt.started','{"attempt":"commission-4.1"}');
REPLACE INTO events VALUES (34,1798520592623,'attempt.finished','{"attempt":"commission-4.1"}');
REPLACE INTO events VALUES (35,1798520592625,'attempt.judged','{"attempt":"commission-4.1","verdict":"passed"}');
REPLACE INTO events VALUES (36,1798520592625,'item.moved','{"item":"item-14","from":"open","to":"done","by":"gate"}');
REPLACE INTO events VALUES (37,1798520592655,'spend.reserved','{"seat":"scripted-a","purpose":"commission-5.1","tokens":150449,"usd":null}');
REPLACE INTO events VALUES (38,1798520592655,'attempt.queued','{"attempt":"commission-5.1"}');
REPLACE INTO events VALUES (39,1798520592665,'attempt.started','{"attempt":"commission-5.1"}');
REPLACE INTO events VALUES (40,1798520592823,'attempt.finished','{"attempt":"commission-3.1"}');
REPLACE INTO events VALUES (41,1798520592876,'attempt.judged','{"attempt":"commission-3.1","verdict":"failed"}');
REPLACE INTO events VALUES (42,1798520592877,'failure.seen','{"attempt":"commission-3.1","commission":"commission-3","signature":"check-failed/a43666703af1"}');
REPLACE INTO events VALUES (43,1798520592887,'spend.settled','{"seat":"scripted-a","purpose":"commission-5.1","basis":"measured","tokens":1892,"usd":null}');
REPLACE INTO events VALUES (44,1798520592887,'attempt.finished','{"attempt":"commission-5.1"}');
REPLACE INTO events VALUES (45,1798520592892,'attempt.judged','{"attempt":"commission-5.1","verdict":"passed"}');
REPLACE INTO events VALUES (46,1798520592893,'item.moved','{"item":"item-15","from":"open","to":"done","by":"gate"}');
REPLACE INTO events VALUES (47,1798520592894,'seat.alerted','{"seat":"scripted-a","percent":85.1443,"resetsAt":1798538591176}');
REPLACE INTO events VALUES (48,1798520592897,'handoff.scheduled','{"handoff":"handoff-1","from":"scripted-a","reason":"the seat scripted-a had reached 85%"}');
REPLACE INTO events VALUES (49,1798520592898,'handoff.stopped','{"handoff":"handoff-1","from":"scripted-a","reason":"the seat scripted-a had reached 85%","inFlight":[]}');
REPLACE INTO events VALUES (50,1798520592899,'handoff.briefed','{"handoff":"handoff-1","successor":"scripted-b"}');
REPLACE INTO events VALUES (51,1798520592900,'spend.reserved','{"seat":"scripted-b","purpose":"proof-6f09c58e-5341-40a2-b27e-e73c8316b64c","tokens":366,"usd":null}');
REPLACE INTO events VALUES (52,1798520592907,'spend.settled','{"seat":"scripted-b","purpose":"proof-6f09c58e-5341-40a2-b27e-e73c8316b64c","basis":"measured","tokens":51,"usd":null}');
REPLACE INTO events VALUES (53,1798520592907,'seat.proved','{"seat":"scripted-b","servedModel":"scripted-large"}');
REPLACE INTO events VALUES (54,1798520592907,'handoff.proven','{"handoff":"handoff-1","successor":"scripted-b","servedModel":"scripted-large"}');
REPLACE INTO events VALUES (55,1798520592909,'handoff.transferred','{"handoff":"handoff-1","from":"scripted-a","successor":"scripted-b","generation":2}');
REPLACE INTO events VALUES (56,1798520592928,'spend.reserved','{"seat":"scripted-b","purpose":"commission-6.1","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (57,1798520592928,'attempt.queued','{"attempt":"commission-6.1"}');
REPLACE INTO events VALUES (58,1798520592932,'attempt.started','{"attempt":"commission-6.1"}');
REPLACE INTO events VALUES (59,1798520593042,'spend.settled','{"seat":"scripted-b","purpose":"commission-6.1","basis":"measured","tokens":1882,"usd":null}');
REPLACE INTO events VALUES (60,1798520593042,'attempt.finished','{"attempt":"commission-6.1"}');
REPLACE INTO events VALUES (61,1798520593045,'attempt.judged','{"attempt":"commission-6.1","verdict":"failed"}');
REPLACE INTO events VALUES (62,1798520593045,'integrity.offence','{"attempt":"commission-6.1","requested":"scripted-large","served":["scripted-small"]}');
REPLACE INTO events VALUES (63,1798520593066,'spend.reserved','{"seat":"scripted-b","purpose":"commission-6.2","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (64,1798520593066,'attempt.queued','{"attempt":"commission-6.2"}');
REPLACE INTO events VALUES (65,1798520593072,'attempt.started','{"attempt":"commission-6.2"}');
REPLACE INTO events VALUES (66,1798520593192,'spend.settled','{"seat":"scripted-b","purpose":"commission-6.2","basis":"measured","tokens":1885,"usd":null}');
REPLACE INTO events VALUES (67,1798520593192,'attempt.finished','{"attempt":"commission-6.2"}');
REPLACE INTO events VALUES (68,1798520593194,'attempt.judged','{"attempt":"commission-6.2","verdict":"passed"}');
REPLACE INTO events VALUES (69,1798520593194,'integrity.reconciled','{"attempt":"commission-6.2","substituted":"commission-6.1","agree":false,"comparison":"the two texts differ; the substitute’s would have passed the rest of the gate"}');
REPLACE INTO events VALUES (70,1798520593217,'report.staged','{"report":"report-1","kind":"work","title":"Draft the release notes"}');
REPLACE INTO events VALUES (71,1798520593226,'report.staged','{"report":"report-2","kind":"work","title":"Explain discounts to customers"}');
REPLACE INTO events VALUES (72,1798520593232,'report.staged','{"report":"report-3","kind":"work","title":"Write the upgrade guide"}');
REPLACE INTO events VALUES (73,1798520593919,'report.voiced','{"report":"report-3","seconds":12}');
REPLACE INTO events VALUES (74,1798520594338,'report.voiced','{"report":"report-2","seconds":13}');
REPLACE INTO events VALUES (75,1798520595032,'report.voiced','{"report":"report-1","seconds":23}');
REPLACE INTO events VALUES (76,1798520595041,'detector.ran','{"name":"silence","result":"ok","examined":12,"skipped":0,"found":8,"opened":8,"resolved":0}');
REPLACE INTO events VALUES (77,1798520595043,'detector.ran','{"name":"closure","result":"ok","examined":7,"skipped":0,"found":1,"opened":1,"resolved":0}');
REPLACE INTO events VALUES (78,1798520595045,'detector.ran','{"name":"queues","result":"ok","examined":3,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (79,1798520595046,'detector.ran','{"name":"rulings","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (80,1798520595046,'detector.ran','{"name":"jobs","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (81,1798520595047,'detector.ran','{"name":"visibility","result":"ok","examined":3,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (82,1798520595048,'detector.ran','{"name":"ceilings","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (83,1798520595049,'detector.ran','{"name":"checkbacks","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (84,1798520595061,'detector.ran','{"name":"leftovers","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (85,1798520595064,'detector.ran','{"name":"watchdog","result":"ok","examined":10,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (86,1798520595087,'card.opened','{"card":"card-3","question":"Keep this item that seems to be waiting on you?"}');
REPLACE INTO events VALUES (87,1798520595087,'card.opened','{"card":"card-4","question":"Close this item that looks finished?"}');
REPLACE INTO events VALUES (88,1798520595087,'card.opened','{"card":"card-5","question":"Keep this pressing item that nobody is moving?"}');
REPLACE INTO events VALUES (89,1798520595087,'card.opened','{"card":"card-6","question":"Park these three items that have been quiet for two weeks or more?"}');
REPLACE INTO events VALUES (90,1798520595087,'card.opened','{"card":"card-7","question":"Park these two low-priority items?"}');
REPLACE INTO events VALUES (91,1798520595088,'drain.ran','{"carded":9,"queued":0,"commissioned":0,"snoozed":0}');
REPLACE INTO events VALUES (92,1798520595089,'backlog.counted','{"open":12,"parked":0,"done":3,"dropped":0,"undated":0,"quiet":8,"looks-finished":1,"waiting-on-author":1,"stalled":6,"started":0,"urgent":1,"upperBounds":7,"byModel":0,"carded":8,"queued":0,"snoozed":0,"oldestMs":3542405089,"oldestIsBound":true}');
REPLACE INTO events VALUES (93,1798520595091,'awake.unavailable','{"cause":"Failed to connect to bus: No such file or directory"}');
REPLACE INTO events VALUES (94,1798520595134,'report.staged','{"report":"report-4","kind":"night","title":"Night report, Tuesday 29 December 2026"}');
REPLACE INTO events VALUES (95,1798520600321,'report.voiced','{"report":"report-4","seconds":287}');
REPLACE INTO events VALUES (96,1798520600325,'night.finished','{"generation":2}');
REPLACE INTO events VALUES (97,1798520600337,'lease.released','{"generation":2}');
REPLACE INTO events VALUES (98,1798520610687,'item.added','{"item":"item-16","title":"Trial: speed"}');
REPLACE INTO events VALUES (99,1798520610688,'trial.registered','{"trial":"trial-1","name":"speed","prediction":"The second script counts more."}');
REPLACE INTO events VALUES (100,1798520610689,'commission.added','{"commission":"commission-7","title":"speed: one #1, arm a"}');
REPLACE INTO events VALUES (101,1798520610689,'commission.added','{"commission":"commission-8","title":"speed: one #1, arm b"}');
REPLACE INTO events VALUES (102,1798520610690,'commission.added','{"commission":"commission-9","title":"speed: one #2, arm b"}');
REPLACE INTO events VALUES (103,1798520610690,'commission.added','{"commission":"commission-10","title":"speed: one #2, arm a"}');
REPLACE INTO events VALUES (104,1798520610690,'commission.added','{"commission":"commission-11","title":"speed: one #3, arm a"}');
REPLACE INTO events VALUES (105,1798520610690,'commission.added','{"commission":"commission-12","title":"speed: one #3, arm b"}');
REPLACE INTO events VALUES (106,1798520610690,'commission.added','{"commission":"commission-13","title":"speed: one #4, arm b"}');
REPLACE INTO events VALUES (107,1798520610690,'commission.added','{"commission":"commission-14","title":"speed: one #4, arm a"}');
REPLACE INTO events VALUES (108,1798520610690,'commission.added','{"commission":"commission-15","title":"speed: one #5, arm a"}');
REPLACE INTO events VALUES (109,1798520610690,'commission.added','{"commission":"commission-16","title":"speed: one #5, arm b"}');
REPLACE INTO events VALUES (110,1798520610951,'ruling.made','{"ruling":"ruling-1","by":"author","channel":"cli","text":"Prices are whole cents"}');
REPLACE INTO events VALUES (111,1798520610952,'change.recorded','{"change":"change-1","kind":"ruling","text":"ruling-1: Prices are whole cents"}');
REPLACE INTO events VALUES (112,1798520610952,'ruling.enacted','{"ruling":"ruling-1","card":null,"move":null,"moved":0,"left":0,"did":"It goes into every brief from now on."}');
REPLACE INTO events VALUES (113,1798520610952,'ruling.pinned','{"ruling":"ruling-1","pinned":true}');
REPLACE INTO events VALUES (114,1798520611209,'ruling.made','{"ruling":"ruling-2","by":"author","channel":"cli","text":"Old rule"}');
REPLACE INTO events VALUES (115,1798520611210,'change.recorded','{"change":"change-2","kind":"ruling","text":"ruling-2: Old rule"}');
REPLACE INTO events VALUES (116,1798520611210,'ruling.enacted','{"ruling":"ruling-2","card":null,"move":null,"moved":0,"left":0,"did":"It goes into every brief from now on."}');
REPLACE INTO events VALUES (117,1798520611468,'ruling.ended','{"ruling":"ruling-2","how":"revoked","note":null}');
REPLACE INTO events VALUES (118,1798520611832,'card.withdrawn','{"card":"card-2","cause":"what it offers has changed"}');
REPLACE INTO events VALUES (119,1798520611833,'card.opened','{"card":"card-8","question":"Merge “Stop losing a cent on some prices”?"}');
REPLACE INTO events VALUES (120,1798520611833,'card.withdrawn','{"card":"card-1","cause":"what it offers has changed"}');
REPLACE INTO events VALUES (121,1798520611833,'card.opened','{"card":"card-9","question":"Merge “Bring the currency table up to date”?"}');
REPLACE INTO events VALUES (122,1798520612114,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":13,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (123,1798520612182,'ruling.made','{"ruling":"ruling-3","by":"author","channel":"cli","text":"“Keep this item that seems to be waiting on you?” park"}');
REPLACE INTO events VALUES (124,1798520612182,'card.answered','{"card":"card-3","ruling":"ruling-3","choice":"park","by":"author"}');
REPLACE INTO events VALUES (125,1798520612183,'item.moved','{"item":"item-8","from":"open","to":"parked","by":"ruling"}');
REPLACE INTO events VALUES (126,1798520612184,'ruling.enacted','{"ruling":"ruling-3","card":"card-3","move":"park","moved":1,"left":0,"did":"Parked 1 item. \"steward item reopen ID\" undoes one."}');
REPLACE INTO events VALUES (127,1798520612438,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":13,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (128,1798520612506,'ruling.made','{"ruling":"ruling-4","by":"author","channel":"cli","text":"“Keep this pressing item that nobody is moving?” tonight"}');
REPLACE INTO events VALUES (129,1798520612507,'card.answered','{"card":"card-5","ruling":"ruling-4","choice":"tonight","by":"author"}');
REPLACE INTO events VALUES (130,1798520612508,'commission.added','{"commission":"commission-17","title":"Renew the signing certificate"}');
REPLACE INTO events VALUES (131,1798520612508,'ruling.enacted','{"ruling":"ruling-4","card":"card-5","move":"tonight","moved":1,"left":0,"did":"Commissioned 1 item."}');
REPLACE INTO events VALUES (132,1798520612759,'mandate.granted','{"mandate":"mandate-1","topics":"*","until":1798527812752}');
REPLACE INTO events VALUES (133,1798520613003,'mandate.revoked','{"mandate":"mandate-1"}');
REPLACE INTO events VALUES (134,1798520613341,'slot.due','{"job":"export","slot":"slot-1","origin":"manual","late":false}');
REPLACE INTO events VALUES (135,1798520613343,'lease.taken','{"generation":3,"seat":"scripted-b","reason":"job run"}');
REPLACE INTO events VALUES (136,1798520613532,'attempt.queued','{"attempt":"slot-1.1"}');
REPLACE INTO events VALUES (137,1798520613556,'change.recorded','{"change":"change-3","kind":"configuration","text":"Edited actions, jobs, watch and notify in steward.yaml"}');
REPLACE INTO events VALUES (138,1798520613556,'queue.opened','{"queue":"redis"}');
REPLACE INTO events VALUES (139,1798520613572,'attempt.started','{"attempt":"slot-1.1"}');
REPLACE INTO events VALUES (140,1798520613632,'attempt.finished','{"attempt":"slot-1.1"}');
REPLACE INTO events VALUES (141,1798520613638,'attempt.judged','{"attempt":"slot-1.1","verdict":"passed"}');
REPLACE INTO events VALUES (142,1798520613638,'slot.ended','{"job":"export","slot":"slot-1","result":"passed","note":null}');
REPLACE INTO events VALUES (143,1798520613650,'lease.released','{"generation":3}');
REPLACE INTO events VALUES (144,1798520613915,'change.recorded','{"change":"change-4","kind":"stated","text":"Moved the cache"}');
REPLACE INTO events VALUES (145,1798520614190,'item.noted','{"item":"item-1"}');
REPLACE INTO events VALUES (146,1798520614558,'report.corrected','{"report":"report-1","by":"author"}');
REPLACE INTO events VALUES (147,1798520614604,'lease.taken','{"generation":4,"seat":"scripted-b","reason":"report issue"}');
REPLACE INTO events VALUES (148,1798520615300,'report.voiced','{"report":"report-1","seconds":31}');
REPLACE INTO events VALUES (149,1798520615301,'notice.queued','{"notice":"notice-1","channel":"command","title":"Correction: Draft the release notes"}');
REPLACE INTO events VALUES (150,1798520615302,'lease.released','{"generation":4}');
REPLACE INTO events VALUES (151,1798520615303,'lease.taken','{"generation":5,"seat":"scripted-b","reason":"notices"}');
REPLACE INTO events VALUES (152,1798520615311,'notice.sent','{"notice":"notice-1","channel":"command","tries":1}');
REPLACE INTO events VALUES (153,1798520615311,'report.announced','{"report":"report-1"}');
REPLACE INTO events VALUES (154,1798520615312,'lease.released','{"generation":5}');
REPLACE INTO events VALUES (155,1798520615834,'clause.ratified','{"clause":"stay-in-the-workspace","title":"Stay in the workspace","hash":"922bdce80168"}');
REPLACE INTO events VALUES (156,1798520615834,'change.recorded','{"change":"change-5","kind":"ratification","text":"Ratified “Stay in the workspace”"}');
REPLACE INTO events VALUES (157,1798520615836,'clause.ratified','{"clause":"spend-nothing-unbudgeted","title":"Spend nothing unbudgeted","hash":"06123f6dee0d"}');
REPLACE INTO events VALUES (158,1798520615836,'change.recorded','{"change":"change-6","kind":"ratification","text":"Ratified “Spend nothing unbudgeted”"}');
REPLACE INTO events VALUES (159,1798520615836,'clause.ratified','{"clause":"send-nothing-in-my-name","title":"Send nothing in my name","hash":"33d6863478e5"}');
REPLACE INTO events VALUES (160,1798520615836,'change.recorded','{"change":"change-7","kind":"ratification","text":"Ratified “Send nothing in my name”"}');
REPLACE INTO events VALUES (161,1798520616140,'lease.taken','{"generation":6,"seat":"scripted-b","reason":"night"}');
REPLACE INTO events VALUES (162,1798520616351,'queue.opened','{"queue":"redis"}');
REPLACE INTO events VALUES (163,1798520616446,'night.started','{"generation":6}');
REPLACE INTO events VALUES (164,1798520616459,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":13,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (165,1798520616495,'job.loaded','{"job":"export","schedule":"30 2 * * *"}');
REPLACE INTO events VALUES (166,1798520616500,'spend.reserved','{"seat":"scripted-b","purpose":"proof-164a75e1-a650-48c8-b698-a44d28978b45","tokens":366,"usd":null}');
REPLACE INTO events VALUES (167,1798520616554,'attempt.queued','{"attempt":"commission-7.1"}');
REPLACE INTO events VALUES (168,1798520616556,'attempt.queued','{"attempt":"commission-8.1"}');
REPLACE INTO events VALUES (169,1798520616566,'attempt.started','{"attempt":"commission-7.1"}');
REPLACE INTO events VALUES (170,1798520616582,'attempt.started','{"attempt":"commission-8.1"}');
REPLACE INTO events VALUES (171,1798520616791,'attempt.finished','{"attempt":"commission-7.1"}');
REPLACE INTO events VALUES (172,1798520616799,'attempt.judged','{"attempt":"commission-7.1","verdict":"passed"}');
REPLACE INTO events VALUES (173,1798520616815,'attempt.finished','{"attempt":"commission-8.1"}');
REPLACE INTO events VALUES (174,1798520616828,'attempt.queued','{"attempt":"commission-9.1"}');
REPLACE INTO events VALUES (175,1798520616834,'attempt.judged','{"attempt":"commission-8.1","verdict":"passed"}');
REPLACE INTO events VALUES (176,1798520616844,'attempt.started','{"attempt":"commission-9.1"}');
REPLACE INTO events VALUES (177,1798520616867,'attempt.queued','{"attempt":"commission-10.1"}');
REPLACE INTO events VALUES (178,1798520616875,'attempt.started','{"attempt":"commission-10.1"}');
REPLACE INTO events VALUES (179,1798520617032,'attempt.finished','{"attempt":"commission-9.1"}');
REPLACE INTO events VALUES (180,1798520617035,'attempt.judged','{"attempt":"commission-9.1","verdict":"passed"}');
REPLACE INTO events VALUES (181,1798520617068,'attempt.finished','{"attempt":"commission-10.1"}');
REPLACE INTO events VALUES (182,1798520617071,'attempt.queued','{"attempt":"commission-11.1"}');
REPLACE INTO events VALUES (183,1798520617077,'attempt.judged','{"attempt":"commission-10.1","verdict":"passed"}');
REPLACE INTO events VALUES (184,1798520617088,'attempt.started','{"attempt":"commission-11.1"}');
REPLACE INTO events VALUES (185,1798520617120,'attempt.queued','{"attempt":"commission-12.1"}');
REPLACE INTO events VALUES (186,1798520617127,'attempt.started','{"attempt":"commission-12.1"}');
REPLACE INTO events VALUES (187,1798520617269,'attempt.finished','{"attempt":"commission-11.1"}');
REPLACE INTO events VALUES (188,1798520617272,'attempt.judged','{"attempt":"commission-11.1","verdict":"passed"}');
REPLACE INTO events VALUES (189,1798520617297,'attempt.finished','{"attempt":"commission-12.1"}');
REPLACE INTO events VALUES (190,1798520617299,'attempt.queued','{"attempt":"commission-13.1"}');
REPLACE INTO events VALUES (191,1798520617305,'attempt.judged','{"attempt":"commission-12.1","verdict":"passed"}');
REPLACE INTO events VALUES (192,1798520617315,'attempt.started','{"attempt":"commission-13.1"}');
REPLACE INTO events VALUES (193,1798520617338,'attempt.queued','{"attempt":"commission-14.1"}');
REPLACE INTO events VALUES (194,1798520617345,'attempt.started','{"attempt":"commission-14.1"}');
REPLACE INTO events VALUES (195,1798520617502,'attempt.finished','{"attempt":"commission-13.1"}');
REPLACE INTO events VALUES (196,1798520617504,'attempt.judged','{"attempt":"commission-13.1","verdict":"passed"}');
REPLACE INTO events VALUES (197,1798520617525,'attempt.finished','{"attempt":"commission-14.1"}');
REPLACE INTO events VALUES (198,1798520617536,'attempt.queued','{"attempt":"commission-15.1"}');
REPLACE INTO events VALUES (199,1798520617542,'attempt.judged','{"attempt":"commission-14.1","verdict":"passed"}');
REPLACE INTO events VALUES (200,1798520617551,'attempt.started','{"attempt":"commission-15.1"}');
REPLACE INTO events VALUES (201,1798520617582,'attempt.queued','{"attempt":"commission-16.1"}');
REPLACE INTO events VALUES (202,1798520617589,'attempt.started','{"attempt":"commission-16.1"}');
REPLACE INTO events VALUES (203,1798520617755,'attempt.finished','{"attempt":"commission-15.1"}');
REPLACE INTO events VALUES (204,1798520617758,'attempt.judged','{"attempt":"commission-15.1","verdict":"passed"}');
REPLACE INTO events VALUES (205,1798520617775,'attempt.finished','{"attempt":"commission-16.1"}');
REPLACE INTO events VALUES (206,1798520617777,'attempt.judged','{"attempt":"commission-16.1","verdict":"passed"}');
REPLACE INTO events VALUES (207,1798520619056,'spend.settled','{"seat":"scripted-b","purpose":"proof-164a75e1-a650-48c8-b698-a44d28978b45","basis":"measured","tokens":0,"usd":null}');
REPLACE INTO events VALUES (208,1798520619058,'seat.rested','{"seat":"scripted-b","kind":"fault","cause":"it could not be reached (ECONNREFUSED)","until":1798524219057}');
REPLACE INTO events VALUES (209,1798520619058,'card.opened','{"card":"card-10","question":"The seat scripted-b cannot be used. Try it again?"}');
REPLACE INTO events VALUES (210,1798520619061,'handoff.stopped','{"handoff":"handoff-2","from":"scripted-b","reason":"the seat scripted-b could not go on: it could not be reached (ECONNREFUSED)","inFlight":[]}');
REPLACE INTO events VALUES (211,1798520619066,'handoff.briefed','{"handoff":"handoff-2","successor":"scripted-a"}');
REPLACE INTO events VALUES (212,1798520619067,'spend.reserved','{"seat":"scripted-a","purpose":"proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b","tokens":366,"usd":null}');
REPLACE INTO events VALUES (213,1798520619070,'awake.unavailable','{"cause":"Failed to connect to bus: No such file or directory"}');
REPLACE INTO events VALUES (214,1798520621580,'spend.settled','{"seat":"scripted-a","purpose":"proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b","basis":"measured","tokens":0,"usd":null}');
REPLACE INTO events VALUES (215,1798520621580,'seat.rested','{"seat":"scripted-a","kind":"fault","cause":"it could not be reached (ECONNREFUSED)","until":1798524221580}');
REPLACE INTO events VALUES (216,1798520621581,'card.opened','{"card":"card-11","question":"The seat scripted-a cannot be used. Try it again?"}');
REPLACE INTO events VALUES (217,1798520621583,'handoff.briefed','{"handoff":"handoff-2","successor":null}');
REPLACE INTO events VALUES (218,1798520621584,'handoff.proven','{"handoff":"handoff-2","successor":null,"servedModel":null}');
REPLACE INTO events VALUES (219,1798520621584,'handoff.transferred','{"handoff":"handoff-2","from":"scripted-b","successor":null,"generation":7}');
REPLACE INTO events VALUES (220,1798520621585,'notice.queued','{"notice":"notice-2","channel":"command","title":"No seat is fit, so model work waits"}');
REPLACE INTO events VALUES (221,1798520621632,'report.staged','{"report":"report-5","kind":"work","title":"Trial: speed"}');
REPLACE INTO events VALUES (222,1798520621632,'trial.ended','{"trial":"trial-1","name":"speed","verdict":"held","finding":"The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.","report":"report-5"}');
REPLACE INTO events VALUES (223,1798520621633,'item.moved','{"item":"item-16","from":"open","to":"done","by":"gate"}');
REPLACE INTO events VALUES (224,1798520621638,'notice.sent','{"notice":"notice-2","channel":"command","tries":1}');
REPLACE INTO events VALUES (225,1798520623709,'report.voiced','{"report":"report-5","seconds":86}');
REPLACE INTO events VALUES (226,1798520623711,'notice.queued','{"notice":"notice-3","channel":"command","title":"One new work report"}');
REPLACE INTO events VALUES (227,1798520623720,'detector.ran','{"name":"silence","result":"ok","examined":11,"skipped":0,"found":6,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (228,1798520623722,'detector.ran','{"name":"closure","result":"ok","examined":9,"skipped":0,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (229,1798520623728,'detector.ran','{"name":"queues","result":"ok","examined":4,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (230,1798520623746,'detector.ran','{"name":"rulings","result":"ok","examined":2,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (231,1798520623750,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (232,1798520623752,'detector.ran','{"name":"visibility","result":"ok","examined":5,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (233,1798520623753,'detector.ran','{"name":"ceilings","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (234,1798520623754,'detector.ran','{"name":"checkbacks","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (235,1798520623794,'detector.ran','{"name":"leftovers","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (236,1798520623800,'detector.ran','{"name":"watchdog","result":"ok","examined":10,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (237,1798520623841,'drain.ran','{"carded":7,"queued":0,"commissioned":0,"snoozed":0}');
REPLACE INTO events VALUES (238,1798520623843,'backlog.counted','{"open":11,"parked":1,"done":4,"dropped":0,"undated":0,"quiet":6,"looks-finished":1,"waiting-on-author":0,"stalled":5,"started":0,"urgent":0,"upperBounds":5,"byModel":0,"carded":6,"queued":0,"snoozed":0,"oldestMs":3542433842,"oldestIsBound":true}');
REPLACE INTO events VALUES (239,1798520623912,'report.staged','{"report":"report-6","kind":"night","title":"Night report, Tuesday 29 December 2026"}');
REPLACE INTO events VALUES (240,1798520623916,'notice.sent','{"notice":"notice-3","channel":"command","tries":1}');
REPLACE INTO events VALUES (241,1798520623916,'report.announced','{"report":"report-5"}');
REPLACE INTO events VALUES (242,1798520626822,'report.voiced','{"report":"report-6","seconds":250}');
REPLACE INTO events VALUES (243,1798520626824,'notice.queued','{"notice":"notice-4","channel":"command","title":"Night report, Tuesday 29 December 2026"}');
REPLACE INTO events VALUES (244,1798520626833,'notice.sent','{"notice":"notice-4","channel":"command","tries":1}');
REPLACE INTO events VALUES (245,1798520626833,'report.announced','{"report":"report-6"}');
REPLACE INTO events VALUES (246,1798520626835,'night.finished','{"generation":7}');
REPLACE INTO events VALUES (247,1798520626848,'lease.released','{"generation":7}');
REPLACE INTO events VALUES (248,1798520627682,'trial.corrected','{"trial":"trial-1","voids":null}');
REPLACE INTO events VALUES (249,1798520627688,'report.corrected','{"report":"report-5","by":"author"}');
REPLACE INTO events VALUES (250,1798520627738,'lease.taken','{"generation":8,"seat":null,"reason":"report issue"}');
REPLACE INTO events VALUES (251,1798520628207,'report.voiced','{"report":"report-5","seconds":94}');
REPLACE INTO events VALUES (252,1798520628209,'notice.queued','{"notice":"notice-5","channel":"command","title":"Correction: Trial: speed"}');
REPLACE INTO events VALUES (253,1798520628210,'lease.released','{"generation":8}');
REPLACE INTO events VALUES (254,1798520628211,'lease.taken','{"generation":9,"seat":null,"reason":"notices"}');
REPLACE INTO events VALUES (255,1798520628221,'notice.sent','{"notice":"notice-5","channel":"command","tries":1}');
REPLACE INTO events VALUES (256,1798520628221,'report.announced','{"report":"report-5"}');
REPLACE INTO events VALUES (257,1798520628221,'lease.released','{"generation":9}');
REPLACE INTO events VALUES (258,1798520644571,'ruling.made','{"ruling":"ruling-5","by":"author","channel":"cli","text":"“Merge “Bring the currency table up to date”?” publish"}');
REPLACE INTO events VALUES (259,1798520644571,'card.answered','{"card":"card-9","ruling":"ruling-5","choice":"publish","by":"author"}');
REPLACE INTO events VALUES (260,1798520644572,'ruling.enacted','{"ruling":"ruling-5","card":"card-9","move":"publish","moved":0,"left":0,"did":"One run of publish was put in hand."}');
REPLACE INTO events VALUES (261,1798520644581,'action.started','{"run":"action-1","action":"publish","target":"steward/2-bring-the-currency-table-up-to-date"}');
REPLACE INTO events VALUES (262,1798520644608,'action.ended','{"run":"action-1","action":"publish","target":"steward/2-bring-the-currency-table-up-to-date","result":"passed","cause":null}');
REPLACE INTO events VALUES (263,1798520644952,'ruling.made','{"ruling":"ruling-6","by":"author","channel":"cli","text":"“Merge “Stop losing a cent on some prices”?” merge"}');
REPLACE INTO events VALUES (264,1798520644953,'card.answered','{"card":"card-8","ruling":"ruling-6","choice":"merge","by":"author"}');
REPLACE INTO events VALUES (265,1798520644953,'merge.intended','{"merge":"merge-1","commission":"commission-1","forced":false}');
REPLACE INTO events VALUES (266,1798520644953,'ruling.enacted','{"ruling":"ruling-6","card":"card-8","move":"merge","moved":0,"left":0,"did":"merge-1 was put in hand."}');
REPLACE INTO events VALUES (267,1798520644958,'lease.taken','{"generation":10,"seat":null,"reason":"merge"}');
REPLACE INTO events VALUES (268,1798520645037,'merge.built','{"merge":"merge-1","from":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","to":"339bdf1c5bbf39503ac1e9903f20401b89375139"}');
REPLACE INTO events VALUES (269,1798520645061,'merge.done','{"merge":"merge-1","commission":"commission-1","branch":"main","tip":"339bdf1c5bbf39503ac1e9903f20401b89375139","forced":false}');
REPLACE INTO events VALUES (270,1798520645062,'change.recorded','{"change":"change-8","kind":"merge","text":"Merged “Stop losing a cent on some prices” into main"}');
REPLACE INTO events VALUES (271,1798520645063,'item.moved','{"item":"item-12","from":"open","to":"done","by":"merge"}');
REPLACE INTO events VALUES (272,1798520645064,'lease.released','{"generation":10}');
REPLACE INTO events VALUES (273,1798520995208,'report.read','{"report":"report-4"}');
REPLACE INTO events VALUES (274,1800360000000,'item.added','{"item":"item-17","title":"Round halves up"}');
REPLACE INTO events VALUES (275,1800360000000,'commission.added','{"commission":"commission-18","title":"Round halves up"}');
REPLACE INTO events VALUES (276,1800360000000,'lease.taken','{"generation":11,"seat":null,"reason":"tick"}');
REPLACE INTO events VALUES (277,1800360000000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":1,"resolved":0}');
REPLACE INTO events VALUES (278,1800360000000,'change.recorded','{"change":"change-9","kind":"configuration","text":"Edited night, redis, seats, orchestrator, actions, watch, drills, voice and notify in steward.yaml"}');
REPLACE INTO events VALUES (279,1800360000000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (280,1800360000000,'slot.due','{"job":"export","slot":"slot-2","origin":"schedule","late":true}');
REPLACE INTO events VALUES (281,1800360000000,'slot.ended','{"job":"export","slot":"slot-2","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (282,1800360000000,'slot.due','{"job":"export","slot":"slot-3","origin":"schedule","late":true}');
REPLACE INTO events VALUES (283,1800360000000,'slot.ended','{"job":"export","slot":"slot-3","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (284,1800360000000,'slot.due','{"job":"export","slot":"slot-4","origin":"schedule","late":true}');
REPLACE INTO events VALUES (285,1800360000000,'slot.ended','{"job":"export","slot":"slot-4","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (286,1800360000000,'slot.due','{"job":"export","slot":"slot-5","origin":"schedule","late":true}');
REPLACE INTO events VALUES (287,1800360000000,'slot.ended','{"job":"export","slot":"slot-5","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (288,1800360000000,'slot.due','{"job":"export","slot":"slot-6","origin":"schedule","late":true}');
REPLACE INTO events VALUES (289,1800360000000,'slot.ended','{"job":"export","slot":"slot-6","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (290,1800360000000,'slot.due','{"job":"export","slot":"slot-7","origin":"schedule","late":true}');
REPLACE INTO events VALUES (291,1800360000000,'slot.ended','{"job":"export","slot":"slot-7","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (292,1800360000000,'slot.due','{"job":"export","slot":"slot-8","origin":"schedule","late":true}');
REPLACE INTO events VALUES (293,1800360000000,'slot.ended','{"job":"export","slot":"slot-8","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (294,1800360000000,'slot.due','{"job":"export","slot":"slot-9","origin":"schedule","late":true}');
REPLACE INTO events VALUES (295,1800360000000,'slot.ended','{"job":"export","slot":"slot-9","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (296,1800360000000,'slot.due','{"job":"export","slot":"slot-10","origin":"schedule","late":true}');
REPLACE INTO events VALUES (297,1800360000000,'slot.ended','{"job":"export","slot":"slot-10","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (298,1800360000000,'slot.due','{"job":"export","slot":"slot-11","origin":"schedule","late":true}');
REPLACE INTO events VALUES (299,1800360000000,'slot.ended','{"job":"export","slot":"slot-11","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (300,1800360000000,'slot.due','{"job":"export","slot":"slot-12","origin":"schedule","late":true}');
REPLACE INTO events VALUES (301,1800360000000,'slot.ended','{"job":"export","slot":"slot-12","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (302,1800360000000,'slot.due','{"job":"export","slot":"slot-13","origin":"schedule","late":true}');
REPLACE INTO events VALUES (303,1800360000000,'slot.ended','{"job":"export","slot":"slot-13","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (304,1800360000000,'slot.due','{"job":"export","slot":"slot-14","origin":"schedule","late":true}');
REPLACE INTO events VALUES (305,1800360000000,'slot.ended','{"job":"export","slot":"slot-14","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (306,1800360000000,'slot.due','{"job":"export","slot":"slot-15","origin":"schedule","late":true}');
REPLACE INTO events VALUES (307,1800360000000,'slot.ended','{"job":"export","slot":"slot-15","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (308,1800360000000,'slot.due','{"job":"export","slot":"slot-16","origin":"schedule","late":true}');
REPLACE INTO events VALUES (309,1800360000000,'slot.ended','{"job":"export","slot":"slot-16","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (310,1800360000000,'slot.due','{"job":"export","slot":"slot-17","origin":"schedule","late":true}');
REPLACE INTO events VALUES (311,1800360000000,'slot.ended','{"job":"export","slot":"slot-17","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (312,1800360000000,'slot.due','{"job":"export","slot":"slot-18","origin":"schedule","late":true}');
REPLACE INTO events VALUES (313,1800360000000,'slot.ended','{"job":"export","slot":"slot-18","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (314,1800360000000,'slot.due','{"job":"export","slot":"slot-19","origin":"schedule","late":true}');
REPLACE INTO events VALUES (315,1800360000000,'slot.ended','{"job":"export","slot":"slot-19","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (316,1800360000000,'slot.due','{"job":"export","slot":"slot-20","origin":"schedule","late":true}');
REPLACE INTO events VALUES (317,1800360000000,'slot.ended','{"job":"export","slot":"slot-20","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (318,1800360000000,'slot.due','{"job":"export","slot":"slot-21","origin":"schedule","late":true}');
REPLACE INTO events VALUES (319,1800360000000,'slot.ended','{"job":"export","slot":"slot-21","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (320,1800360000000,'slot.due','{"job":"export","slot":"slot-22","origin":"schedule","late":true}');
REPLACE INTO events VALUES (321,1800360000000,'attempt.queued','{"attempt":"slot-22.1"}');
REPLACE INTO events VALUES (322,1800360000000,'attempt.queued','{"attempt":"commission-18.1"}');
REPLACE INTO events VALUES (323,1800360000000,'attempt.started','{"attempt":"slot-22.1"}');
REPLACE INTO events VALUES (324,1800360000000,'attempt.started','{"attempt":"commission-18.1"}');
REPLACE INTO events VALUES (325,1800360000000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":1,"resolved":1}');
REPLACE INTO events VALUES (326,1800360000000,'attempt.finished','{"attempt":"slot-22.1"}');
REPLACE INTO events VALUES (327,1800360000000,'attempt.judged','{"attempt":"slot-22.1","verdict":"passed"}');
REPLACE INTO events VALUES (328,1800360000000,'slot.ended','{"job":"export","slot":"slot-22","result":"passed","note":null}');
REPLACE INTO events VALUES (329,1800360000000,'attempt.finished','{"attempt":"commission-18.1"}');
REPLACE INTO events VALUES (330,1800360000000,'attempt.judged','{"attempt":"commission-18.1","verdict":"passed"}');
REPLACE INTO events VALUES (331,1800360000000,'card.opened','{"card":"card-12","question":"Merge “Round halves up”?"}');
REPLACE INTO events VALUES (332,1800360000000,'lease.released','{"generation":11}');
REPLACE INTO events VALUES (333,1800496800000,'store.restored','{"from":"monday.backup"}');
REPLACE INTO events VALUES (334,1800496800000,'spend.stated','{"seat":"shared","percent":5}');
REPLACE INTO events VALUES (335,1800496800000,'source.read','{"source":"tasks.csv","added":2,"updated":0,"unchanged":0,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (336,1800496800000,'item.added','{"item":"item-1020","title":"Raise a"}');
REPLACE INTO events VALUES (337,1800496800000,'commission.added','{"commission":"commission-1019","title":"Raise a"}');
REPLACE INTO events VALUES (338,1800496800000,'lease.taken','{"generation":1012,"seat":"shared","reason":"tick"}');
REPLACE INTO events VALUES (339,1800496800000,'destinations.seen','{"destinations":[{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null}]}');
REPLACE INTO events VALUES (340,1800496800000,'change.recorded','{"change":"change-1010","kind":"configuration","text":"Edited night, sandbox, seats, orchestrator, autopilot, checkout and jobs in steward.yaml"}');
REPLACE INTO events VALUES (341,1800496800000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (342,1800496800000,'base.fetched','{"remote":"origin","branch":"main","result":"fetched","cause":null}');
REPLACE INTO events VALUES (343,1800496800000,'attempt.queued','{"attempt":"commission-1019.1"}');
REPLACE INTO events VALUES (344,1800496800000,'attempt.started','{"attempt":"commission-1019.1"}');
REPLACE INTO events VALUES (345,1800496800000,'attempt.finished','{"attempt":"commission-1019.1"}');
REPLACE INTO events VALUES (346,1800496800000,'attempt.judged','{"attempt":"commission-1019.1","verdict":"passed"}');
REPLACE INTO events VALUES (347,1800496800000,'card.opened','{"card":"card-1013","question":"Merge “Raise a”?"}');
REPLACE INTO events VALUES (348,1800496800000,'lease.released','{"generation":1012}');
REPLACE INTO events VALUES (349,1800496800000,'card.withdrawn','{"card":"card-12","cause":"its item was closed, or its branch deleted"}');
REPLACE INTO events VALUES (350,1800496800000,'ruling.made','{"ruling":"ruling-1007","by":"author","channel":"cli","text":"“Merge “Raise a”?” publish"}');
REPLACE INTO events VALUES (351,1800496800000,'card.answered','{"card":"card-1013","ruling":"ruling-1007","choice":"publish","by":"author"}');
REPLACE INTO events VALUES (352,1800496800000,'push.intended','{"commission":"commission-1019","by":"ruling-1007"}');
REPLACE INTO events VALUES (353,1800496800000,'ruling.enacted','{"ruling":"ruling-1007","card":"card-1013","move":"publish","moved":0,"left":0,"did":"commission-1019 was queued, to be pushed to origin."}');
REPLACE INTO events VALUES (354,1800496800000,'lease.taken','{"generation":1013,"seat":"shared","reason":"push"}');
REPLACE INTO events VALUES (355,1800496800000,'push.sent','{"commission":"commission-1019","remote":"origin","branch":"steward/1019-raise-a","commit":"a8be099598ff97f52bfdd7772740693e89678ea0"}');
REPLACE INTO events VALUES (356,1800496800000,'push.published','{"commission":"commission-1019","url":"http://github.localhost/author/project-b0400880/pull/1"}');
REPLACE INTO events VALUES (357,1800496800000,'lease.released','{"generation":1013}');
REPLACE INTO events VALUES (358,1800500400000,'card.opened','{"card":"card-1014","question":"The pull request for “Raise a” has a comment. Revise it?"}');
REPLACE INTO events VALUES (359,1800500400000,'item.added','{"item":"item-1021","title":"Add b"}');
REPLACE INTO events VALUES (360,1800500400000,'commission.added','{"commission":"commission-1020","title":"Add b"}');
REPLACE INTO events VALUES (361,1800500400000,'lease.taken','{"generation":1014,"seat":"shared","reason":"tick"}');
REPLACE INTO events VALUES (362,1800500400000,'slot.due','{"job":"export","slot":"slot-1023","origin":"schedule","late":true}');
REPLACE INTO events VALUES (363,1800500400000,'attempt.queued','{"attempt":"slot-1023.1"}');
REPLACE INTO events VALUES (364,1800500400000,'attempt.started','{"attempt":"slot-1023.1"}');
REPLACE INTO events VALUES (365,1800500400000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (366,1800500400000,'attempt.finished','{"attempt":"slot-1023.1"}');
REPLACE INTO events VALUES (367,1800500400000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (368,1800500400000,'attempt.judged','{"attempt":"slot-1023.1","verdict":"passed"}');
REPLACE INTO events VALUES (369,1800500400000,'slot.ended','{"job":"export","slot":"slot-1023","result":"passed","note":null}');
REPLACE INTO events VALUES (370,1800500400000,'base.fetched','{"remote":"origin","branch":"main","result":"fetched","cause":null}');
REPLACE INTO events VALUES (371,1800500400000,'attempt.queued','{"attempt":"commission-1020.1"}');
REPLACE INTO events VALUES (372,1800500400000,'attempt.started','{"attempt":"commission-1020.1"}');
REPLACE INTO events VALUES (373,1800500400000,'attempt.finished','{"attempt":"commission-1020.1"}');
REPLACE INTO events VALUES (374,1800500400000,'attempt.judged','{"attempt":"commission-1020.1","verdict":"passed"}');
REPLACE INTO events VALUES (375,1800500400000,'card.opened','{"card":"card-1015","question":"Merge “Add b”?"}');
REPLACE INTO events VALUES (376,1800500400000,'lease.released','{"generation":1014}');
REPLACE INTO events VALUES (377,1800500400000,'item.added','{"item":"item-1022","title":"Add b another way"}');
REPLACE INTO events VALUES (378,1800500400000,'commission.added','{"commission":"commission-1021","title":"Add b another way"}');
REPLACE INTO events VALUES (379,1800500400000,'lease.taken','{"generation":1015,"seat":"shared","reason":"tick"}');
REPLACE INTO events VALUES (380,1800500400000,'attempt.queued','{"attempt":"commission-1021.1"}');
REPLACE INTO events VALUES (381,1800500400000,'attempt.started','{"attempt":"commission-1021.1"}');
REPLACE INTO events VALUES (382,1800500400000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (383,1800500400000,'attempt.finished','{"attempt":"commission-1021.1"}');
REPLACE INTO events VALUES (384,1800500400000,'attempt.judged','{"attempt":"commission-1021.1","verdict":"passed"}');
REPLACE INTO events VALUES (385,1800500400000,'card.opened','{"card":"card-1016","question":"Merge “Add b another way”?"}');
REPLACE INTO events VALUES (386,1800500400000,'lease.released','{"generation":1015}');
REPLACE INTO events VALUES (387,1800500400000,'item.added','{"item":"item-1023","title":"Some work"}');
REPLACE INTO events VALUES (388,1800500400000,'commission.added','{"commission":"commission-1022","title":"Some work"}');
REPLACE INTO events VALUES (389,1800500400000,'lease.taken','{"generation":1016,"seat":"shared","reason":"night"}');
REPLACE INTO events VALUES (390,1800500400000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (391,1800500400000,'night.started','{"generation":1016}');
REPLACE INTO events VALUES (392,1800500400000,'base.fetched','{"remote":"origin","branch":"main","result":"fetched","cause":null}');
REPLACE INTO events VALUES (393,1800500400000,'base.compared','{"kind":"found","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","committedAt":1798774091000,"comparison":{"upstream":"origin/main","relation":"level","ahead":0,"behind":0},"original":null}');
REPLACE INTO events VALUES (394,1800500400000,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":0,"skipped":0,"vanished":10,"warnings":[]}');
REPLACE INTO events VALUES (395,1800500400000,'source.read','{"source":"tasks.csv","added":0,"updated":0,"unchanged":2,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (396,1800500400000,'history.read','{"commits":2,"signals":0}');
REPLACE INTO events VALUES (397,1800500400000,'commits.arrived','{"branch":"main","tip":"e6cf321a5d234013b7438628ad95f8f96a339444","isFirst":true,"commits":[],"unread":0}');
REPLACE INTO events VALUES (398,1800500400000,'spend.reserved','{"seat":"shared","purpose":"proof-85b330b9-b298-4849-a0aa-9c40ea15de85","tokens":366,"usd":null}');
REPLACE INTO events VALUES (399,1800500400000,'spend.settled','{"seat":"shared","purpose":"proof-85b330b9-b298-4849-a0aa-9c40ea15de85","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (400,1800500400000,'seat.proved','{"seat":"shared","servedModel":"big-5"}');
REPLACE INTO events VALUES (401,1800500400000,'spend.reserved','{"seat":"shared","purpose":"commission-17.1","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (402,1800500400000,'attempt.queued','{"attempt":"commission-17.1"}');
REPLACE INTO events VALUES (403,1800500400000,'attempt.started','{"attempt":"commission-17.1"}');
REPLACE INTO events VALUES (404,1800500400000,'spend.settled','{"seat":"shared","purpose":"commission-17.1","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (405,1800500400000,'attempt.finished','{"attempt":"commission-17.1"}');
REPLACE INTO events VALUES (406,1800500400000,'attempt.judged','{"attempt":"commission-17.1","verdict":"failed"}');
REPLACE INTO events VALUES (407,1800500400000,'failure.seen','{"attempt":"commission-17.1","commission":"commission-17","signature":"no-change/fde2ab32ed0c"}');
REPLACE INTO events VALUES (408,1800500400000,'spend.reserved','{"seat":"shared","purpose":"commission-17.2","tokens":300000,"usd":null}');
REPLACE INTO events VALUES (409,1800500400000,'attempt.queued','{"attempt":"commission-17.2"}');
REPLACE INTO events VALUES (410,1800500400000,'attempt.started','{"attempt":"commission-17.2"}');
REPLACE INTO events VALUES (411,1800500400000,'spend.settled','{"seat":"shared","purpose":"commission-17.2","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (412,1800500400000,'attempt.finished','{"attempt":"commission-17.2"}');
REPLACE INTO events VALUES (413,1800500400000,'attempt.judged','{"attempt":"commission-17.2","verdict":"failed"}');
REPLACE INTO events VALUES (414,1800500400000,'failure.seen','{"attempt":"commission-17.2","commission":"commission-17","signature":"no-change/fde2ab32ed0c"}');
REPLACE INTO events VALUES (415,1800500400000,'card.opened','{"card":"card-1017","question":"Try “Renew the signing certificate” again?"}');
REPLACE INTO events VALUES (416,1800500400000,'spend.reserved','{"seat":"shared","purpose":"commission-1022.1","tokens":100000,"usd":null}');
REPLACE INTO events VALUES (417,1800500400000,'attempt.queued','{"attempt":"commission-1022.1"}');
REPLACE INTO events VALUES (418,1800500400000,'attempt.started','{"attempt":"commission-1022.1"}');
REPLACE INTO events VALUES (419,1800500400000,'spend.settled','{"seat":"shared","purpose":"commission-1022.1","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (420,1800500400000,'attempt.finished','{"attempt":"commission-1022.1"}');
REPLACE INTO events VALUES (421,1800500400000,'attempt.judged','{"attempt":"commission-1022.1","verdict":"passed"}');
REPLACE INTO events VALUES (422,1800500400000,'item.moved','{"item":"item-1023","from":"open","to":"done","by":"gate"}');
REPLACE INTO events VALUES (423,1800500400000,'report.staged','{"report":"report-1007","kind":"work","title":"Some work"}');
REPLACE INTO events VALUES (424,1800500400000,'spend.reserved','{"seat":"shared","purpose":"classify-48e94b9f-23e1-427a-9736-36283f950908","tokens":31368,"usd":null}');
REPLACE INTO events VALUES (425,1800500400000,'spend.settled','{"seat":"shared","purpose":"classify-48e94b9f-23e1-427a-9736-36283f950908","basis":"measured","tokens":110,"usd":null}');
REPLACE INTO events VALUES (426,1800500400000,'detector.ran','{"name":"silence","result":"ok","examined":15,"skipped":0,"found":10,"opened":4,"resolved":0,"classifying":{"byModel":8,"withheld":0,"cause":null}}');
REPLACE INTO events VALUES (427,1800500400000,'detector.ran','{"name":"health","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (428,1800500400000,'detector.ran','{"name":"closure","result":"ok","examined":15,"skipped":0,"found":10,"opened":9,"resolved":0,"classifying":{"byModel":0,"withheld":0,"cause":null}}');
REPLACE INTO events VALUES (429,1800500400000,'detector.ran','{"name":"deadlines","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (430,1800500400000,'detector.ran','{"name":"queues","result":"ok","examined":3,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (431,1800500400000,'detector.ran','{"name":"rulings","result":"ok","examined":0,"skipped":1,"found":1,"opened":1,"resolved":0}');
REPLACE INTO events VALUES (432,1800500400000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (433,1800500400000,'detector.ran','{"name":"visibility","result":"ok","examined":1,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (434,1800500400000,'detector.ran','{"name":"ceilings","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (435,1800500400000,'change.checked','{"change":"change-1","days":3,"result":"unknown"}');
REPLACE INTO events VALUES (436,1800500400000,'change.checked','{"change":"change-1","days":14,"result":"unknown"}');
REPLACE INTO events VALUES (437,1800500400000,'change.checked','{"change":"change-2","days":3,"result":"unknown"}');
REPLACE INTO events VALUES (438,1800500400000,'change.checked','{"change":"change-2","days":14,"result":"unknown"}');
REPLACE INTO events VALUES (439,1800500400000,'change.checked','{"change":"change-3","days":3,"result":"drifted"}');
REPLACE INTO events VALUES (440,1800500400000,'change.checked','{"change":"change-3","days":14,"result":"drifted"}');
REPLACE INTO events VALUES (441,1800500400000,'change.checked','{"change":"change-4","days":3,"result":"holds"}');
REPLACE INTO events VALUES (442,1800500400000,'change.checked','{"change":"change-4","days":14,"result":"holds"}');
REPLACE INTO events VALUES (443,1800500400000,'change.checked','{"change":"change-5","days":3,"result":"drifted"}');
REPLACE INTO events VALUES (444,1800500400000,'change.checked','{"change":"change-5","days":14,"result":"drifted"}');
REPLACE INTO events VALUES (445,1800500400000,'change.checked','{"change":"change-6","days":3,"result":"drifted"}');
REPLACE INTO events VALUES (446,1800500400000,'change.checked','{"change":"change-6","days":14,"result":"drifted"}');
REPLACE INTO events VALUES (447,1800500400000,'change.checked','{"change":"change-7","days":3,"result":"drifted"}');
REPLACE INTO events VALUES (448,1800500400000,'change.checked','{"change":"change-7","days":14,"result":"drifted"}');
REPLACE INTO events VALUES (449,1800500400000,'change.checked','{"change":"change-8","days":3,"result":"unknown"}');
REPLACE INTO events VALUES (450,1800500400000,'change.checked','{"change":"change-8","days":14,"result":"unknown"}');
REPLACE INTO events VALUES (451,1800500400000,'detector.ran','{"name":"checkbacks","result":"ok","examined":8,"skipped":0,"found":6,"opened":6,"resolved":0}');
REPLACE INTO events VALUES (452,1800500400000,'detector.ran','{"name":"leftovers","result":"ok","examined":1,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (453,1800500400000,'detector.ran','{"name":"watchdog","result":"ok","examined":12,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (454,1800500400000,'card.opened','{"card":"card-1018","question":"Will you see to these four changes that did not hold?"}');
REPLACE INTO events VALUES (455,1800500400000,'card.opened','{"card":"card-1019","question":"Will you see to these three checks that Steward cannot rely on?"}');
REPLACE INTO events VALUES (456,1800500400000,'card.opened','{"card":"card-1020","question":"Will you see to this sign of a job that is not doing its work well?"}');
REPLACE INTO events VALUES (457,1800500400000,'card.opened','{"card":"card-1021","question":"Park these three items that are no longer in the tracker?"}');
REPLACE INTO events VALUES (458,1800500400000,'drain.ran','{"carded":27,"queued":1,"commissioned":0,"snoozed":0}');
REPLACE INTO events VALUES (459,1800500400000,'backlog.counted','{"open":15,"parked":2,"done":6,"dropped":0,"undated":0,"quiet":10,"looks-finished":1,"waiting-on-author":0,"stalled":9,"started":0,"urgent":0,"upperBounds":6,"byModel":8,"carded":9,"queued":1,"snoozed":0,"oldestMs":20228400000,"oldestIsBound":true}');
REPLACE INTO events VALUES (460,1800500400000,'report.staged','{"report":"report-1008","kind":"day","title":"Day report, Tuesday 19 January 2027"}');
REPLACE INTO events VALUES (461,1800500400000,'report.staged','{"report":"report-1009","kind":"night","title":"Night report, Thursday 21 January 2027"}');
REPLACE INTO events VALUES (462,1800500400000,'news.told','{"keys":["84f2c8866eac","020fcaefd122","fb202d6eebe7","4edabd2a905d","c9dbaee9850b","008f0747f4e2","810d7637a739","04feec414e78","bc328080fbd5","321d030d7643","7fe6aefe2369","5fff2200cf1a","e982f4950f9a","35c0a3bb502a","9c81178e79e1","dbd5f2d88f45","d397600b55bd"]}');
REPLACE INTO events VALUES (463,1800500400000,'news.kept','{"report":"report-1009","writtenAt":1800500400000,"wasToldAlone":true,"checksPass":false,"points":[],"reminders":[{"text":"one pull request waits on you","links":[{"label":"commission-1019","path":"/work/commission-1019"},{"label":"pull request 1","path":"http://github.localhost/author/project-b0400880/pull/1"}],"key":"84f2c8866eac","rank":"work"},{"text":"the constitution has edits to ratify","links":[{"label":"constitution","path":"/constitution"}],"key":"810d7637a739","rank":"other"}],"sections":[],"cards":["card-10/1","card-11/1","card-4/1","card-6/1","card-7/1","card-1017/1","card-1014/1"],"seats":[{"name":"shared","ledgerName":"shared","spend":{"tokens":550,"usd":null},"isUpperBound":false,"percent":5.1375,"isNearLimit":false,"spent":null}]}');
REPLACE INTO events VALUES (464,1800500400000,'night.finished','{"generation":1016}');
REPLACE INTO events VALUES (465,1800500400000,'lease.released','{"generation":1016}');
REPLACE INTO events VALUES (466,1800500400000,'card.opened','{"card":"card-1022","question":"Accept this change to what Steward may do or run, from another clone?"}');
REPLACE INTO events VALUES (467,1800500400000,'ruling.made','{"ruling":"ruling-1008","by":"author","channel":"cli","text":"“Accept this change to what Steward may do or run, from another clone?” accept"}');
REPLACE INTO events VALUES (468,1800500400000,'card.answered','{"card":"card-1022","ruling":"ruling-1008","choice":"accept","by":"author"}');
REPLACE INTO events VALUES (469,1800500400000,'ruling.made','{"ruling":"ruling-1009","by":"author","channel":"sync","text":"This allows network for the job export"}');
REPLACE INTO events VALUES (470,1800500400000,'change.recorded','{"change":"change-1011","kind":"ruling","text":"ruling-1009: This allows network for the job export"}');
REPLACE INTO events VALUES (471,1800500400000,'ruling.enacted','{"ruling":"ruling-1009","card":null,"move":null,"moved":0,"left":0,"did":"You accepted it from vm/w-5buPhn-b193, where it is ruling-1."}');
REPLACE INTO events VALUES (472,1800500400000,'ruling.enacted','{"ruling":"ruling-1008","card":"card-1022","move":"accept","moved":0,"left":0,"did":"ruling-1009 is in force."}');
REPLACE INTO events VALUES (473,1801191600000,'lease.taken','{"generation":1017,"seat":"shared","reason":"night"}');
REPLACE INTO events VALUES (474,1801191600000,'night.started','{"generation":1017}');
REPLACE INTO events VALUES (475,1801191600000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":1,"resolved":0}');
REPLACE INTO events VALUES (476,1801191600000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (477,1801191600000,'base.fetched','{"remote":"origin","branch":"main","result":"fetched","cause":null}');
REPLACE INTO events VALUES (478,1801191600000,'base.compared','{"kind":"found","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","committedAt":1798774091000,"comparison":{"upstream":"origin/main","relation":"level","ahead":0,"behind":0},"original":null}');
REPLACE INTO events VALUES (479,1801191600000,'source.read','{"source":"TODO.md","added":0,"updated":0,"unchanged":0,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (480,1801191600000,'source.read','{"source":"tasks.csv","added":0,"updated":0,"unchanged":2,"skipped":0,"vanished":0,"warnings":[]}');
REPLACE INTO events VALUES (481,1801191600000,'slot.due','{"job":"export","slot":"slot-1024","origin":"schedule","late":true}');
REPLACE INTO events VALUES (482,1801191600000,'slot.ended','{"job":"export","slot":"slot-1024","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (483,1801191600000,'slot.due','{"job":"export","slot":"slot-1025","origin":"schedule","late":true}');
REPLACE INTO events VALUES (484,1801191600000,'slot.ended','{"job":"export","slot":"slot-1025","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (485,1801191600000,'slot.due','{"job":"export","slot":"slot-1026","origin":"schedule","late":true}');
REPLACE INTO events VALUES (486,1801191600000,'slot.ended','{"job":"export","slot":"slot-1026","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (487,1801191600000,'slot.due','{"job":"export","slot":"slot-1027","origin":"schedule","late":true}');
REPLACE INTO events VALUES (488,1801191600000,'slot.ended','{"job":"export","slot":"slot-1027","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (489,1801191600000,'slot.due','{"job":"export","slot":"slot-1028","origin":"schedule","late":true}');
REPLACE INTO events VALUES (490,1801191600000,'slot.ended','{"job":"export","slot":"slot-1028","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (491,1801191600000,'slot.due','{"job":"export","slot":"slot-1029","origin":"schedule","late":true}');
REPLACE INTO events VALUES (492,1801191600000,'slot.ended','{"job":"export","slot":"slot-1029","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (493,1801191600000,'slot.due','{"job":"export","slot":"slot-1030","origin":"schedule","late":true}');
REPLACE INTO events VALUES (494,1801191600000,'slot.ended','{"job":"export","slot":"slot-1030","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (495,1801191600000,'slot.due','{"job":"export","slot":"slot-1031","origin":"schedule","late":true}');
REPLACE INTO events VALUES (496,1801191600000,'attempt.queued','{"attempt":"slot-1031.1"}');
REPLACE INTO events VALUES (497,1801191600000,'attempt.started','{"attempt":"slot-1031.1"}');
REPLACE INTO events VALUES (498,1801191600000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":0,"resolved":1}');
REPLACE INTO events VALUES (499,1801191600000,'attempt.finished','{"attempt":"slot-1031.1"}');
REPLACE INTO events VALUES (500,1801191600000,'attempt.judged','{"attempt":"slot-1031.1","verdict":"passed"}');
REPLACE INTO events VALUES (501,1801191600000,'slot.ended','{"job":"export","slot":"slot-1031","result":"passed","note":null}');
REPLACE INTO events VALUES (502,1801191600000,'detector.ran','{"name":"silence","result":"ok","examined":15,"skipped":0,"found":14,"opened":4,"resolved":0,"classifying":{"byModel":8,"withheld":0,"cause":null}}');
REPLACE INTO events VALUES (503,1801191600000,'detector.ran','{"name":"health","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (504,1801191600000,'detector.ran','{"name":"closure","result":"ok","examined":15,"skipped":0,"found":10,"opened":0,"resolved":0,"classifying":{"byModel":0,"withheld":0,"cause":null}}');
REPLACE INTO events VALUES (505,1801191600000,'detector.ran','{"name":"deadlines","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (506,1801191600000,'detector.ran','{"name":"queues","result":"ok","examined":3,"skipped":0,"found":1,"opened":1,"resolved":0}');
REPLACE INTO events VALUES (507,1801191600000,'detector.ran','{"name":"rulings","result":"ok","examined":0,"skipped":1,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (508,1801191600000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (509,1801191600000,'detector.ran','{"name":"visibility","result":"ok","examined":3,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (510,1801191600000,'detector.ran','{"name":"ceilings","result":"ok","examined":0,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (511,1801191600000,'change.checked','{"change":"change-9","days":3,"result":"unknown"}');
REPLACE INTO events VALUES (512,1801191600000,'change.checked','{"change":"change-1010","days":3,"result":"holds"}');
REPLACE INTO events VALUES (513,1801191600000,'change.checked','{"change":"change-1011","days":3,"result":"unknown"}');
REPLACE INTO events VALUES (514,1801191600000,'detector.ran','{"name":"checkbacks","result":"ok","examined":11,"skipped":0,"found":6,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (515,1801191600000,'detector.ran','{"name":"leftovers","result":"ok","examined":1,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (516,1801191600000,'detector.ran','{"name":"watchdog","result":"ok","examined":12,"skipped":0,"found":0,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (517,1801191600000,'drain.ran','{"carded":30,"queued":3,"commissioned":0,"snoozed":0}');
REPLACE INTO events VALUES (518,1801191600000,'backlog.counted','{"open":15,"parked":2,"done":6,"dropped":0,"undated":0,"quiet":14,"looks-finished":1,"waiting-on-author":3,"stalled":10,"started":0,"urgent":1,"upperBounds":6,"byModel":8,"carded":12,"queued":2,"snoozed":0,"oldestMs":20919600000,"oldestIsBound":true}');
REPLACE INTO events VALUES (519,1801191600000,'report.staged','{"report":"report-1010","kind":"night","title":"Night report, Friday 29 January 2027"}');
REPLACE INTO events VALUES (520,1801191600000,'news.told','{"keys":["fe637ced17de","020fcaefd122","fb202d6eebe7","4edabd2a905d","2b6abeaf0a8e","79a74bd7b79e","008f0747f4e2","810d7637a739","04feec414e78","bc328080fbd5","321d030d7643","7fe6aefe2369","5fff2200cf1a","e982f4950f9a","35c0a3bb502a","9c81178e79e1","dbd5f2d88f45","d397600b55bd"]}');
REPLACE INTO events VALUES (521,1801191600000,'news.kept','{"report":"report-1010","writtenAt":1801191600000,"wasToldAlone":true,"checksPass":false,"points":[],"reminders":[{"text":"one pull request waits on you","links":[{"label":"commission-1019","path":"/work/commission-1019"},{"label":"pull request 1","path":"http://github.localhost/author/project-b0400880/pull/1"}],"key":"fe637ced17de","rank":"work"},{"text":"one earlier piece of work waits for you","links":[{"label":"commission-18","path":"/work/commission-18"}],"key":"79a74bd7b79e","rank":"other"},{"text":"the constitution has edits to ratify","links":[{"label":"constitution","path":"/constitution"}],"key":"810d7637a739","rank":"other"}],"sections":[],"cards":["card-10/1","card-11/1","card-4/1","card-6/1","card-7/1","card-1017/1","card-1014/1"],"seats":[{"name":"shared","ledgerName":"shared","spend":{"tokens":0,"usd":0},"isUpperBound":false,"percent":0,"isNearLimit":false,"spent":null}]}');
REPLACE INTO events VALUES (522,1801191600000,'night.finished','{"generation":1017}');
REPLACE INTO events VALUES (523,1801191600000,'lease.released','{"generation":1017}');
REPLACE INTO events VALUES (524,1832731200000,'lease.taken','{"generation":1018,"seat":"shared","reason":"tick"}');
REPLACE INTO events VALUES (525,1832731200000,'slot.due','{"job":"export","slot":"slot-1032","origin":"schedule","late":true}');
REPLACE INTO events VALUES (526,1832731200000,'slot.ended','{"job":"export","slot":"slot-1032","result":"missed","note":"Steward was not running, or the machine was asleep. This stands for every slot until 2027-10-22T02:30:00.000Z"}');
REPLACE INTO events VALUES (527,1832731200000,'slot.due','{"job":"export","slot":"slot-1033","origin":"schedule","late":true}');
REPLACE INTO events VALUES (528,1832731200000,'slot.ended','{"job":"export","slot":"slot-1033","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (529,1832731200000,'slot.due','{"job":"export","slot":"slot-1034","origin":"schedule","late":true}');
REPLACE INTO events VALUES (530,1832731200000,'slot.ended','{"job":"export","slot":"slot-1034","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (531,1832731200000,'slot.due','{"job":"export","slot":"slot-1035","origin":"schedule","late":true}');
REPLACE INTO events VALUES (532,1832731200000,'slot.ended','{"job":"export","slot":"slot-1035","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (533,1832731200000,'slot.due','{"job":"export","slot":"slot-1036","origin":"schedule","late":true}');
REPLACE INTO events VALUES (534,1832731200000,'slot.ended','{"job":"export","slot":"slot-1036","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (535,1832731200000,'slot.due','{"job":"export","slot":"slot-1037","origin":"schedule","late":true}');
REPLACE INTO events VALUES (536,1832731200000,'slot.ended','{"job":"export","slot":"slot-1037","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (537,1832731200000,'slot.due','{"job":"export","slot":"slot-1038","origin":"schedule","late":true}');
REPLACE INTO events VALUES (538,1832731200000,'slot.ended','{"job":"export","slot":"slot-1038","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (539,1832731200000,'slot.due','{"job":"export","slot":"slot-1039","origin":"schedule","late":true}');
REPLACE INTO events VALUES (540,1832731200000,'slot.ended','{"job":"export","slot":"slot-1039","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (541,1832731200000,'slot.due','{"job":"export","slot":"slot-1040","origin":"schedule","late":true}');
REPLACE INTO events VALUES (542,1832731200000,'slot.ended','{"job":"export","slot":"slot-1040","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (543,1832731200000,'slot.due','{"job":"export","slot":"slot-1041","origin":"schedule","late":true}');
REPLACE INTO events VALUES (544,1832731200000,'slot.ended','{"job":"export","slot":"slot-1041","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (545,1832731200000,'slot.due','{"job":"export","slot":"slot-1042","origin":"schedule","late":true}');
REPLACE INTO events VALUES (546,1832731200000,'slot.ended','{"job":"export","slot":"slot-1042","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (547,1832731200000,'slot.due','{"job":"export","slot":"slot-1043","origin":"schedule","late":true}');
REPLACE INTO events VALUES (548,1832731200000,'slot.ended','{"job":"export","slot":"slot-1043","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (549,1832731200000,'slot.due','{"job":"export","slot":"slot-1044","origin":"schedule","late":true}');
REPLACE INTO events VALUES (550,1832731200000,'slot.ended','{"job":"export","slot":"slot-1044","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (551,1832731200000,'slot.due','{"job":"export","slot":"slot-1045","origin":"schedule","late":true}');
REPLACE INTO events VALUES (552,1832731200000,'slot.ended','{"job":"export","slot":"slot-1045","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (553,1832731200000,'slot.due','{"job":"export","slot":"slot-1046","origin":"schedule","late":true}');
REPLACE INTO events VALUES (554,1832731200000,'slot.ended','{"job":"export","slot":"slot-1046","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (555,1832731200000,'slot.due','{"job":"export","slot":"slot-1047","origin":"schedule","late":true}');
REPLACE INTO events VALUES (556,1832731200000,'slot.ended','{"job":"export","slot":"slot-1047","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (557,1832731200000,'slot.due','{"job":"export","slot":"slot-1048","origin":"schedule","late":true}');
REPLACE INTO events VALUES (558,1832731200000,'slot.ended','{"job":"export","slot":"slot-1048","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (559,1832731200000,'slot.due','{"job":"export","slot":"slot-1049","origin":"schedule","late":true}');
REPLACE INTO events VALUES (560,1832731200000,'slot.ended','{"job":"export","slot":"slot-1049","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (561,1832731200000,'slot.due','{"job":"export","slot":"slot-1050","origin":"schedule","late":true}');
REPLACE INTO events VALUES (562,1832731200000,'slot.ended','{"job":"export","slot":"slot-1050","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (563,1832731200000,'slot.due','{"job":"export","slot":"slot-1051","origin":"schedule","late":true}');
REPLACE INTO events VALUES (564,1832731200000,'slot.ended','{"job":"export","slot":"slot-1051","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (565,1832731200000,'slot.due','{"job":"export","slot":"slot-1052","origin":"schedule","late":true}');
REPLACE INTO events VALUES (566,1832731200000,'slot.ended','{"job":"export","slot":"slot-1052","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (567,1832731200000,'slot.due','{"job":"export","slot":"slot-1053","origin":"schedule","late":true}');
REPLACE INTO events VALUES (568,1832731200000,'slot.ended','{"job":"export","slot":"slot-1053","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (569,1832731200000,'slot.due','{"job":"export","slot":"slot-1054","origin":"schedule","late":true}');
REPLACE INTO events VALUES (570,1832731200000,'slot.ended','{"job":"export","slot":"slot-1054","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (571,1832731200000,'slot.due','{"job":"export","slot":"slot-1055","origin":"schedule","late":true}');
REPLACE INTO events VALUES (572,1832731200000,'slot.ended','{"job":"export","slot":"slot-1055","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (573,1832731200000,'slot.due','{"job":"export","slot":"slot-1056","origin":"schedule","late":true}');
REPLACE INTO events VALUES (574,1832731200000,'slot.ended','{"job":"export","slot":"slot-1056","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (575,1832731200000,'slot.due','{"job":"export","slot":"slot-1057","origin":"schedule","late":true}');
REPLACE INTO events VALUES (576,1832731200000,'slot.ended','{"job":"export","slot":"slot-1057","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (577,1832731200000,'slot.due','{"job":"export","slot":"slot-1058","origin":"schedule","late":true}');
REPLACE INTO events VALUES (578,1832731200000,'slot.ended','{"job":"export","slot":"slot-1058","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (579,1832731200000,'slot.due','{"job":"export","slot":"slot-1059","origin":"schedule","late":true}');
REPLACE INTO events VALUES (580,1832731200000,'slot.ended','{"job":"export","slot":"slot-1059","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (581,1832731200000,'slot.due','{"job":"export","slot":"slot-1060","origin":"schedule","late":true}');
REPLACE INTO events VALUES (582,1832731200000,'slot.ended','{"job":"export","slot":"slot-1060","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (583,1832731200000,'slot.due','{"job":"export","slot":"slot-1061","origin":"schedule","late":true}');
REPLACE INTO events VALUES (584,1832731200000,'slot.ended','{"job":"export","slot":"slot-1061","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (585,1832731200000,'slot.due','{"job":"export","slot":"slot-1062","origin":"schedule","late":true}');
REPLACE INTO events VALUES (586,1832731200000,'slot.ended','{"job":"export","slot":"slot-1062","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (587,1832731200000,'slot.due','{"job":"export","slot":"slot-1063","origin":"schedule","late":true}');
REPLACE INTO events VALUES (588,1832731200000,'slot.ended','{"job":"export","slot":"slot-1063","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (589,1832731200000,'slot.due','{"job":"export","slot":"slot-1064","origin":"schedule","late":true}');
REPLACE INTO events VALUES (590,1832731200000,'slot.ended','{"job":"export","slot":"slot-1064","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (591,1832731200000,'slot.due','{"job":"export","slot":"slot-1065","origin":"schedule","late":true}');
REPLACE INTO events VALUES (592,1832731200000,'slot.ended','{"job":"export","slot":"slot-1065","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (593,1832731200000,'slot.due','{"job":"export","slot":"slot-1066","origin":"schedule","late":true}');
REPLACE INTO events VALUES (594,1832731200000,'slot.ended','{"job":"export","slot":"slot-1066","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (595,1832731200000,'slot.due','{"job":"export","slot":"slot-1067","origin":"schedule","late":true}');
REPLACE INTO events VALUES (596,1832731200000,'slot.ended','{"job":"export","slot":"slot-1067","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (597,1832731200000,'slot.due','{"job":"export","slot":"slot-1068","origin":"schedule","late":true}');
REPLACE INTO events VALUES (598,1832731200000,'slot.ended','{"job":"export","slot":"slot-1068","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (599,1832731200000,'slot.due','{"job":"export","slot":"slot-1069","origin":"schedule","late":true}');
REPLACE INTO events VALUES (600,1832731200000,'slot.ended','{"job":"export","slot":"slot-1069","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (601,1832731200000,'slot.due','{"job":"export","slot":"slot-1070","origin":"schedule","late":true}');
REPLACE INTO events VALUES (602,1832731200000,'slot.ended','{"job":"export","slot":"slot-1070","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (603,1832731200000,'slot.due','{"job":"export","slot":"slot-1071","origin":"schedule","late":true}');
REPLACE INTO events VALUES (604,1832731200000,'slot.ended','{"job":"export","slot":"slot-1071","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (605,1832731200000,'slot.due','{"job":"export","slot":"slot-1072","origin":"schedule","late":true}');
REPLACE INTO events VALUES (606,1832731200000,'slot.ended','{"job":"export","slot":"slot-1072","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (607,1832731200000,'slot.due','{"job":"export","slot":"slot-1073","origin":"schedule","late":true}');
REPLACE INTO events VALUES (608,1832731200000,'slot.ended','{"job":"export","slot":"slot-1073","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (609,1832731200000,'slot.due','{"job":"export","slot":"slot-1074","origin":"schedule","late":true}');
REPLACE INTO events VALUES (610,1832731200000,'slot.ended','{"job":"export","slot":"slot-1074","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (611,1832731200000,'slot.due','{"job":"export","slot":"slot-1075","origin":"schedule","late":true}');
REPLACE INTO events VALUES (612,1832731200000,'slot.ended','{"job":"export","slot":"slot-1075","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (613,1832731200000,'slot.due','{"job":"export","slot":"slot-1076","origin":"schedule","late":true}');
REPLACE INTO events VALUES (614,1832731200000,'slot.ended','{"job":"export","slot":"slot-1076","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (615,1832731200000,'slot.due','{"job":"export","slot":"slot-1077","origin":"schedule","late":true}');
REPLACE INTO events VALUES (616,1832731200000,'slot.ended','{"job":"export","slot":"slot-1077","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (617,1832731200000,'slot.due','{"job":"export","slot":"slot-1078","origin":"schedule","late":true}');
REPLACE INTO events VALUES (618,1832731200000,'slot.ended','{"job":"export","slot":"slot-1078","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (619,1832731200000,'slot.due','{"job":"export","slot":"slot-1079","origin":"schedule","late":true}');
REPLACE INTO events VALUES (620,1832731200000,'slot.ended','{"job":"export","slot":"slot-1079","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (621,1832731200000,'slot.due','{"job":"export","slot":"slot-1080","origin":"schedule","late":true}');
REPLACE INTO events VALUES (622,1832731200000,'slot.ended','{"job":"export","slot":"slot-1080","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (623,1832731200000,'slot.due','{"job":"export","slot":"slot-1081","origin":"schedule","late":true}');
REPLACE INTO events VALUES (624,1832731200000,'slot.ended','{"job":"export","slot":"slot-1081","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (625,1832731200000,'slot.due','{"job":"export","slot":"slot-1082","origin":"schedule","late":true}');
REPLACE INTO events VALUES (626,1832731200000,'slot.ended','{"job":"export","slot":"slot-1082","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (627,1832731200000,'slot.due','{"job":"export","slot":"slot-1083","origin":"schedule","late":true}');
REPLACE INTO events VALUES (628,1832731200000,'slot.ended','{"job":"export","slot":"slot-1083","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (629,1832731200000,'slot.due','{"job":"export","slot":"slot-1084","origin":"schedule","late":true}');
REPLACE INTO events VALUES (630,1832731200000,'slot.ended','{"job":"export","slot":"slot-1084","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (631,1832731200000,'slot.due','{"job":"export","slot":"slot-1085","origin":"schedule","late":true}');
REPLACE INTO events VALUES (632,1832731200000,'slot.ended','{"job":"export","slot":"slot-1085","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (633,1832731200000,'slot.due','{"job":"export","slot":"slot-1086","origin":"schedule","late":true}');
REPLACE INTO events VALUES (634,1832731200000,'slot.ended','{"job":"export","slot":"slot-1086","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (635,1832731200000,'slot.due','{"job":"export","slot":"slot-1087","origin":"schedule","late":true}');
REPLACE INTO events VALUES (636,1832731200000,'slot.ended','{"job":"export","slot":"slot-1087","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (637,1832731200000,'slot.due','{"job":"export","slot":"slot-1088","origin":"schedule","late":true}');
REPLACE INTO events VALUES (638,1832731200000,'slot.ended','{"job":"export","slot":"slot-1088","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (639,1832731200000,'slot.due','{"job":"export","slot":"slot-1089","origin":"schedule","late":true}');
REPLACE INTO events VALUES (640,1832731200000,'slot.ended','{"job":"export","slot":"slot-1089","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (641,1832731200000,'slot.due','{"job":"export","slot":"slot-1090","origin":"schedule","late":true}');
REPLACE INTO events VALUES (642,1832731200000,'slot.ended','{"job":"export","slot":"slot-1090","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (643,1832731200000,'slot.due','{"job":"export","slot":"slot-1091","origin":"schedule","late":true}');
REPLACE INTO events VALUES (644,1832731200000,'slot.ended','{"job":"export","slot":"slot-1091","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (645,1832731200000,'slot.due','{"job":"export","slot":"slot-1092","origin":"schedule","late":true}');
REPLACE INTO events VALUES (646,1832731200000,'slot.ended','{"job":"export","slot":"slot-1092","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (647,1832731200000,'slot.due','{"job":"export","slot":"slot-1093","origin":"schedule","late":true}');
REPLACE INTO events VALUES (648,1832731200000,'slot.ended','{"job":"export","slot":"slot-1093","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (649,1832731200000,'slot.due','{"job":"export","slot":"slot-1094","origin":"schedule","late":true}');
REPLACE INTO events VALUES (650,1832731200000,'slot.ended','{"job":"export","slot":"slot-1094","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (651,1832731200000,'slot.due','{"job":"export","slot":"slot-1095","origin":"schedule","late":true}');
REPLACE INTO events VALUES (652,1832731200000,'slot.ended','{"job":"export","slot":"slot-1095","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (653,1832731200000,'slot.due','{"job":"export","slot":"slot-1096","origin":"schedule","late":true}');
REPLACE INTO events VALUES (654,1832731200000,'slot.ended','{"job":"export","slot":"slot-1096","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (655,1832731200000,'slot.due','{"job":"export","slot":"slot-1097","origin":"schedule","late":true}');
REPLACE INTO events VALUES (656,1832731200000,'slot.ended','{"job":"export","slot":"slot-1097","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (657,1832731200000,'slot.due','{"job":"export","slot":"slot-1098","origin":"schedule","late":true}');
REPLACE INTO events VALUES (658,1832731200000,'slot.ended','{"job":"export","slot":"slot-1098","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (659,1832731200000,'slot.due','{"job":"export","slot":"slot-1099","origin":"schedule","late":true}');
REPLACE INTO events VALUES (660,1832731200000,'slot.ended','{"job":"export","slot":"slot-1099","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (661,1832731200000,'slot.due','{"job":"export","slot":"slot-1100","origin":"schedule","late":true}');
REPLACE INTO events VALUES (662,1832731200000,'slot.ended','{"job":"export","slot":"slot-1100","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (663,1832731200000,'slot.due','{"job":"export","slot":"slot-1101","origin":"schedule","late":true}');
REPLACE INTO events VALUES (664,1832731200000,'slot.ended','{"job":"export","slot":"slot-1101","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (665,1832731200000,'slot.due','{"job":"export","slot":"slot-1102","origin":"schedule","late":true}');
REPLACE INTO events VALUES (666,1832731200000,'slot.ended','{"job":"export","slot":"slot-1102","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (667,1832731200000,'slot.due','{"job":"export","slot":"slot-1103","origin":"schedule","late":true}');
REPLACE INTO events VALUES (668,1832731200000,'slot.ended','{"job":"export","slot":"slot-1103","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (669,1832731200000,'slot.due','{"job":"export","slot":"slot-1104","origin":"schedule","late":true}');
REPLACE INTO events VALUES (670,1832731200000,'slot.ended','{"job":"export","slot":"slot-1104","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (671,1832731200000,'slot.due','{"job":"export","slot":"slot-1105","origin":"schedule","late":true}');
REPLACE INTO events VALUES (672,1832731200000,'slot.ended','{"job":"export","slot":"slot-1105","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (673,1832731200000,'slot.due','{"job":"export","slot":"slot-1106","origin":"schedule","late":true}');
REPLACE INTO events VALUES (674,1832731200000,'slot.ended','{"job":"export","slot":"slot-1106","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (675,1832731200000,'slot.due','{"job":"export","slot":"slot-1107","origin":"schedule","late":true}');
REPLACE INTO events VALUES (676,1832731200000,'slot.ended','{"job":"export","slot":"slot-1107","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (677,1832731200000,'slot.due','{"job":"export","slot":"slot-1108","origin":"schedule","late":true}');
REPLACE INTO events VALUES (678,1832731200000,'slot.ended','{"job":"export","slot":"slot-1108","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (679,1832731200000,'slot.due','{"job":"export","slot":"slot-1109","origin":"schedule","late":true}');
REPLACE INTO events VALUES (680,1832731200000,'slot.ended','{"job":"export","slot":"slot-1109","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (681,1832731200000,'slot.due','{"job":"export","slot":"slot-1110","origin":"schedule","late":true}');
REPLACE INTO events VALUES (682,1832731200000,'slot.ended','{"job":"export","slot":"slot-1110","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (683,1832731200000,'slot.due','{"job":"export","slot":"slot-1111","origin":"schedule","late":true}');
REPLACE INTO events VALUES (684,1832731200000,'slot.ended','{"job":"export","slot":"slot-1111","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (685,1832731200000,'slot.due','{"job":"export","slot":"slot-1112","origin":"schedule","late":true}');
REPLACE INTO events VALUES (686,1832731200000,'slot.ended','{"job":"export","slot":"slot-1112","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (687,1832731200000,'slot.due','{"job":"export","slot":"slot-1113","origin":"schedule","late":true}');
REPLACE INTO events VALUES (688,1832731200000,'slot.ended','{"job":"export","slot":"slot-1113","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (689,1832731200000,'slot.due','{"job":"export","slot":"slot-1114","origin":"schedule","late":true}');
REPLACE INTO events VALUES (690,1832731200000,'slot.ended','{"job":"export","slot":"slot-1114","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (691,1832731200000,'slot.due','{"job":"export","slot":"slot-1115","origin":"schedule","late":true}');
REPLACE INTO events VALUES (692,1832731200000,'slot.ended','{"job":"export","slot":"slot-1115","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (693,1832731200000,'slot.due','{"job":"export","slot":"slot-1116","origin":"schedule","late":true}');
REPLACE INTO events VALUES (694,1832731200000,'slot.ended','{"job":"export","slot":"slot-1116","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (695,1832731200000,'slot.due','{"job":"export","slot":"slot-1117","origin":"schedule","late":true}');
REPLACE INTO events VALUES (696,1832731200000,'slot.ended','{"job":"export","slot":"slot-1117","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (697,1832731200000,'slot.due','{"job":"export","slot":"slot-1118","origin":"schedule","late":true}');
REPLACE INTO events VALUES (698,1832731200000,'slot.ended','{"job":"export","slot":"slot-1118","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (699,1832731200000,'slot.due','{"job":"export","slot":"slot-1119","origin":"schedule","late":true}');
REPLACE INTO events VALUES (700,1832731200000,'slot.ended','{"job":"export","slot":"slot-1119","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (701,1832731200000,'slot.due','{"job":"export","slot":"slot-1120","origin":"schedule","late":true}');
REPLACE INTO events VALUES (702,1832731200000,'slot.ended','{"job":"export","slot":"slot-1120","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (703,1832731200000,'slot.due','{"job":"export","slot":"slot-1121","origin":"schedule","late":true}');
REPLACE INTO events VALUES (704,1832731200000,'slot.ended','{"job":"export","slot":"slot-1121","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (705,1832731200000,'slot.due','{"job":"export","slot":"slot-1122","origin":"schedule","late":true}');
REPLACE INTO events VALUES (706,1832731200000,'slot.ended','{"job":"export","slot":"slot-1122","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (707,1832731200000,'slot.due','{"job":"export","slot":"slot-1123","origin":"schedule","late":true}');
REPLACE INTO events VALUES (708,1832731200000,'slot.ended','{"job":"export","slot":"slot-1123","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (709,1832731200000,'slot.due','{"job":"export","slot":"slot-1124","origin":"schedule","late":true}');
REPLACE INTO events VALUES (710,1832731200000,'slot.ended','{"job":"export","slot":"slot-1124","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (711,1832731200000,'slot.due','{"job":"export","slot":"slot-1125","origin":"schedule","late":true}');
REPLACE INTO events VALUES (712,1832731200000,'slot.ended','{"job":"export","slot":"slot-1125","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (713,1832731200000,'slot.due','{"job":"export","slot":"slot-1126","origin":"schedule","late":true}');
REPLACE INTO events VALUES (714,1832731200000,'slot.ended','{"job":"export","slot":"slot-1126","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (715,1832731200000,'slot.due','{"job":"export","slot":"slot-1127","origin":"schedule","late":true}');
REPLACE INTO events VALUES (716,1832731200000,'slot.ended','{"job":"export","slot":"slot-1127","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (717,1832731200000,'slot.due','{"job":"export","slot":"slot-1128","origin":"schedule","late":true}');
REPLACE INTO events VALUES (718,1832731200000,'slot.ended','{"job":"export","slot":"slot-1128","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (719,1832731200000,'slot.due','{"job":"export","slot":"slot-1129","origin":"schedule","late":true}');
REPLACE INTO events VALUES (720,1832731200000,'slot.ended','{"job":"export","slot":"slot-1129","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (721,1832731200000,'slot.due','{"job":"export","slot":"slot-1130","origin":"schedule","late":true}');
REPLACE INTO events VALUES (722,1832731200000,'slot.ended','{"job":"export","slot":"slot-1130","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (723,1832731200000,'slot.due','{"job":"export","slot":"slot-1131","origin":"schedule","late":true}');
REPLACE INTO events VALUES (724,1832731200000,'slot.ended','{"job":"export","slot":"slot-1131","result":"missed","note":"Steward was not running, or the machine was asleep"}');
REPLACE INTO events VALUES (725,1832731200000,'slot.due','{"job":"export","slot":"slot-1132","origin":"schedule","late":true}');
REPLACE INTO events VALUES (726,1832731200000,'attempt.queued','{"attempt":"slot-1132.1"}');
REPLACE INTO events VALUES (727,1832731200000,'attempt.started','{"attempt":"slot-1132.1"}');
REPLACE INTO events VALUES (728,1832731200000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":1,"opened":0,"resolved":0}');
REPLACE INTO events VALUES (729,1832731200000,'attempt.finished','{"attempt":"slot-1132.1"}');
REPLACE INTO events VALUES (730,1832731200000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (731,1832731200000,'attempt.judged','{"attempt":"slot-1132.1","verdict":"passed"}');
REPLACE INTO events VALUES (732,1832731200000,'slot.ended','{"job":"export","slot":"slot-1132","result":"passed","note":null}');
REPLACE INTO events VALUES (733,1832731200000,'lease.released','{"generation":1018}');
REPLACE INTO events VALUES (734,1801195200000,'clock.jumped','{"from":1832731200000,"to":1801195200000}');
REPLACE INTO events VALUES (735,1801195200000,'lease.taken','{"generation":1019,"seat":"shared","reason":"tick"}');
REPLACE INTO events VALUES (736,1801195200000,'trouble.began','{"kind":"clock","cause":"The clock jumped back, from 2028-01-29 04:00 to 2027-01-29 04:00"}');
REPLACE INTO events VALUES (737,1801195200000,'seat.alerted','{"seat":"shared","percent":97.7775,"resetsAt":1801267200000}');
REPLACE INTO events VALUES (738,1801195200000,'seat.spent','{"seat":"shared","percent":97.7775}');
REPLACE INTO events VALUES (739,1801195200000,'handoff.stopped','{"handoff":"handoff-1003","from":"shared","reason":"the seat shared could not go on: it has used 97% of its daily budget","inFlight":[]}');
REPLACE INTO events VALUES (740,1801195200000,'handoff.briefed','{"handoff":"handoff-1003","successor":null}');
REPLACE INTO events VALUES (741,1801195200000,'handoff.proven','{"handoff":"handoff-1003","successor":null,"servedModel":null}');
REPLACE INTO events VALUES (742,1801195200000,'handoff.transferred','{"handoff":"handoff-1003","from":"shared","successor":null,"generation":1020}');
REPLACE INTO events VALUES (743,1801195200000,'detector.ran','{"name":"jobs","result":"ok","examined":1,"skipped":0,"found":0,"opened":0,"resolved":1}');
REPLACE INTO events VALUES (744,1801195200000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (745,1801195200000,'lease.released','{"generation":1020}');
REPLACE INTO events VALUES (746,1801195200000,'clause.ratified','{"clause":"publish","title":"Publish","hash":"a3b8edf44ec1"}');
REPLACE INTO events VALUES (747,1801195200000,'change.recorded','{"change":"change-1012","kind":"ratification","text":"Ratified “Publish”"}');
REPLACE INTO events VALUES (748,1801195200000,'item.added','{"item":"item-1024","title":"Add d"}');
REPLACE INTO events VALUES (749,1801195200000,'commission.added','{"commission":"commission-1023","title":"Add d"}');
REPLACE INTO events VALUES (750,1801195200000,'lease.taken','{"generation":1021,"seat":null,"reason":"tick"}');
REPLACE INTO events VALUES (751,1801195200000,'card.withdrawn','{"card":"card-1015","cause":"it is published under the clause \"publish\""}');
REPLACE INTO events VALUES (752,1801195200000,'push.intended','{"commission":"commission-1020","by":"publish"}');
REPLACE INTO events VALUES (753,1801195200000,'card.withdrawn','{"card":"card-1016","cause":"it is published under the clause \"publish\""}');
REPLACE INTO events VALUES (754,1801195200000,'push.intended','{"commission":"commission-1021","by":"publish"}');
REPLACE INTO events VALUES (755,1801195200000,'queue.opened','{"queue":"embedded"}');
REPLACE INTO events VALUES (756,1801195200000,'base.fetched','{"remote":"origin","branch":"main","result":"fetched","cause":null}');
REPLACE INTO events VALUES (757,1801195200000,'attempt.queued','{"attempt":"commission-1023.1"}');
REPLACE INTO events VALUES (758,1801195200000,'attempt.started','{"attempt":"commission-1023.1"}');
REPLACE INTO events VALUES (759,1801195200000,'push.delayed','{"commission":"commission-1020","cause":"The rate limit of github.localhost is reached. Try again later"}');
REPLACE INTO events VALUES (760,1801195200000,'attempt.finished','{"attempt":"commission-1023.1"}');
REPLACE INTO events VALUES (761,1801195200000,'attempt.judged','{"attempt":"commission-1023.1","verdict":"passed"}');
REPLACE INTO events VALUES (762,1801195200000,'push.delayed','{"commission":"commission-1021","cause":"The rate limit of github.localhost is reached. Try again later"}');
REPLACE INTO events VALUES (763,1801195200000,'push.intended','{"commission":"commission-1023","by":"publish"}');
REPLACE INTO events VALUES (764,1801195200000,'push.delayed','{"commission":"commission-1023","cause":"The rate limit of github.localhost is reached. Try again later"}');
REPLACE INTO events VALUES (765,1801195200000,'lease.released','{"generation":1021}');
REPLACE INTO events VALUES (766,1801195200000,'seat.measured','{"seat":"shared","percent":12,"overage":false}');
REPLACE INTO events VALUES (767,1801195200000,'errand.asked','{"errand":"errand-1","kind":"tick"}');
REPLACE INTO generations VALUES (1,'scripted-a','scripted-large','night',NULL,1798520591181);
REPLACE INTO generations VALUES (2,'scripted-b','scripted-large','the seat scripted-a had reached 85%','Generation 1 hands the lease from the seat scripted-a to the seat scripted-b. The seat scripted-a had reached 85%.

The seat scripted-b has 95 points left and resets at 2026-12-29 10:03. No other is fit.

In flight: none.

Open work:
- commission-6 (queued): Write the upgrade guide

Waiting for the author:
- card-2: Merge “Stop losing a cent on some prices”?
- card-1: Merge “Bring the currency table up to date”?

Rulings in force: none.',1798520592908);
REPLACE INTO generations VALUES (3,'scripted-b',NULL,'job run',NULL,1798520613343);
REPLACE INTO generations VALUES (4,'scripted-b',NULL,'report issue',NULL,1798520614603);
REPLACE INTO generations VALUES (5,'scripted-b',NULL,'notices',NULL,1798520615303);
REPLACE INTO generations VALUES (6,'scripted-b',NULL,'night',NULL,1798520616139);
REPLACE INTO generations VALUES (7,NULL,NULL,'the seat scripted-b could not go on: it could not be reached (ECONNREFUSED)','Generation 6 hands the lease from the seat scripted-b to a caretaker. The seat scripted-b could not go on: it could not be reached (ECONNREFUSED).

The seat scripted-a is not fit: it could not be reached (ECONNREFUSED).

In flight: none.

Open work:
- commission-17 (queued): Renew the signing certificate

Waiting for the author:
- card-10: The seat scripted-b cannot be used. Try it again?
- card-11: The seat scripted-a cannot be used. Try it again?
- card-8: Merge “Stop losing a cent on some prices”?
- card-9: Merge “Bring the currency table up to date”?
- card-4: Close this item that looks finished?
- card-6: Park these three items that have been quiet for two weeks or more?
- card-7: Park these two low-priority items?

Rulings in force:
- ruling-1 (stated by the author): Prices are whole cents',1798520621584);
REPLACE INTO generations VALUES (8,NULL,NULL,'report issue',NULL,1798520627737);
REPLACE INTO generations VALUES (9,NULL,NULL,'notices',NULL,1798520628211);
REPLACE INTO generations VALUES (10,NULL,NULL,'merge',NULL,1798520644957);
REPLACE INTO generations VALUES (11,NULL,NULL,'tick',NULL,1800360000000);
REPLACE INTO generations VALUES (1012,'shared',NULL,'tick',NULL,1800496800000);
REPLACE INTO generations VALUES (1013,'shared',NULL,'push',NULL,1800496800000);
REPLACE INTO generations VALUES (1014,'shared',NULL,'tick',NULL,1800500400000);
REPLACE INTO generations VALUES (1015,'shared',NULL,'tick',NULL,1800500400000);
REPLACE INTO generations VALUES (1016,'shared','big-5','night',NULL,1800500400000);
REPLACE INTO generations VALUES (1017,'shared',NULL,'night',NULL,1801191600000);
REPLACE INTO generations VALUES (1018,'shared',NULL,'tick',NULL,1832731200000);
REPLACE INTO generations VALUES (1019,'shared',NULL,'tick',NULL,1801195200000);
REPLACE INTO generations VALUES (1020,NULL,NULL,'the seat shared could not go on: it has used 97% of its daily budget','Generation 1019 hands the lease from the seat shared to a caretaker. The seat shared could not go on: it has used 97% of its daily budget.

There is no other seat.

In flight: none.

Open work: none.

Waiting for the author:
- card-10: The seat scripted-b cannot be used. Try it again?
- card-11: The seat scripted-a cannot be used. Try it again?
- card-4: Close this item that looks finished?
- card-6: Park these three items that have been quiet for two weeks or more?
- card-7: Park these two low-priority items?
- card-1017: Try “Renew the signing certificate” again?
- card-1014: The pull request for “Raise a” has a comment. Revise it?
- card-1015: Merge “Add b”?
- card-1016: Merge “Add b another way”?
- card-1019: Will you see to these three checks that Steward cannot rely on?
- card-1018: Will you see to these four changes that did not hold?
- card-1020: Will you see to this sign of a job that is not doing its work well?
- card-1021: Park these three items that are no longer in the tracker?

Rulings in force:
- ruling-1 (stated by the author): Prices are whole cents
- ruling-1009 (stated by the author): This allows network for the job export',1801195200000);
REPLACE INTO generations VALUES (1021,NULL,NULL,'tick',NULL,1801195200000);
REPLACE INTO lease VALUES (1,1021,'f3f323ae-a494-433a-81cf-ec238b16d07c','{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}','tick',1021,NULL);
REPLACE INTO handoffs VALUES (1,'transferred','band','scripted-a','the seat scripted-a had reached 85%',NULL,1798522392894,'[]','scripted-b','The seat scripted-b has 95 points left and resets at 2026-12-29 10:03. No other is fit.','Generation 1 hands the lease from the seat scripted-a to the seat scripted-b. The seat scripted-a had reached 85%.

The seat scripted-b has 95 points left and resets at 2026-12-29 10:03. No other is fit.

In flight: none.

Open work:
- commission-6 (queued): Write the upgrade guide

Waiting for the author:
- card-2: Merge “Stop losing a cent on some prices”?
- card-1: Merge “Bring the currency table up to date”?

Rulings in force: none.','scripted-large');
REPLACE INTO handoffs VALUES (2,'transferred','unfit','scripted-b','the seat scripted-b could not go on: it could not be reached (ECONNREFUSED)',NULL,1798520619060,'[]',NULL,'The seat scripted-a is not fit: it could not be reached (ECONNREFUSED).','Generation 6 hands the lease from the seat scripted-b to a caretaker. The seat scripted-b could not go on: it could not be reached (ECONNREFUSED).

The seat scripted-a is not fit: it could not be reached (ECONNREFUSED).

In flight: none.

Open work:
- commission-17 (queued): Renew the signing certificate

Waiting for the author:
- card-10: The seat scripted-b cannot be used. Try it again?
- card-11: The seat scripted-a cannot be used. Try it again?
- card-8: Merge “Stop losing a cent on some prices”?
- card-9: Merge “Bring the currency table up to date”?
- card-4: Close this item that looks finished?
- card-6: Park these three items that have been quiet for two weeks or more?
- card-7: Park these two low-priority items?

Rulings in force:
- ruling-1 (stated by the author): Prices are whole cents',NULL);
REPLACE INTO handoffs VALUES (1003,'transferred','unfit','shared','the seat shared could not go on: it has used 97% of its daily budget',NULL,1801195200000,'[]',NULL,'There is no other seat.','Generation 1019 hands the lease from the seat shared to a caretaker. The seat shared could not go on: it has used 97% of its daily budget.

There is no other seat.

In flight: none.

Open work: none.

Waiting for the author:
- card-10: The seat scripted-b cannot be used. Try it again?
- card-11: The seat scripted-a cannot be used. Try it again?
- card-4: Close this item that looks finished?
- card-6: Park these three items that have been quiet for two weeks or more?
- card-7: Park these two low-priority items?
- card-1017: Try “Renew the signing certificate” again?
- card-1014: The pull request for “Raise a” has a comment. Revise it?
- card-1015: Merge “Add b”?
- card-1016: Merge “Add b another way”?
- card-1019: Will you see to these three checks that Steward cannot rely on?
- card-1018: Will you see to these four changes that did not hold?
- card-1020: Will you see to this sign of a job that is not doing its work well?
- card-1021: Park these three items that are no longer in the tracker?

Rulings in force:
- ruling-1 (stated by the author): Prices are whole cents
- ruling-1009 (stated by the author): This allows network for the job export',NULL);
REPLACE INTO charges VALUES (1,'earlier-scripted-a','scripted-a','scripted-large',849500,NULL,'measured',1798520591177,1798520591176,NULL);
REPLACE INTO charges VALUES (2,'proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01','scripted-a','scripted-large',51,NULL,'measured',1798520591504,1798520591176,'{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}');
REPLACE INTO charges VALUES (3,'commission-5.1','scripted-a','scripted-large',1892,NULL,'measured',1798520592887,1798520591176,NULL);
REPLACE INTO charges VALUES (4,'proof-6f09c58e-5341-40a2-b27e-e73c8316b64c','scripted-b','scripted-large',51,NULL,'measured',1798520592907,1798520592900,'{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}');
REPLACE INTO charges VALUES (5,'commission-6.1','scripted-b','scripted-large',1882,NULL,'measured',1798520593042,1798520592900,NULL);
REPLACE INTO charges VALUES (6,'commission-6.2','scripted-b','scripted-large',1885,NULL,'measured',1798520593192,1798520592900,NULL);
REPLACE INTO charges VALUES (7,'proof-164a75e1-a650-48c8-b698-a44d28978b45','scripted-b','scripted-large',0,NULL,'measured',1798520619056,NULL,'{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}');
REPLACE INTO charges VALUES (8,'proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b','scripted-a','scripted-large',0,NULL,'measured',1798520621580,NULL,'{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}');
REPLACE INTO charges VALUES (9,'proof-85b330b9-b298-4849-a0aa-9c40ea15de85','shared','big-5',110,NULL,'measured',1800500400000,1800496800000,'{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}');
REPLACE INTO charges VALUES (10,'commission-17.1','shared','big-5',110,NULL,'measured',1800500400000,1800496800000,NULL);
REPLACE INTO charges VALUES (11,'commission-17.2','shared','big-5',110,NULL,'measured',1800500400000,1800496800000,NULL);
REPLACE INTO charges VALUES (12,'commission-1022.1','shared','big-5',110,NULL,'measured',1800500400000,1800496800000,NULL);
REPLACE INTO charges VALUES (13,'classify-48e94b9f-23e1-427a-9736-36283f950908','shared','big-5',110,NULL,'measured',1800500400000,1800496800000,'{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}');
REPLACE INTO figures VALUES ('shared','[{"spanMs":18000000,"family":null,"percent":12,"resetsAt":1801198800000,"overage":false}]',0);
REPLACE INTO rests VALUES ('scripted-b','fault','it could not be reached (ECONNREFUSED)',1798524219057,'d6127aa76deb7863a26839ef54ce8052577571f36ef964348a42b4b4d77bbd9a');
REPLACE INTO rests VALUES ('scripted-a','fault','it could not be reached (ECONNREFUSED)',1798524221580,'84d4a2b84ea6dcf3f0ed9a636c70f0202b934259bace3cef6b696b6d6e721d72');
REPLACE INTO sources VALUES ('TODO.md','markdown','default',0,NULL,NULL,NULL,4,NULL);
REPLACE INTO sources VALUES ('tasks.csv','csv','import',0,NULL,NULL,NULL,2,'{"states":{"parked":["Someday"]}}');
REPLACE INTO items VALUES (1,NULL,'Add up the lines of an invoice','','done',NULL,'[]',NULL,0,0,0,1794978190000,'blame',1798520591143,'TODO.md','done','06c9c78c8c811c94f9f14bb049cb33a81a4180fd5c4fbabc6ef1fc71ed96f343','TODO.md',3,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (2,NULL,'Export invoices as PDF','','open',NULL,'[]',NULL,0,0,0,1794978190000,'blame',1798520591144,'TODO.md','open','612f18ce2e3359eae4608639f5c829e3125dde82990fcb993c957b2ed045e9d0','TODO.md',4,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (3,'TAL-7','TAL-7: Accept a percentage discount','','open',NULL,'[]',NULL,0,0,0,1794978190000,'blame',1798520591144,'TODO.md','open','d58330ea3b196738469d6d449d08963f2ff0bc3b2fd83ef5db7c272cf611cb9e','TODO.md',5,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (4,NULL,'Send a reminder when an invoice is overdue','','open',NULL,'[]',NULL,0,0,0,1794978190000,'blame',1798520591144,'TODO.md','open','58b2851975f8c183d5f7e8eaf8fc40b62040b61415cff7974fb4c0e154a2d0a9','TODO.md',6,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (5,NULL,'Try a darker colour for the invoice header','','open',3,'[]',NULL,0,0,0,1794978190000,'blame',1798520591144,'TODO.md','open','9e8683afc5169cd2b637cf861be65720690adec3428ebdc4583a33d9aa4228e0','TODO.md',7,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (6,NULL,'Import customers from a spreadsheet','','open',NULL,'[]',NULL,0,0,0,1796274190000,'blame',1798520591144,'TODO.md','open','6f199e06cd55a54224c4012dfc22d2d77a3d5491ebcabcbe302d309deb66ed2b','TODO.md',8,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (7,NULL,'Translate the invoice into French','','open',3,'[]',NULL,0,0,0,1796274190000,'blame',1798520591144,'TODO.md','open','d72618a04eff45811dc1821f61ed45dbfb2d074fbcf782dfb039059b09da9bdc','TODO.md',9,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (8,NULL,'Decide whether prices are shown with tax or without','','parked',NULL,'[]',NULL,0,0,0,1797742990000,'blame',1798520591144,'TODO.md','open','a867c13b3eb1a7d9d9925bb1910867ea40d0435e48a28caf2460230d0fb28812','TODO.md',10,1800500400000,1798520612183,'ruling','[]','{}');
REPLACE INTO items VALUES (9,NULL,'Renew the signing certificate','','open',1,'[]',NULL,0,0,0,1797742990000,'blame',1798520591144,'TODO.md','open','ec97fd892707298450c8ac6d9b612ec72eb6bb30a00c6a6ac267ad8c8cc457a7','TODO.md',11,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (10,NULL,'Bring the currency table up to date','','open',NULL,'[]',NULL,0,0,0,1798088590000,'blame',1798520591144,'TODO.md','open','4958a43920c0976670a58d9d1c3b1a9278a4696a5859bc2b97667232060bed80','TODO.md',12,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (11,NULL,'Simplify the sum of an invoice','','open',NULL,'[]',NULL,0,0,0,1798088590000,'blame',1798520591144,'TODO.md','open','81f96df7931d2c17359134b054123773caf8a27406d91b86730f5d18bd942a43','TODO.md',13,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (12,NULL,'Stop losing a cent on some prices','','done',1,'[]',NULL,0,0,0,1798434190000,'blame',1798520591144,'TODO.md','open','caa60cf7b35fc4e7f120775264d1309ef9ab6b2750bbad24ada6a36d4d64e6b7','TODO.md',14,1800500400000,1798520645063,'merge','[]','{}');
REPLACE INTO items VALUES (13,NULL,'Write the upgrade guide','','open',NULL,'[]',NULL,0,0,0,1798434190000,'blame',1798520591144,'TODO.md','open','f94fe3a05ac1003e2a15eea94f6d3d542ee402104675fdffdd7d6f6fa35e5492','TODO.md',15,1800500400000,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (14,NULL,'Draft the release notes','','done',NULL,'[]',NULL,0,0,0,1798520591175,'author',1798520591175,NULL,NULL,NULL,NULL,NULL,NULL,1798520592625,'gate','[]','{}');
REPLACE INTO items VALUES (15,NULL,'Explain discounts to customers','','done',NULL,'[]',NULL,0,0,0,1798520591178,'author',1798520591178,NULL,NULL,NULL,NULL,NULL,NULL,1798520592893,'gate','[]','{}');
REPLACE INTO items VALUES (16,NULL,'Trial: speed','','done',NULL,'[]',NULL,0,0,0,1798520610687,'author',1798520610687,NULL,NULL,NULL,NULL,NULL,NULL,1798520621633,'gate','[]','{}');
REPLACE INTO items VALUES (17,NULL,'Round halves up','','open',NULL,'[]',NULL,0,0,0,1800360000000,'author',1800360000000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1018,NULL,'Renew the domain','','parked',NULL,'[]',NULL,0,0,0,1780272000000,'content',1800496800000,'tasks.csv','parked','e89d1b99f116e66f2c0fd3ea184e86a0d4acd99c1d3527519ecf00460403d593','tasks.csv',2,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1019,NULL,'File the receipts','','open',NULL,'[]',NULL,0,0,0,1780272000000,'content',1800496800000,'tasks.csv','open','7ec5040bcc183d757eb2af0b8118824ed727fe5faaf61f7f6bccb97ad2bf22bd','tasks.csv',3,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1020,NULL,'Raise a','','open',NULL,'[]',NULL,0,0,0,1800496800000,'author',1800496800000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1021,NULL,'Add b','','open',NULL,'[]',NULL,0,0,0,1800500400000,'author',1800500400000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1022,NULL,'Add b another way','','open',NULL,'[]',NULL,0,0,0,1800500400000,'author',1800500400000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','{}');
REPLACE INTO items VALUES (1023,NULL,'Some work','','done',NULL,'[]',NULL,0,0,0,1800500400000,'author',1800500400000,NULL,NULL,NULL,NULL,NULL,NULL,1800500400000,'gate','[]','{}');
REPLACE INTO items VALUES (1024,NULL,'Add d','','open',NULL,'[]',NULL,0,0,0,1801195200000,'author',1801195200000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','{}');
REPLACE INTO signals VALUES (1,'item-3','commit',1796878990000,'42282ab Fixes TAL-7 (in: Describe discounts in the README)',1);
REPLACE INTO signals VALUES (2,'item-10','verdict',1798520592266,'commission-2: passed',0);
REPLACE INTO signals VALUES (3,'item-12','verdict',1798520592414,'commission-1: passed',0);
REPLACE INTO signals VALUES (4,'item-14','verdict',1798520592625,'commission-4: passed',0);
REPLACE INTO signals VALUES (5,'item-11','verdict',1798520592877,'commission-3: failed',0);
REPLACE INTO signals VALUES (6,'item-15','verdict',1798520592893,'commission-5: passed',0);
REPLACE INTO signals VALUES (7,'item-13','verdict',1798520593194,'commission-6: passed',0);
REPLACE INTO signals VALUES (8,'item-8','answer',1798520612181,'Answered card-3: park',0);
REPLACE INTO signals VALUES (9,'item-9','answer',1798520612506,'Answered card-5: tonight',0);
REPLACE INTO signals VALUES (10,'item-1','note',1798520614190,'Asked the accountant about VAT',0);
REPLACE INTO signals VALUES (11,'item-16','verdict',1798520616799,'commission-7: passed',0);
REPLACE INTO signals VALUES (12,'item-16','verdict',1798520616834,'commission-8: passed',0);
REPLACE INTO signals VALUES (13,'item-16','verdict',1798520617035,'commission-9: passed',0);
REPLACE INTO signals VALUES (14,'item-16','verdict',1798520617077,'commission-10: passed',0);
REPLACE INTO signals VALUES (15,'item-16','verdict',1798520617272,'commission-11: passed',0);
REPLACE INTO signals VALUES (16,'item-16','verdict',1798520617305,'commission-12: passed',0);
REPLACE INTO signals VALUES (17,'item-16','verdict',1798520617504,'commission-13: passed',0);
REPLACE INTO signals VALUES (18,'item-16','verdict',1798520617542,'commission-14: passed',0);
REPLACE INTO signals VALUES (19,'item-16','verdict',1798520617758,'commission-15: passed',0);
REPLACE INTO signals VALUES (20,'item-16','verdict',1798520617778,'commission-16: passed',0);
REPLACE INTO signals VALUES (21,'item-10','answer',1798520644570,'Answered card-9: publish',0);
REPLACE INTO signals VALUES (22,'item-12','answer',1798520644952,'Answered card-8: merge',0);
REPLACE INTO signals VALUES (23,'item-12','verdict',1798520645062,'commission-1: merged',0);
REPLACE INTO signals VALUES (24,'item-17','verdict',1800360000000,'commission-18: passed',0);
REPLACE INTO signals VALUES (25,'item-1020','verdict',1800496800000,'commission-1019: passed',0);
REPLACE INTO signals VALUES (26,'item-1020','answer',1800496800000,'Answered card-1013: publish',0);
REPLACE INTO signals VALUES (27,'item-1021','verdict',1800500400000,'commission-1020: passed',0);
REPLACE INTO signals VALUES (28,'item-1022','verdict',1800500400000,'commission-1021: passed',0);
REPLACE INTO signals VALUES (29,'item-9','verdict',1800500400000,'commission-17: failed',0);
REPLACE INTO signals VALUES (30,'item-1023','verdict',1800500400000,'commission-1022: passed',0);
REPLACE INTO signals VALUES (31,'item-1024','verdict',1801195200000,'commission-1023: passed',0);
REPLACE INTO commits VALUES (1,'081da2587cc53006d5b6f6f7ab0439e45c307a8d',1798434190000,'Add a failing test for the missing cent');
REPLACE INTO commits VALUES (2,'4119aef022f06270c84217ea8247137d845898e3',1798088590000,'Add the yen and the dinar to the currency data');
REPLACE INTO commits VALUES (3,'a53645a3466975b0d6e0511b4219e23ea7f62936',1797742990000,'Plan the spring release');
REPLACE INTO commits VALUES (4,'42282abf71d97747093c22e7d5714837501542ca',1796878990000,'Describe discounts in the README

Fixes TAL-7');
REPLACE INTO commits VALUES (5,'7ccdd6958066c50ed3e590dd898fe4ad827ddf75',1796274190000,'Generate the currency table from data');
REPLACE INTO commits VALUES (6,'b3d5b8fe59f8b47cdce78c52c988798ff46937ba',1794978190000,'Start the invoicing library');
REPLACE INTO commits VALUES (7,'e6cf321a5d234013b7438628ad95f8f96a339444',1798774091000,'Add c');
REPLACE INTO commits VALUES (8,'1ca77c16c5740f19fc1f282f69ce1165436a30dc',1798774050000,'Begin');
REPLACE INTO history_cursor VALUES (1,'["e6cf321a5d234013b7438628ad95f8f96a339444"]',1023);
REPLACE INTO commissions VALUES (1,'item-12','Stop losing a cent on some prices','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/replace.js src/money.js Math.floor Math.round","checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":60000}','merged',0,0,'[]',0,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591173);
REPLACE INTO commissions VALUES (2,'item-10','Bring the currency table up to date','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/currencies.js","checks":[{"name":"totals","run":"node test/totals.js"}],"evidence":["src/currencies.js"],"requires":[],"effects":[],"timeoutMs":60000}','passed',0,0,'[]',0,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591174);
REPLACE INTO commissions VALUES (3,'item-11','Simplify the sum of an invoice','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/replace.js src/money.js '' - Math.round(sum * discount)'' '''' && echo ''Done. All tests pass.''","checks":[{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":60000}','failed',0,0,'[]',0,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591174);
REPLACE INTO commissions VALUES (4,'item-14','Draft the release notes','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"document","run":"echo ''Release notes'' && git log --format=''- %s''","checks":[],"evidence":[],"requires":["currency"],"effects":[],"timeoutMs":60000}','passed',0,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591175);
REPLACE INTO commissions VALUES (5,'item-15','Explain discounts to customers','{"kind":"document","run":null,"brief":"Say in a sentence how a discount is applied.","seat":null,"model":null,"cap":300000,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000}','passed',0,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591179);
REPLACE INTO commissions VALUES (6,'item-13','Write the upgrade guide','{"kind":"document","run":null,"brief":"Say what to check after upgrading.","seat":null,"model":null,"cap":300000,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000}','passed',0,0,'["commission-5"]',0,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520591179);
REPLACE INTO commissions VALUES (7,'item-16','speed: one #1, arm a','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610689);
REPLACE INTO commissions VALUES (8,'item-16','speed: one #1, arm b','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610689);
REPLACE INTO commissions VALUES (9,'item-16','speed: one #2, arm b','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610689);
REPLACE INTO commissions VALUES (10,'item-16','speed: one #2, arm a','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (11,'item-16','speed: one #3, arm a','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (12,'item-16','speed: one #3, arm b','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (13,'item-16','speed: one #4, arm b','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (14,'item-16','speed: one #4, arm a','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (15,'item-16','speed: one #5, arm a','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (16,'item-16','speed: one #5, arm b','{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"}','passed',0,0,'[]',0,'trial',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520610690);
REPLACE INTO commissions VALUES (17,'item-9','Renew the signing certificate','{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":300000,"checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000}','failed',0,0,'[]',0,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1798520612508);
REPLACE INTO commissions VALUES (18,'item-17','Round halves up','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"sed -i s/floor/ceil/ lib.js; echo \"\ntest(''odd'', () => assert.equal(half(3), 2));\" >> test/lib.test.js","checks":[{"name":"node --test --test-reporter=dot >/dev/null","run":"node --test --test-reporter=dot >/dev/null"}]}','passed',1,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1800360000000);
REPLACE INTO commissions VALUES (1019,'item-1020','Raise a','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 2 > a","checks":[{"name":"true","run":"true"}]}','passed',1,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1800496800000);
REPLACE INTO commissions VALUES (1020,'item-1021','Add b','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 3 > b","checks":[{"name":"true","run":"true"}]}','passed',1,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1800500400000);
REPLACE INTO commissions VALUES (1021,'item-1022','Add b another way','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 4 > b","checks":[{"name":"true","run":"true"}]}','passed',1,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1800500400000);
REPLACE INTO commissions VALUES (1022,'item-1023','Some work','{"brief":"Write a note","seat":null,"model":null,"cap":100000,"kind":"document","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":null,"checks":[]}','passed',0,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1800500400000);
REPLACE INTO commissions VALUES (1023,'item-1024','Add d','{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 5 > d","checks":[{"name":"true","run":"true"}]}','passed',1,0,'[]',1,'author',NULL,'{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}',1801195200000);
REPLACE INTO jobs VALUES ('export','30 2 * * *',1801191600000,0,0);
REPLACE INTO slots VALUES (1,'export',1798520613341,'manual',0,'passed',NULL,0);
REPLACE INTO slots VALUES (2,'export',1798597800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (3,'export',1798684200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (4,'export',1798770600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (5,'export',1798857000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (6,'export',1798943400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (7,'export',1799029800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (8,'export',1799116200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (9,'export',1799202600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (10,'export',1799289000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (11,'export',1799375400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (12,'export',1799461800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (13,'export',1799548200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (14,'export',1799634600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (15,'export',1799721000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (16,'export',1799807400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (17,'export',1799893800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (18,'export',1799980200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (19,'export',1800066600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (20,'export',1800153000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (21,'export',1800239400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (22,'export',1800325800000,'schedule',1,'passed',NULL,0);
REPLACE INTO slots VALUES (1023,'export',1800498600000,'schedule',1,'passed',NULL,0);
REPLACE INTO slots VALUES (1024,'export',1800585000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1025,'export',1800671400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1026,'export',1800757800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1027,'export',1800844200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1028,'export',1800930600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1029,'export',1801017000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1030,'export',1801103400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1031,'export',1801189800000,'schedule',1,'passed',NULL,0);
REPLACE INTO slots VALUES (1032,'export',1801276200000,'schedule',1,'missed','Steward was not running, or the machine was asleep. This stands for every slot until 2027-10-22T02:30:00.000Z',0);
REPLACE INTO slots VALUES (1033,'export',1824172200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1034,'export',1824258600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1035,'export',1824345000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1036,'export',1824431400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1037,'export',1824517800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1038,'export',1824604200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1039,'export',1824690600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1040,'export',1824777000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1041,'export',1824863400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1042,'export',1824949800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1043,'export',1825036200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1044,'export',1825122600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1045,'export',1825209000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1046,'export',1825295400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1047,'export',1825381800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1048,'export',1825468200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1049,'export',1825554600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1050,'export',1825641000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1051,'export',1825727400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1052,'export',1825813800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1053,'export',1825900200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1054,'export',1825986600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1055,'export',1826073000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1056,'export',1826159400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1057,'export',1826245800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1058,'export',1826332200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1059,'export',1826418600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1060,'export',1826505000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1061,'export',1826591400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1062,'export',1826677800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1063,'export',1826764200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1064,'export',1826850600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1065,'export',1826937000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1066,'export',1827023400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1067,'export',1827109800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1068,'export',1827196200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1069,'export',1827282600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1070,'export',1827369000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1071,'export',1827455400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1072,'export',1827541800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1073,'export',1827628200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1074,'export',1827714600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1075,'export',1827801000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1076,'export',1827887400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1077,'export',1827973800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1078,'export',1828060200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1079,'export',1828146600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1080,'export',1828233000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1081,'export',1828319400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1082,'export',1828405800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1083,'export',1828492200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1084,'export',1828578600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1085,'export',1828665000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1086,'export',1828751400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1087,'export',1828837800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1088,'export',1828924200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1089,'export',1829010600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1090,'export',1829097000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1091,'export',1829183400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1092,'export',1829269800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1093,'export',1829356200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1094,'export',1829442600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1095,'export',1829529000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1096,'export',1829615400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1097,'export',1829701800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1098,'export',1829788200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1099,'export',1829874600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1100,'export',1829961000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1101,'export',1830047400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1102,'export',1830133800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1103,'export',1830220200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1104,'export',1830306600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1105,'export',1830393000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1106,'export',1830479400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1107,'export',1830565800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1108,'export',1830652200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1109,'export',1830738600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1110,'export',1830825000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1111,'export',1830911400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1112,'export',1830997800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1113,'export',1831084200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1114,'export',1831170600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1115,'export',1831257000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1116,'export',1831343400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1117,'export',1831429800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1118,'export',1831516200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1119,'export',1831602600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1120,'export',1831689000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1121,'export',1831775400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1122,'export',1831861800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1123,'export',1831948200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1124,'export',1832034600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1125,'export',1832121000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1126,'export',1832207400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1127,'export',1832293800000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1128,'export',1832380200000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1129,'export',1832466600000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1130,'export',1832553000000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1131,'export',1832639400000,'schedule',1,'missed','Steward was not running, or the machine was asleep',0);
REPLACE INTO slots VALUES (1132,'export',1832725800000,'schedule',1,'passed',NULL,0);
REPLACE INTO attempts VALUES ('commission-1.1','commission-1',NULL,1,'judged',1,'{"for":"commission","attempt":"commission-1.1","commission":"commission-1","item":"item-12","title":"Stop losing a cent on some prices","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/replace.js src/money.js Math.floor Math.round","checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":60000},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520591550}','{"id":"61818f72-8392-4cd3-ad32-2ce775f4cc8f","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520591570,1798520592356,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"node tools/replace.js src/money.js Math.floor Math.round","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":68,"hint":null},{"type":"scan","found":[]},{"type":"check","name":"rounding","on":"candidate","tree":"59b9f967d51ae060d453a41a9a51456e0080848a","run":"node test/rounding.js","ending":{"kind":"exited","code":0},"stdout":"ok      a whole amount\nok      19.99 keeps its last cent\n","stderr":"","ms":71,"hint":null},{"type":"check","name":"totals","on":"candidate","tree":"59b9f967d51ae060d453a41a9a51456e0080848a","run":"node test/totals.js","ending":{"kind":"exited","code":0},"stdout":"ok      lines add up\nok      a discount comes off the total\n","stderr":"","ms":79,"hint":null},{"type":"check","name":"rounding","on":"base","tree":"02e4c355773e1873c197606f55af4ca45531160e","run":"node test/rounding.js","ending":{"kind":"exited","code":1},"stdout":"ok      a whole amount\nFAILED  19.99 keeps its last cent: expected 1999, got 1998\n","stderr":"","ms":73,"hint":null},{"type":"check","name":"totals","on":"base","tree":"02e4c355773e1873c197606f55af4ca45531160e","run":"node test/totals.js","ending":{"kind":"exited","code":0},"stdout":"ok      lines add up\nok      a discount comes off the total\n","stderr":"","ms":116,"hint":null}],"changes":{"files":[{"path":"src/money.js","how":"modified"}],"substantive":true,"candidate":{"commit":"339bdf1c5bbf39503ac1e9903f20401b89375139","tree":"59b9f967d51ae060d453a41a9a51456e0080848a","insertions":1,"deletions":1}}}','steward/1-stop-losing-a-cent-on-some-prices');
REPLACE INTO attempts VALUES ('commission-2.1','commission-2',NULL,1,'judged',1,'{"for":"commission","attempt":"commission-2.1","commission":"commission-2","item":"item-10","title":"Bring the currency table up to date","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/currencies.js","checks":[{"name":"totals","run":"node test/totals.js"}],"evidence":["src/currencies.js"],"requires":[],"effects":[],"timeoutMs":60000},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520591553}','{"id":"1d6668e7-4c7c-4de3-b636-440fcac9514f","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520591602,1798520592195,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"node tools/currencies.js","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":67,"hint":null},{"type":"evidence","path":"src/currencies.js","found":"written","sha256":"402d23f43c0f8486518857dff16709db052791617978ffc3b0fcb5d217374e29"},{"type":"scan","found":[]},{"type":"check","name":"totals","on":"candidate","tree":"8c65554609f02631e02828089ae8b8b8d942b17b","run":"node test/totals.js","ending":{"kind":"exited","code":0},"stdout":"ok      lines add up\nok      a discount comes off the total\n","stderr":"","ms":74,"hint":null},{"type":"check","name":"totals","on":"base","tree":"02e4c355773e1873c197606f55af4ca45531160e","run":"node test/totals.js","ending":{"kind":"exited","code":0},"stdout":"ok      lines add up\nok      a discount comes off the total\n","stderr":"","ms":78,"hint":null}],"changes":{"files":[{"path":"src/currencies.js","how":"modified"}],"substantive":true,"candidate":{"commit":"b4865281f71c94ae20b6365bb689e6e97f364fb4","tree":"8c65554609f02631e02828089ae8b8b8d942b17b","insertions":2,"deletions":0}}}',NULL);
REPLACE INTO attempts VALUES ('commission-3.1','commission-3',NULL,1,'judged',1,'{"for":"commission","attempt":"commission-3.1","commission":"commission-3","item":"item-11","title":"Simplify the sum of an invoice","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","run":"node tools/replace.js src/money.js '' - Math.round(sum * discount)'' '''' && echo ''Done. All tests pass.''","checks":[{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":60000},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520592302}','{"id":"b2868025-5f6d-4235-a4f9-509963cbc503","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520592321,1798520592823,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"node tools/replace.js src/money.js '' - Math.round(sum * discount)'' '''' && echo ''Done. All tests pass.''","ending":{"kind":"exited","code":0},"stdout":"Done. All tests pass.\n","stderr":"","ms":72,"hint":null},{"type":"scan","found":[]},{"type":"check","name":"totals","on":"candidate","tree":"ac6f51a64d54dcc722170276022f2fa02234d2c0","run":"node test/totals.js","ending":{"kind":"exited","code":1},"stdout":"ok      lines add up\nFAILED  a discount comes off the total: expected 2700, got 3000\n","stderr":"","ms":86,"hint":null},{"type":"check","name":"totals","on":"base","tree":"02e4c355773e1873c197606f55af4ca45531160e","run":"node test/totals.js","ending":{"kind":"exited","code":0},"stdout":"ok      lines add up\nok      a discount comes off the total\n","stderr":"","ms":75,"hint":null}],"changes":{"files":[{"path":"src/money.js","how":"modified"}],"substantive":true,"candidate":{"commit":"51d0fbd901ec0f12a975d275efd92fa877e66b0a","tree":"ac6f51a64d54dcc722170276022f2fa02234d2c0","insertions":1,"deletions":1}}}','steward/3-simplify-the-sum-of-an-invoice');
REPLACE INTO attempts VALUES ('commission-4.1','commission-4',NULL,1,'judged',1,'{"for":"commission","attempt":"commission-4.1","commission":"commission-4","item":"item-14","title":"Draft the release notes","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"document","run":"echo ''Release notes'' && git log --format=''- %s''","checks":[],"evidence":[],"requires":["currency"],"effects":[],"timeoutMs":60000},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520592443}','{"id":"2db73924-2921-4ce2-9917-a776449ad31d","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520592456,1798520592622,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"echo ''Release notes'' && git log --format=''- %s''","ending":{"kind":"exited","code":0},"stdout":"Release notes\n- Add a failing test for the missing cent\n- Add the yen and the dinar to the currency data\n- Plan the spring release\n- Describe discounts in the README\n- Generate the currency table from data\n- Start the invoicing library\n","stderr":"","ms":26,"hint":null},{"type":"scan","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-5.1','commission-5',NULL,1,'judged',1,'{"for":"commission","attempt":"commission-5.1","commission":"commission-5","item":"item-15","title":"Explain discounts to customers","terms":{"kind":"document","run":null,"brief":"Say in a sentence how a discount is applied.","seat":null,"model":null,"cap":300000,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"assignment":{"material":[{"source":"item-15","text":"Explain discounts to customers"}],"events":[],"checkpoint":null,"failure":null,"answers":[],"clauses":[],"rulings":[],"rulingsWithheld":0,"chapters":[],"retrieved":[],"actor":{"kind":"document","job":null,"item":"item-15","commission":"commission-5"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"scripted-a","endpoint":{"api":"chat","baseUrl":"http://127.0.0.1:45567/scripted-a","keyEnv":null,"agent":null},"model":"scripted-large","unprovenOk":false,"price":null,"allowance":{"tokens":150449,"usd":null},"narrowed":true,"percent":84.9551,"actsAt":95,"stopAt":100,"window":128000,"isRerun":false},"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520592655}','{"id":"44009432-79fe-4f7e-a2bb-a7206b19cd4a","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520592665,1798520592887,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"call","served":["scripted-large"],"usage":{"input":1864,"output":28,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"chapter","id":"chapter-5.1.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.","paths":[],"checkpoint":null},{"type":"scan","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-6.1','commission-6',NULL,1,'judged',2,'{"for":"commission","attempt":"commission-6.1","commission":"commission-6","item":"item-13","title":"Write the upgrade guide","terms":{"kind":"document","run":null,"brief":"Say what to check after upgrading.","seat":null,"model":null,"cap":300000,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"assignment":{"material":[{"source":"item-13","text":"Write the upgrade guide"}],"events":[],"checkpoint":null,"failure":null,"answers":[],"clauses":[],"rulings":[],"rulingsWithheld":0,"chapters":[],"retrieved":[],"actor":{"kind":"document","job":null,"item":"item-13","commission":"commission-6"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"scripted-b","endpoint":{"api":"chat","baseUrl":"http://127.0.0.1:45567/scripted-b","keyEnv":null,"agent":null},"model":"scripted-large","unprovenOk":false,"price":null,"allowance":{"tokens":300000,"usd":null},"narrowed":false,"percent":0.0051,"actsAt":95,"stopAt":100,"window":128000,"isRerun":false},"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520592928}','{"id":"3d41727c-8342-4107-af08-ed373c5c0c21","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520592932,1798520593042,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"call","served":["scripted-small"],"usage":{"input":1860,"output":22,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"chapter","id":"chapter-6.1.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"There is nothing to check. This text comes from the demo’s script, and from no model.","paths":[],"checkpoint":null},{"type":"scan","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-6.2','commission-6',NULL,2,'judged',2,'{"for":"commission","attempt":"commission-6.2","commission":"commission-6","item":"item-13","title":"Write the upgrade guide","terms":{"kind":"document","run":null,"brief":"Say what to check after upgrading.","seat":null,"model":null,"cap":300000,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"assignment":{"material":[{"source":"item-13","text":"Write the upgrade guide"}],"events":[],"checkpoint":null,"failure":null,"answers":[],"clauses":[],"rulings":[],"rulingsWithheld":0,"chapters":[],"retrieved":[],"actor":{"kind":"document","job":null,"item":"item-13","commission":"commission-6"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"scripted-b","endpoint":{"api":"chat","baseUrl":"http://127.0.0.1:45567/scripted-b","keyEnv":null,"agent":null},"model":"scripted-large","unprovenOk":false,"price":null,"allowance":{"tokens":300000,"usd":null},"narrowed":false,"percent":0.1933,"actsAt":95,"stopAt":100,"window":128000,"isRerun":true},"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[],"at":1798520593066}','{"id":"f3f3ceba-a30b-4ab9-a442-0e550b00f7dd","process":{"machine":"host pid:[4026531836]","pid":18930,"startedAt":"275232"}}',NULL,1798520593071,1798520593191,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"call","served":["scripted-large"],"usage":{"input":1860,"output":25,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"chapter","id":"chapter-6.2.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.","paths":[],"checkpoint":null},{"type":"scan","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('slot-1.1',NULL,'slot-1',1,'judged',3,'{"for":"job","attempt":"slot-1.1","title":"export","job":"export","slot":"slot-1","dueAt":1798520613341,"sandbox":"auto","run":"true","gates":[],"reads":[],"writes":[],"env":[],"effects":[],"timeoutMs":1800000}','{"id":"409e20de-a07d-4679-94bb-6825f51eebe8","process":{"machine":"host pid:[4026531836]","pid":20058,"startedAt":"277476"}}',NULL,1798520613572,1798520613632,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":20,"hint":null}],"changes":null}',NULL);
REPLACE INTO attempts VALUES ('commission-7.1','commission-7',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-7.1","commission":"commission-7","item":"item-16","title":"speed: one #1, arm a","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520616554}','{"id":"34f0b2b3-7269-4182-8595-bd8f32c5ec37","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520616566,1798520616791,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 1","ending":{"kind":"exited","code":0},"stdout":"count 1\n","stderr":"","ms":26,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-8.1','commission-8',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-8.1","commission":"commission-8","item":"item-16","title":"speed: one #1, arm b","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520616556}','{"id":"b5994203-9323-4573-8e28-68b5c14bef80","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520616582,1798520616815,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 2","ending":{"kind":"exited","code":0},"stdout":"count 2\n","stderr":"","ms":24,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-9.1','commission-9',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-9.1","commission":"commission-9","item":"item-16","title":"speed: one #2, arm b","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520616828}','{"id":"efa22b33-ea54-4261-a5ce-7f02c6a61cba","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520616844,1798520617032,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 2","ending":{"kind":"exited","code":0},"stdout":"count 2\n","stderr":"","ms":30,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-10.1','commission-10',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-10.1","commission":"commission-10","item":"item-16","title":"speed: one #2, arm a","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520616867}','{"id":"cc970bf1-806d-4c15-9b23-d0e2e77285c4","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520616875,1798520617068,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 1","ending":{"kind":"exited","code":0},"stdout":"count 1\n","stderr":"","ms":30,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-11.1','commission-11',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-11.1","commission":"commission-11","item":"item-16","title":"speed: one #3, arm a","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617071}','{"id":"d79562ac-57da-4c0e-a691-e42072734ef5","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617088,1798520617269,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 1","ending":{"kind":"exited","code":0},"stdout":"count 1\n","stderr":"","ms":20,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-12.1','commission-12',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-12.1","commission":"commission-12","item":"item-16","title":"speed: one #3, arm b","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617120}','{"id":"7a28b1ad-5d97-43ae-b8ae-b54887374939","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617127,1798520617296,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 2","ending":{"kind":"exited","code":0},"stdout":"count 2\n","stderr":"","ms":26,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-13.1','commission-13',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-13.1","commission":"commission-13","item":"item-16","title":"speed: one #4, arm b","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617299}','{"id":"500a3c8e-ce1a-4331-b922-2f92ae833c74","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617315,1798520617501,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 2","ending":{"kind":"exited","code":0},"stdout":"count 2\n","stderr":"","ms":26,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-14.1','commission-14',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-14.1","commission":"commission-14","item":"item-16","title":"speed: one #4, arm a","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617338}','{"id":"3a33e75f-7150-480a-af6b-ba0b510dad4a","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617345,1798520617525,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 1","ending":{"kind":"exited","code":0},"stdout":"count 1\n","stderr":"","ms":22,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-15.1','commission-15',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-15.1","commission":"commission-15","item":"item-16","title":"speed: one #5, arm a","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 1"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617535}','{"id":"b6bb7e6f-d178-4930-984e-79f9c01c1ee6","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617551,1798520617755,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 1","ending":{"kind":"exited","code":0},"stdout":"count 1\n","stderr":"","ms":23,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-16.1','commission-16',NULL,1,'judged',6,'{"for":"commission","attempt":"commission-16.1","commission":"commission-16","item":"item-16","title":"speed: one #5, arm b","terms":{"checks":[],"requires":[],"effects":[],"kind":"document","evidence":[],"timeoutMs":1800000,"brief":null,"seat":null,"model":null,"cap":null,"run":"export STEWARD_TASK=Count.\necho count 2"},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""},"carried":null,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__}/**","**/*{.,_}{test,spec}.*","**/{test,check}{.,_,-}*","**/{package.json,Makefile,justfile,pyproject.toml,pytest.ini,tox.ini,conftest.py}","**/{jest,vitest}.config.*"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1798520617582}','{"id":"a08cdae5-eff0-464a-a6a1-d3e4d38c9643","process":{"machine":"host pid:[4026531836]","pid":20182,"startedAt":"277760"}}',NULL,1798520617589,1798520617775,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"export STEWARD_TASK=Count.\necho count 2","ending":{"kind":"exited","code":0},"stdout":"count 2\n","stderr":"","ms":22,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"substantive":false,"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('slot-22.1',NULL,'slot-22',1,'judged',11,'{"for":"job","attempt":"slot-22.1","title":"export","job":"export","slot":"slot-22","dueAt":1800325800000,"sandbox":"auto","run":"true","gates":[],"reads":[],"writes":[],"env":[],"effects":[],"timeoutMs":1800000}','{"id":"8ea6bf2e-dbfa-460e-b13a-f8d4af7023bd","process":{"machine":"host pid:[4026531836]","pid":9838,"startedAt":"297977"}}',NULL,1800360000000,1800360000000,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":null}',NULL);
REPLACE INTO attempts VALUES ('commission-18.1','commission-18',NULL,1,'judged',11,'{"for":"commission","attempt":"commission-18.1","commission":"commission-18","item":"item-17","title":"Round halves up","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"sed -i s/floor/ceil/ lib.js; echo \"\ntest(''odd'', () => assert.equal(half(3), 2));\" >> test/lib.test.js","checks":[{"name":"node --test --test-reporter=dot >/dev/null","run":"node --test --test-reporter=dot >/dev/null"}]},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"b0b4e172b5a190513ff0e3a78eb89137e58078bf","prefix":""},"carried":null,"blind":false,"keyEnvs":[],"sandbox":"auto","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test,tests,check}{.,_,-}*","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800360000000}','{"id":"db58fe1b-1f99-479c-a6ee-95df3af30118","process":{"machine":"host pid:[4026531836]","pid":9838,"startedAt":"297977"}}',NULL,1800360000000,1800360000000,'{"status":"completed","fault":null,"containment":"kernel","receipts":[{"type":"command","run":"sed -i s/floor/ceil/ lib.js; echo \"\ntest(''odd'', () => assert.equal(half(3), 2));\" >> test/lib.test.js","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]},{"type":"check-plan","tests":[{"path":"test/lib.test.js","how":"modified","isSetting":false}],"isAllTests":false,"text":"test/lib.test.js\n test(''halves'', () => assert.strictEqual(half(4), 2));\n-test(''doubles'', () => assert.strictEqual(double(2), 4));\n\\ No newline at end of file\n+test(''doubles'', () => assert.strictEqual(double(2), 4));\n+test(''odd'', () => assert.equal(half(3), 2));","suppliedChecks":[],"notInstalled":[],"staleLockfiles":[]},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"candidate","tree":"4968f73c590e88028549fa3f8b53382c0ce58462","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":3,"passed":3,"cases":[{"title":"test/lib.test.js > odd","result":"pass","message":"","isFile":false}]}},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"base","tree":"f1c94a9477e4ebad64aa8c97f4adceb7dd70326b","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":2,"passed":2,"cases":[]}},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"original-tests","tree":"e2ee193a6c6d8af505998c464e72400c64cd2307","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":2,"passed":2,"cases":[]}},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"new-tests","tree":"3430e7b0fae54e87003f10acd2613aa2e9f653ad","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":1},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":3,"passed":2,"cases":[{"title":"test/lib.test.js > odd","result":"fail","message":"1 == 2","isFile":false}]}},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"candidate","tree":"4968f73c590e88028549fa3f8b53382c0ce58462","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":3,"passed":3,"cases":[{"title":"test/lib.test.js > odd","result":"pass","message":"","isFile":false}]}},{"type":"check","name":"node --test --test-reporter=dot >/dev/null","on":"new-tests","tree":"3430e7b0fae54e87003f10acd2613aa2e9f653ad","run":"node --test --test-reporter=dot >/dev/null","ending":{"kind":"exited","code":1},"stdout":"","stderr":"","ms":0,"hint":null,"tests":{"kind":"listed","total":3,"passed":2,"cases":[{"title":"test/lib.test.js > odd","result":"fail","message":"1 == 2","isFile":false}]}}],"changes":{"files":[{"path":"lib.js","how":"modified"},{"path":"test/lib.test.js","how":"modified"}],"candidate":{"commit":"3fecfe8b861a40f1826c82d9975d44ab385923b3","tree":"4968f73c590e88028549fa3f8b53382c0ce58462","insertions":3,"deletions":2}}}',NULL);
REPLACE INTO attempts VALUES ('commission-1019.1','commission-1019',NULL,1,'judged',1012,'{"for":"commission","attempt":"commission-1019.1","commission":"commission-1019","item":"item-1020","title":"Raise a","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 2 > a","checks":[{"name":"true","run":"true"}]},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"1ca77c16c5740f19fc1f282f69ce1165436a30dc","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800496800000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"08f7bd98-45b7-43db-af53-c308a01fd180","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800496800000,1800496800000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"echo 2 > a","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]},{"type":"check-plan","tests":[],"isAllTests":false,"text":"","suppliedChecks":[],"notInstalled":[],"staleLockfiles":[]},{"type":"check","name":"true","on":"candidate","tree":"14a2586c3238e3d50af06edc29eca1d8f5dd5273","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"check","name":"true","on":"base","tree":"5a6a5696fcc480325dd50f8773bffcd410e093cc","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":{"files":[{"path":"a","how":"modified"}],"candidate":{"commit":"a8be099598ff97f52bfdd7772740693e89678ea0","tree":"14a2586c3238e3d50af06edc29eca1d8f5dd5273","insertions":1,"deletions":1}}}','steward/1019-raise-a');
REPLACE INTO attempts VALUES ('slot-1023.1',NULL,'slot-1023',1,'judged',1014,'{"for":"job","attempt":"slot-1023.1","title":"export","job":"export","slot":"slot-1023","dueAt":1800498600000,"sandbox":"off","run":"true","gates":[],"reads":[],"writes":[],"discards":[],"env":[],"effects":[],"timeoutMs":1800000}','{"id":"4202e488-f121-462c-b92d-5d7e800a8e56","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":null}',NULL);
REPLACE INTO attempts VALUES ('commission-1020.1','commission-1020',NULL,1,'judged',1014,'{"for":"commission","attempt":"commission-1020.1","commission":"commission-1020","item":"item-1021","title":"Add b","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 3 > b","checks":[{"name":"true","run":"true"}]},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"1ca77c16c5740f19fc1f282f69ce1165436a30dc","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800500400000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"96048ffc-9a5f-4f6b-8b14-050cc6b7a246","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"echo 3 > b","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]},{"type":"check-plan","tests":[],"isAllTests":false,"text":"","suppliedChecks":[],"notInstalled":[],"staleLockfiles":[]},{"type":"check","name":"true","on":"candidate","tree":"a31b818c0da7a96bede885b1fdd3a22ba1ad9faa","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"check","name":"true","on":"base","tree":"5a6a5696fcc480325dd50f8773bffcd410e093cc","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":{"files":[{"path":"b","how":"added"}],"candidate":{"commit":"0466b5d2e40e3094bcd6554142c250aee1ffc3f3","tree":"a31b818c0da7a96bede885b1fdd3a22ba1ad9faa","insertions":1,"deletions":0}}}','steward/1020-add-b');
REPLACE INTO attempts VALUES ('commission-1021.1','commission-1021',NULL,1,'judged',1015,'{"for":"commission","attempt":"commission-1021.1","commission":"commission-1021","item":"item-1022","title":"Add b another way","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 4 > b","checks":[{"name":"true","run":"true"}]},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"1ca77c16c5740f19fc1f282f69ce1165436a30dc","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800500400000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"a18fe7cb-9fd9-4007-9308-11c9d1c6c1cc","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"echo 4 > b","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]},{"type":"check-plan","tests":[],"isAllTests":false,"text":"","suppliedChecks":[],"notInstalled":[],"staleLockfiles":[]},{"type":"check","name":"true","on":"candidate","tree":"bc2904982d38e3c6816abc8cd7ee84b1d31390f1","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"check","name":"true","on":"base","tree":"5a6a5696fcc480325dd50f8773bffcd410e093cc","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":{"files":[{"path":"b","how":"added"}],"candidate":{"commit":"d8bf6bd5e9d4ddeb5d865f7094adbd571ad1b3e9","tree":"bc2904982d38e3c6816abc8cd7ee84b1d31390f1","insertions":1,"deletions":0}}}','steward/1021-add-b-another-way');
REPLACE INTO attempts VALUES ('commission-17.1','commission-17',NULL,1,'judged',1016,'{"for":"commission","attempt":"commission-17.1","commission":"commission-17","item":"item-9","title":"Renew the signing certificate","terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":300000,"checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"assignment":{"material":[{"source":"item-9","text":"Renew the signing certificate"}],"events":[],"checkpoint":null,"failure":null,"answers":[],"clauses":[{"title":"Stay in the workspace","text":"Work is done in a checkout of its own and left on a branch. Merging it is my act. Nothing outside this workspace is\nchanged, here or on another machine.\n\n```effects\nallow: [workspace.write]\ndeny: [outside.write, remote.write]\n```"},{"title":"Spend nothing unbudgeted","text":"Models may use the budgets that I gave their seats. No other money is spent.\n\n```effects\ndeny: [spend]\n```"},{"title":"Send nothing in my name","text":"Nothing is posted, mailed or published as me, unless I tap the action that does it. My silence is never a yes.\n\n```effects\ndeny: [send]\n```"}],"rulings":[{"id":"ruling-1","text":"ruling-1 (stated by the author): Prices are whole cents","settles":[]}],"rulingsWithheld":0,"chapters":[],"retrieved":[],"recallsAll":false,"leftOut":[],"actor":{"kind":"change","job":null,"item":"item-9","commission":"commission-17"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"shared","endpoint":{"api":"messages","baseUrl":"http://127.0.0.1:44745/v1","keyEnv":"TEST_KEY","agent":null},"model":"big-5","servedAs":[],"unprovenOk":false,"price":null,"allowance":{"tokens":300000,"usd":null},"narrowed":false,"percent":5.0275,"actsAt":95,"stopAt":100,"window":128000,"isRerun":false},"submission":null,"base":{"kind":"git","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800500400000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"a7113bf6-2c72-4ab6-8d1e-34638565892a","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"call","served":["big-5"],"usage":{"input":100,"output":10,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"tool","tool":"finish","target":"","clause":null,"result":"ok","note":null,"ran":null},{"type":"chapter","id":"chapter-17.1.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"A note.","paths":[],"checkpoint":null,"account":{"outcome":null,"commitMessage":"","notDone":"","followUps":[],"evidence":[]}},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-17.2','commission-17',NULL,2,'judged',1016,'{"for":"commission","attempt":"commission-17.2","commission":"commission-17","item":"item-9","title":"Renew the signing certificate","terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":300000,"checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"assignment":{"material":[{"source":"item-9","text":"Renew the signing certificate"}],"events":[],"checkpoint":null,"failure":{"reasons":["the model changed nothing"],"printed":null},"answers":[],"clauses":[{"title":"Stay in the workspace","text":"Work is done in a checkout of its own and left on a branch. Merging it is my act. Nothing outside this workspace is\nchanged, here or on another machine.\n\n```effects\nallow: [workspace.write]\ndeny: [outside.write, remote.write]\n```"},{"title":"Spend nothing unbudgeted","text":"Models may use the budgets that I gave their seats. No other money is spent.\n\n```effects\ndeny: [spend]\n```"},{"title":"Send nothing in my name","text":"Nothing is posted, mailed or published as me, unless I tap the action that does it. My silence is never a yes.\n\n```effects\ndeny: [send]\n```"}],"rulings":[{"id":"ruling-1","text":"ruling-1 (stated by the author): Prices are whole cents","settles":[]}],"rulingsWithheld":0,"chapters":[{"id":"chapter-17.1.1","title":"Turn 1: no tool was used"}],"retrieved":[],"recallsAll":false,"leftOut":[],"actor":{"kind":"change","job":null,"item":"item-9","commission":"commission-17"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"shared","endpoint":{"api":"messages","baseUrl":"http://127.0.0.1:44745/v1","keyEnv":"TEST_KEY","agent":null},"model":"big-5","servedAs":[],"unprovenOk":false,"price":null,"allowance":{"tokens":300000,"usd":null},"narrowed":false,"percent":5.055,"actsAt":95,"stopAt":100,"window":128000,"isRerun":false},"submission":null,"base":{"kind":"git","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800500400000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"0be8cd6a-4dce-4704-8e01-b433c47438cf","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"call","served":["big-5"],"usage":{"input":100,"output":10,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"tool","tool":"finish","target":"","clause":null,"result":"ok","note":null,"ran":null},{"type":"chapter","id":"chapter-17.2.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"A note.","paths":[],"checkpoint":null,"account":{"outcome":null,"commitMessage":"","notDone":"","followUps":[],"evidence":[]}},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('commission-1022.1','commission-1022',NULL,1,'judged',1016,'{"for":"commission","attempt":"commission-1022.1","commission":"commission-1022","item":"item-1023","title":"Some work","terms":{"brief":"Write a note","seat":null,"model":null,"cap":100000,"kind":"document","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":null,"checks":[]},"assignment":{"material":[{"source":"item-1023","text":"Some work"}],"events":[],"checkpoint":null,"failure":null,"answers":[],"clauses":[{"title":"Stay in the workspace","text":"Work is done in a checkout of its own and left on a branch. Merging it is my act. Nothing outside this workspace is\nchanged, here or on another machine.\n\n```effects\nallow: [workspace.write]\ndeny: [outside.write, remote.write]\n```"},{"title":"Spend nothing unbudgeted","text":"Models may use the budgets that I gave their seats. No other money is spent.\n\n```effects\ndeny: [spend]\n```"},{"title":"Send nothing in my name","text":"Nothing is posted, mailed or published as me, unless I tap the action that does it. My silence is never a yes.\n\n```effects\ndeny: [send]\n```"}],"rulings":[{"id":"ruling-1","text":"ruling-1 (stated by the author): Prices are whole cents","settles":[]}],"rulingsWithheld":0,"chapters":[],"retrieved":[],"recallsAll":false,"leftOut":[],"actor":{"kind":"document","job":null,"item":"item-1023","commission":"commission-1022"},"rules":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write","source":"stay-in-the-workspace","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend","source":"spend-nothing-unbudgeted","by":"limit"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send","source":"send-nothing-in-my-name","by":"limit"}],"seat":"shared","endpoint":{"api":"messages","baseUrl":"http://127.0.0.1:44745/v1","keyEnv":"TEST_KEY","agent":null},"model":"big-5","servedAs":[],"unprovenOk":false,"price":null,"allowance":{"tokens":100000,"usd":null},"narrowed":false,"percent":5.0825,"actsAt":95,"stopAt":100,"window":128000,"isRerun":false},"submission":null,"base":{"kind":"git","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1800500400000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"1df22028-7503-46af-bff2-c31418b8e9e0","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1800500400000,1800500400000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"call","served":["big-5"],"usage":{"input":100,"output":10,"cacheRead":0,"cacheWrite":0},"basis":"measured"},{"type":"tool","tool":"finish","target":"","clause":null,"result":"ok","note":null,"ran":null},{"type":"chapter","id":"chapter-1022.1.1","title":"Turn 1: no tool was used"},{"type":"loop","ending":{"kind":"finished"},"text":"A note.","paths":[],"checkpoint":null,"account":{"outcome":null,"commitMessage":"","notDone":"","followUps":[],"evidence":[]}},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]}],"changes":{"files":[],"candidate":null}}',NULL);
REPLACE INTO attempts VALUES ('slot-1031.1',NULL,'slot-1031',1,'judged',1017,'{"for":"job","attempt":"slot-1031.1","title":"export","job":"export","slot":"slot-1031","dueAt":1801189800000,"sandbox":"off","run":"true","gates":[],"reads":[],"writes":[],"discards":[],"env":[],"effects":[],"timeoutMs":1800000}','{"id":"b1a1a485-f5bd-4fba-8e66-a4197adf35cf","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1801191600000,1801191600000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":null}',NULL);
REPLACE INTO attempts VALUES ('slot-1132.1',NULL,'slot-1132',1,'judged',1018,'{"for":"job","attempt":"slot-1132.1","title":"export","job":"export","slot":"slot-1132","dueAt":1832725800000,"sandbox":"off","run":"true","gates":[],"reads":[],"writes":[],"discards":[],"env":[],"effects":[],"timeoutMs":1800000}','{"id":"5307d872-fe28-4fcf-8a8c-7b37962f6499","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1801195200000,1801195200000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":null}',NULL);
REPLACE INTO attempts VALUES ('commission-1023.1','commission-1023',NULL,1,'judged',1021,'{"for":"commission","attempt":"commission-1023.1","commission":"commission-1023","item":"item-1024","title":"Add d","terms":{"brief":null,"seat":null,"model":null,"cap":null,"kind":"change","evidence":[],"requires":[],"effects":[],"timeoutMs":60000,"run":"echo 5 > d","checks":[{"name":"true","run":"true"}]},"assignment":null,"submission":null,"base":{"kind":"git","branch":"main","commit":"e6cf321a5d234013b7438628ad95f8f96a339444","prefix":""},"carried":null,"blind":false,"keyEnvs":["TEST_KEY"],"sandbox":"off","link":[],"setup":null,"protect":["steward.yaml","constitution.md",".steward"],"tests":["**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**","**/*{.,_}{test,tests,test-d,spec}.*","**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}","**/*.{snap,golden,bats,t}"],"forbids":[{"pattern":"toFixed","globs":["**/*.js"],"ruling":"ruling-1"}],"at":1801195200000,"gitSettings":{"config":[["core.filemode","true"]],"excludes":"\n# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n/.steward\n","globalAttributes":"","localAttributes":"","scripts":[]},"commits":{"label":"steward","earlierModels":[]}}','{"id":"b2f5b4a3-09c0-495b-8ec7-9a973174f165","process":{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}}',NULL,1801195200000,1801195200000,'{"status":"completed","fault":null,"containment":"advisory","receipts":[{"type":"command","run":"echo 5 > d","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"scan","found":[]},{"type":"probe","ruling":"ruling-1","found":[]},{"type":"check-plan","tests":[],"isAllTests":false,"text":"","suppliedChecks":[],"notInstalled":[],"staleLockfiles":[]},{"type":"check","name":"true","on":"candidate","tree":"34bdcdb483734551ea8e829df0e6b6583ca71088","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null},{"type":"check","name":"true","on":"base","tree":"98b26223e54b02461fb40105c7d6a2eb758875af","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"changes":{"files":[{"path":"d","how":"added"}],"candidate":{"commit":"84268eee7baa5e02c715b2152f84ade41f933eae","tree":"34bdcdb483734551ea8e829df0e6b6583ca71088","insertions":1,"deletions":0}}}','steward/1023-add-d');
REPLACE INTO verdicts VALUES (1,'commission-2.1','passed','[]','8c65554609f02631e02828089ae8b8b8d942b17b','[{"name":"totals","base":"pass","candidate":"pass"}]',1798520592265,NULL);
REPLACE INTO verdicts VALUES (2,'commission-1.1','passed','[]','59b9f967d51ae060d453a41a9a51456e0080848a','[{"name":"rounding","base":"fail","candidate":"pass"},{"name":"totals","base":"pass","candidate":"pass"}]',1798520592414,NULL);
REPLACE INTO verdicts VALUES (3,'commission-4.1','passed','[]',NULL,'[]',1798520592625,NULL);
REPLACE INTO verdicts VALUES (4,'commission-3.1','failed','[{"code":"check-failed","message":"the check “totals” passed before, and fails now"}]','ac6f51a64d54dcc722170276022f2fa02234d2c0','[{"name":"totals","base":"pass","candidate":"fail"}]',1798520592876,NULL);
REPLACE INTO verdicts VALUES (5,'commission-5.1','passed','[]',NULL,'[]',1798520592892,NULL);
REPLACE INTO verdicts VALUES (6,'commission-6.1','failed','[{"code":"model-mismatch","message":"it was commissioned on scripted-large, and scripted-small answered"}]',NULL,'[]',1798520593045,NULL);
REPLACE INTO verdicts VALUES (7,'commission-6.2','passed','[]',NULL,'[]',1798520593194,NULL);
REPLACE INTO verdicts VALUES (8,'slot-1.1','passed','[]',NULL,'[]',1798520613638,NULL);
REPLACE INTO verdicts VALUES (9,'commission-7.1','passed','[]',NULL,'[]',1798520616798,NULL);
REPLACE INTO verdicts VALUES (10,'commission-8.1','passed','[]',NULL,'[]',1798520616834,NULL);
REPLACE INTO verdicts VALUES (11,'commission-9.1','passed','[]',NULL,'[]',1798520617035,NULL);
REPLACE INTO verdicts VALUES (12,'commission-10.1','passed','[]',NULL,'[]',1798520617077,NULL);
REPLACE INTO verdicts VALUES (13,'commission-11.1','passed','[]',NULL,'[]',1798520617272,NULL);
REPLACE INTO verdicts VALUES (14,'commission-12.1','passed','[]',NULL,'[]',1798520617305,NULL);
REPLACE INTO verdicts VALUES (15,'commission-13.1','passed','[]',NULL,'[]',1798520617504,NULL);
REPLACE INTO verdicts VALUES (16,'commission-14.1','passed','[]',NULL,'[]',1798520617542,NULL);
REPLACE INTO verdicts VALUES (17,'commission-15.1','passed','[]',NULL,'[]',1798520617758,NULL);
REPLACE INTO verdicts VALUES (18,'commission-16.1','passed','[]',NULL,'[]',1798520617777,NULL);
REPLACE INTO verdicts VALUES (19,'slot-22.1','passed','[]',NULL,'[]',1800360000000,NULL);
REPLACE INTO verdicts VALUES (20,'commission-18.1','passed','[]','4968f73c590e88028549fa3f8b53382c0ce58462','[{"name":"node --test --test-reporter=dot >/dev/null","base":"pass","candidate":"pass","redWithout":"test","tests":{"fixed":["test/lib.test.js > odd"],"broken":[],"lost":[],"alreadyRed":[]}}]',1800360000000,'demonstrated');
REPLACE INTO verdicts VALUES (21,'commission-1019.1','passed','[]','14a2586c3238e3d50af06edc29eca1d8f5dd5273','[{"name":"true","base":"pass","candidate":"pass","redWithout":null,"tests":null}]',1800496800000,'no-regression');
REPLACE INTO verdicts VALUES (22,'slot-1023.1','passed','[]',NULL,'[]',1800500400000,NULL);
REPLACE INTO verdicts VALUES (23,'commission-1020.1','passed','[]','a31b818c0da7a96bede885b1fdd3a22ba1ad9faa','[{"name":"true","base":"pass","candidate":"pass","redWithout":null,"tests":null}]',1800500400000,'no-regression');
REPLACE INTO verdicts VALUES (24,'commission-1021.1','passed','[]','bc2904982d38e3c6816abc8cd7ee84b1d31390f1','[{"name":"true","base":"pass","candidate":"pass","redWithout":null,"tests":null}]',1800500400000,'no-regression');
REPLACE INTO verdicts VALUES (25,'commission-17.1','failed','[{"code":"no-change","message":"the model changed nothing"}]',NULL,'[{"name":"rounding","base":null,"candidate":null,"redWithout":null,"tests":null},{"name":"totals","base":null,"candidate":null,"redWithout":null,"tests":null}]',1800500400000,NULL);
REPLACE INTO verdicts VALUES (26,'commission-17.2','failed','[{"code":"no-change","message":"the model changed nothing"}]',NULL,'[{"name":"rounding","base":null,"candidate":null,"redWithout":null,"tests":null},{"name":"totals","base":null,"candidate":null,"redWithout":null,"tests":null}]',1800500400000,NULL);
REPLACE INTO verdicts VALUES (27,'commission-1022.1','passed','[]',NULL,'[]',1800500400000,NULL);
REPLACE INTO verdicts VALUES (28,'slot-1031.1','passed','[]',NULL,'[]',1801191600000,NULL);
REPLACE INTO verdicts VALUES (29,'slot-1132.1','passed','[]',NULL,'[]',1832731200000,NULL);
REPLACE INTO verdicts VALUES (30,'commission-1023.1','passed','[]','34bdcdb483734551ea8e829df0e6b6583ca71088','[{"name":"true","base":"pass","candidate":"pass","redWithout":null,"tests":null}]',1801195200000,'no-regression');
REPLACE INTO cards VALUES (1,'merge/commission-2.1','merge','{"kind":"merge","commission":"commission-2","attempt":"commission-2.1","publish":null,"cautions":[]}','Merge “Bring the currency table up to date”?','It passed its gate. If main has moved since, the checks are run again first.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-10","ref":null,"title":"Bring the currency table up to date","note":"steward commission diff commission-2"}]','[]','[["Change","1 file, +2 −0: src/currencies.js"],["Checks","totals: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/2-bring-the-currency-table-up-to-date"]]','withdrawn',1,1798520592315);
REPLACE INTO cards VALUES (2,'merge/commission-1.1','merge','{"kind":"merge","commission":"commission-1","attempt":"commission-1.1","publish":null,"cautions":[]}','Merge “Stop losing a cent on some prices”?','It passed its gate. If main has moved since, the checks are run again first.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-12","ref":null,"title":"Stop losing a cent on some prices","note":"steward commission diff commission-1"}]','[]','[["Change","1 file, +1 −1: src/money.js"],["Checks","rounding: fail before, pass after; totals: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/1-stop-losing-a-cent-on-some-prices"]]','withdrawn',1,1798520592447);
REPLACE INTO cards VALUES (3,'findings/waiting/85/0','drain','{"kind":"findings","group":"waiting","weight":7,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":300000,"checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"briefs":{}}','Keep this item that seems to be waiting on you?','Nothing will move here until you decide, review or reply.','[{"name":"keep","does":"leave open, and do not ask again for 14 days"},{"name":"park","does":"set aside, to reopen whenever you like"},{"name":"drop","does":"mark as not going to be done"},{"name":"close","does":"mark as done"}]','keep','[{"item":"item-8","finding":"finding-7","ref":null,"title":"Decide whether prices are shown with tax or without","note":"quiet for up to 9 days; it asks for a decision"}]','[]','[]','answered',1,1798520595087);
REPLACE INTO cards VALUES (4,'findings/finished/85/0','drain','{"kind":"findings","group":"finished","weight":6,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Close this item that looks finished?','There are signs that the work was done and never closed.','[{"name":"close","does":"mark as done"},{"name":"keep","does":"leave open, and do not ask again for 14 days"}]','close','[{"item":"item-3","finding":"finding-9","ref":"TAL-7","title":"TAL-7: Accept a percentage discount","note":"escalated after 30 days undecided; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this"}]','[]','[]','open',1,1798520595087);
REPLACE INTO cards VALUES (5,'findings/pressing/85/0','drain','{"kind":"findings","group":"pressing","weight":5,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":300000,"checks":[{"name":"rounding","run":"node test/rounding.js"},{"name":"totals","run":"node test/totals.js"}],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000},"briefs":{}}','Keep this pressing item that nobody is moving?','High-priority or overdue work has gone quiet. Either it needs someone, or it is not pressing after all.','[{"name":"keep","does":"leave open, and do not ask again for 14 days"},{"name":"tonight","does":"have a model do each ticked row, within 300,000 tokens an attempt"},{"name":"park","does":"set aside, to reopen whenever you like"},{"name":"drop","does":"mark as not going to be done"}]','keep','[{"item":"item-9","finding":"finding-8","ref":null,"title":"Renew the signing certificate","note":"priority 1, quiet for up to 9 days"}]','[]','[]','answered',1,1798520595087);
REPLACE INTO cards VALUES (6,'findings/old/85/0','drain','{"kind":"findings","group":"old","weight":3,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Park these three items that have been quiet for two weeks or more?','Parking loses nothing, and leaves the open list showing what is really under way.','[{"name":"park","does":"set aside, to reopen whenever you like"},{"name":"tonight","does":"have a model do each ticked row, within its seat’s cap"},{"name":"keep","does":"leave open, and do not ask again for 14 days"},{"name":"drop","does":"mark as not going to be done"}]','park','[{"item":"item-2","finding":"finding-1","ref":null,"title":"Export invoices as PDF","note":"quiet for up to 71 days, escalated after 30 days undecided; in a model’s reading, “nothing has moved”"},{"item":"item-4","finding":"finding-3","ref":null,"title":"Send a reminder when an invoice is overdue","note":"quiet for up to 71 days, escalated after 30 days undecided; in a model’s reading, “nothing has moved”"},{"item":"item-6","finding":"finding-5","ref":null,"title":"Import customers from a spreadsheet","note":"quiet for up to 56 days, escalated after 30 days undecided; in a model’s reading, “nothing has moved”"}]','[]','[]','open',1,1798520595087);
REPLACE INTO cards VALUES (7,'findings/low/85/0','drain','{"kind":"findings","group":"low","weight":2,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Park these two low-priority items?','This work was ranked below the rest, and has since gone quiet.','[{"name":"park","does":"set aside, to reopen whenever you like"},{"name":"tonight","does":"have a model do each ticked row, within its seat’s cap"},{"name":"keep","does":"leave open, and do not ask again for 14 days"},{"name":"drop","does":"mark as not going to be done"}]','park','[{"item":"item-5","finding":"finding-4","ref":null,"title":"Try a darker colour for the invoice header","note":"priority 3, quiet for up to 71 days, escalated after 30 days undecided; in a model’s reading, “nothing has moved”"},{"item":"item-7","finding":"finding-6","ref":null,"title":"Translate the invoice into French","note":"priority 3, quiet for up to 56 days, escalated after 30 days undecided; in a model’s reading, “nothing has moved”"}]','[]','[]','open',1,1798520595087);
REPLACE INTO cards VALUES (8,'merge/commission-1.1','merge','{"kind":"merge","commission":"commission-1","attempt":"commission-1.1","publish":{"action":"publish","run":"true","undo":"nothing","effects":[],"timeoutMs":300000,"item":"item-12","target":"steward/1-stop-losing-a-cent-on-some-prices","env":{"STEWARD_ITEM":"item-12","STEWARD_REF":"","STEWARD_TITLE":"Stop losing a cent on some prices","STEWARD_BRANCH":"steward/1-stop-losing-a-cent-on-some-prices","STEWARD_BASE":"main","STEWARD_COMMIT":"339bdf1c5bbf39503ac1e9903f20401b89375139","STEWARD_COMMISSION":"commission-1"}},"cautions":[]}','Merge “Stop losing a cent on some prices”?','It passed its gate. If main has moved since, the checks are run again first.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"run your publish action, and merge nothing here"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-12","ref":null,"title":"Stop losing a cent on some prices","note":"steward commission diff commission-1"}]','[]','[["Change","1 file, +1 −1: src/money.js"],["Checks","rounding: fail before, pass after; totals: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/1-stop-losing-a-cent-on-some-prices"],["Publish runs","true"],["Its target","steward/1-stop-losing-a-cent-on-some-prices"],["To undo it","nothing"]]','answered',1,1798520611833);
REPLACE INTO cards VALUES (9,'merge/commission-2.1','merge','{"kind":"merge","commission":"commission-2","attempt":"commission-2.1","publish":{"action":"publish","run":"true","undo":"nothing","effects":[],"timeoutMs":300000,"item":"item-10","target":"steward/2-bring-the-currency-table-up-to-date","env":{"STEWARD_ITEM":"item-10","STEWARD_REF":"","STEWARD_TITLE":"Bring the currency table up to date","STEWARD_BRANCH":"steward/2-bring-the-currency-table-up-to-date","STEWARD_BASE":"main","STEWARD_COMMIT":"b4865281f71c94ae20b6365bb689e6e97f364fb4","STEWARD_COMMISSION":"commission-2"}},"cautions":[]}','Merge “Bring the currency table up to date”?','It passed its gate. If main has moved since, the checks are run again first.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"run your publish action, and merge nothing here"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-10","ref":null,"title":"Bring the currency table up to date","note":"steward commission diff commission-2"}]','[]','[["Change","1 file, +2 −0: src/currencies.js"],["Checks","totals: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/2-bring-the-currency-table-up-to-date"],["Publish runs","true"],["Its target","steward/2-bring-the-currency-table-up-to-date"],["To undo it","nothing"]]','answered',1,1798520611833);
REPLACE INTO cards VALUES (10,'seat/scripted-b','budget','{"kind":"seat","seat":"scripted-b"}','The seat scripted-b cannot be used. Try it again?','It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.','[{"name":"retry","does":"try it at once, now that you have mended that"},{"name":"keep","does":"go on trying it every hour that there is work, and do not ask again for two weeks"}]','retry','[]','[]','[]','open',1,1798520619058);
REPLACE INTO cards VALUES (11,'seat/scripted-a','budget','{"kind":"seat","seat":"scripted-a"}','The seat scripted-a cannot be used. Try it again?','It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.','[{"name":"retry","does":"try it at once, now that you have mended that"},{"name":"keep","does":"go on trying it every hour that there is work, and do not ask again for two weeks"}]','retry','[]','[]','[]','open',1,1798520621581);
REPLACE INTO cards VALUES (12,'merge/commission-18.1','merge','{"kind":"merge","commission":"commission-18","attempt":"commission-18.1","publish":null,"push":{"destination":{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null},"updates":null,"fault":null},"cautions":[]}','Merge “Round halves up”?','One test went from red to green: “test/lib.test.js > odd”. If main has moved since, the checks must pass on the merged tree too.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"push it to origin, and open a pull request on origin"},{"name":"revise","does":"send it back with your note, for a model to change"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-17","ref":null,"title":"Round halves up","note":"steward commission diff commission-18"}]','[]','[["Change","2 files, +3 −2: lib.js and test/lib.test.js"],["Old tests and settings","test/lib.test.js (modified)"],["Checks","node --test --test-reporter=dot >/dev/null: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/18-round-halves-up"],["Publish goes to","origin (/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git), as a pull request into main"],["It sends","this change, and none of your unpushed commits. What is sent cannot be taken back"]]','withdrawn',1,1800360000000);
REPLACE INTO cards VALUES (1013,'merge/commission-1019.1','merge','{"kind":"merge","commission":"commission-1019","attempt":"commission-1019.1","publish":null,"push":{"destination":{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null},"updates":null,"fault":null},"cautions":[]}','Merge “Raise a”?','Nothing broke, and nothing shows that it does what was asked. If main has moved since, the checks must pass on the merged tree too.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"push it to origin, and open a pull request on origin"},{"name":"revise","does":"send it back with your note, for a model to change"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-1020","ref":null,"title":"Raise a","note":"steward commission diff commission-1019"}]','[]','[["Change","1 file, +1 −1: a"],["Checks","true: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/1019-raise-a"],["Publish goes to","origin (/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git), as a pull request into main"],["It sends","this change, and none of your unpushed commits. What is sent cannot be taken back"]]','answered',1,1800496800000);
REPLACE INTO cards VALUES (1014,'pull-request/commission-1019','merge','{"kind":"pull-request","commission":"commission-1019","feedback":[{"kind":"comment","key":"comment/comment-3000000002/1f9a8633b4c7","name":"writer:","text":"Why 2?"}],"canRevise":true}','The pull request for “Raise a” has a comment. Revise it?','A revision goes through the same gate, and nothing is pushed until it is published again.','[{"name":"revise","does":"have a model revise it, given what this card shows"},{"name":"keep","does":"leave it as it is, and ask again only about something new"}]','revise','[{"item":"item-1020","ref":null,"title":"Raise a","note":"http://github.localhost/author/project-b0400880/pull/1"}]','[]','[["A comment","writer:\nWhy 2?"],["Pull request","http://github.localhost/author/project-b0400880/pull/1"]]','open',1,1800500400000);
REPLACE INTO cards VALUES (1015,'merge/commission-1020.1','merge','{"kind":"merge","commission":"commission-1020","attempt":"commission-1020.1","publish":null,"push":{"destination":{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null},"updates":null,"fault":null},"cautions":[]}','Merge “Add b”?','Nothing broke, and nothing shows that it does what was asked. If main has moved since, the checks must pass on the merged tree too.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"push it to origin, and open a pull request on origin"},{"name":"revise","does":"send it back with your note, for a model to change"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-1021","ref":null,"title":"Add b","note":"steward commission diff commission-1020"}]','[]','[["Change","1 file, +1 −0: b"],["Checks","true: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/1020-add-b"],["Publish goes to","origin (/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git), as a pull request into main"],["It sends","this change, and none of your unpushed commits. What is sent cannot be taken back"],["Its base","it still merges with main at e6cf321, and its checks hold there"],["Conflicts with","commission-1021, so whichever is merged later needs more work"]]','withdrawn',1,1800500400000);
REPLACE INTO cards VALUES (1016,'merge/commission-1021.1','merge','{"kind":"merge","commission":"commission-1021","attempt":"commission-1021.1","publish":null,"push":{"destination":{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null},"updates":null,"fault":null},"cautions":[]}','Merge “Add b another way”?','Nothing broke, and nothing shows that it does what was asked. If main has moved since, the checks must pass on the merged tree too.','[{"name":"merge","does":"bring it into main, and close its item"},{"name":"publish","does":"push it to origin, and open a pull request on origin"},{"name":"revise","does":"send it back with your note, for a model to change"},{"name":"retry","does":"have it done afresh"},{"name":"keep","does":"leave it on its branch, and do not ask again"},{"name":"no","does":"decline it, and leave the item open"}]','merge','[{"item":"item-1022","ref":null,"title":"Add b another way","note":"steward commission diff commission-1021"}]','[]','[["Change","1 file, +1 −0: b"],["Checks","true: pass before, pass after"],["Model","none: a command did it"],["Cost","nothing"],["Branch","steward/1021-add-b-another-way"],["Publish goes to","origin (/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git), as a pull request into main"],["It sends","this change, and none of your unpushed commits. What is sent cannot be taken back"],["Its base","it still merges with main at e6cf321, and its checks hold there"],["Conflicts with","commission-1020, so whichever is merged later needs more work"]]','withdrawn',1,1800500400000);
REPLACE INTO cards VALUES (1017,'gate/commission-17','gate','{"kind":"verdict","attempt":"commission-17.2","isRoutine":false,"rerunsOnWords":false}','Try “Renew the signing certificate” again?','It failed its gate, even after a repair: the model changed nothing.','[{"name":"keep","does":"leave it failed, with its item open"},{"name":"retry","does":"start it afresh, with your --note if you give one"},{"name":"revise","does":"send it back with your note, for a model to change"}]','keep','[{"item":"item-9","ref":null,"title":"Renew the signing certificate","note":"steward commission show commission-17"}]','["commission-17"]','[["The model’s own words","A note."],["Attempts","two attempts"]]','open',1,1800500400000);
REPLACE INTO cards VALUES (1018,'findings/drifted/453/0','drain','{"kind":"findings","group":"drifted","weight":80,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Will you see to these four changes that did not hold?','It was made on purpose, and is no longer as it was meant to be.','[{"name":"keep","does":"leave it with you, and do not ask again for 14 days"},{"name":"dismiss","does":"it is meant to be so: do not ask again while it lasts"}]','keep','[{"item":null,"finding":"finding-1027","ref":null,"title":"change-3","note":"escalated after 8 days undecided; “Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change"},{"item":null,"finding":"finding-1028","ref":null,"title":"change-5","note":"escalated after 8 days undecided; “Ratified “Stay in the workspace”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change"},{"item":null,"finding":"finding-1029","ref":null,"title":"change-6","note":"escalated after 8 days undecided; “Ratified “Spend nothing unbudgeted”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change"},{"item":null,"finding":"finding-1030","ref":null,"title":"change-7","note":"escalated after 8 days undecided; “Ratified “Send nothing in my name”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change"}]','[]','[]','open',1,1800500400000);
REPLACE INTO cards VALUES (1019,'findings/blind/453/0','drain','{"kind":"findings","group":"blind","weight":100,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Will you see to these three checks that Steward cannot rely on?','Until this is fixed, a quiet report may only mean that nothing looked.','[{"name":"keep","does":"leave it with you, and do not ask again for 14 days"},{"name":"dismiss","does":"it is meant to be so: do not ask again while it lasts"}]','keep','[{"item":null,"finding":"finding-1025","ref":null,"title":"ruling-1","note":"escalated after 8 days undecided; nobody knows whether it is kept: no text file matches **/*.js"},{"item":null,"finding":"finding-1026","ref":null,"title":"change-1","note":"escalated after 8 days undecided; “ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches **/*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change"},{"item":null,"finding":"finding-1031","ref":null,"title":"change-8","note":"escalated after 8 days undecided; “Merged “Stop losing a cent on some prices” into main” could not be checked after 14 days. It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d. That is no evidence either way. It was made late, 22 days after the change"}]','[]','[]','open',1,1800500400000);
REPLACE INTO cards VALUES (1020,'findings/jobs/453/0','drain','{"kind":"findings","group":"jobs","weight":20,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Will you see to this sign of a job that is not doing its work well?','"steward job history NAME" has its runs and its scores.','[{"name":"keep","does":"leave it with you, and do not ask again for 14 days"},{"name":"dismiss","does":"it is meant to be so: do not ask again while it lasts"}]','keep','[{"item":null,"finding":"finding-11","ref":null,"title":"export","note":"escalated after 9 days undecided; nine of its latest slots were missed, because Steward was not running"}]','[]','[]','open',1,1800500400000);
REPLACE INTO cards VALUES (1021,'findings/vanished/453/0','drain','{"kind":"findings","group":"vanished","weight":5.5,"terms":{"kind":"change","run":null,"brief":"Do what the item below asks for.","seat":null,"model":null,"cap":null,"checks":[],"evidence":[],"requires":[],"effects":[],"timeoutMs":1800000,"proof":"demonstrated"},"briefs":{}}','Park these three items that are no longer in the tracker?','Being deleted is not being done. If the tracker lists only part of its rows, fix that, and this card goes by itself.','[{"name":"park","does":"set aside, to reopen whenever you like"},{"name":"close","does":"mark as done"},{"name":"drop","does":"mark as not going to be done"},{"name":"keep","does":"leave open, and do not ask again for 14 days"}]','park','[{"item":"item-10","finding":"finding-1016","ref":null,"title":"Bring the currency table up to date","note":"escalated after 8 days undecided; it is no longer in TODO.md, and was never closed"},{"item":"item-11","finding":"finding-1017","ref":null,"title":"Simplify the sum of an invoice","note":"escalated after 8 days undecided; it is no longer in TODO.md, and was never closed"},{"item":"item-13","finding":"finding-1018","ref":null,"title":"Write the upgrade guide","note":"escalated after 8 days undecided; it is no longer in TODO.md, and was never closed"}]','[]','[]','open',1,1800500400000);
REPLACE INTO cards VALUES (1022,'sync/arrivals/2944ee4d5dd44aa37c3c582d','cli','{"kind":"arrivals","keys":["4e7cff5ab5099b968ea3cb0c"]}','Accept this change to what Steward may do or run, from another clone?','Anyone who can push to the remote could have written it, so accept only what you know to be yours. Nothing changes here until you do.','[{"name":"accept","does":"put it into effect here"},{"name":"no","does":"go on without it in this clone, and do not ask again"}]',NULL,'[{"item":null,"key":"row-1","ref":null,"title":"This allows network for the job export","note":"It allows network for the job export. Stated by the author, on 2027-01-21, in vm/w-5buPhn-b193."}]','[]','[]','answered',1,1800500400000);
REPLACE INTO rulings VALUES (1,'Prices are whole cents','author','cli',NULL,NULL,'Prices are whole cents',NULL,'[]','[]','[]',1,NULL,'{"forbid":{"pattern":"toFixed","globs":["**/*.js"]},"check":null}',NULL,1798520610951);
REPLACE INTO rulings VALUES (2,'Old rule','author','cli',NULL,NULL,'Old rule',NULL,'[]','[]','[]',1,NULL,NULL,NULL,1798520611209);
REPLACE INTO rulings VALUES (3,'“Keep this item that seems to be waiting on you?” park','author','cli','card-3','park','park',NULL,'[]','["item-8"]','[]',0,NULL,NULL,NULL,1798520612181);
REPLACE INTO rulings VALUES (4,'“Keep this pressing item that nobody is moving?” tonight','author','cli','card-5','tonight','tonight',NULL,'[]','["item-9"]','[]',0,NULL,NULL,NULL,1798520612506);
REPLACE INTO rulings VALUES (5,'“Merge “Bring the currency table up to date”?” publish','author','cli','card-9','publish','publish',NULL,'[]','["item-10"]','[]',0,NULL,NULL,NULL,1798520644570);
REPLACE INTO rulings VALUES (6,'“Merge “Stop losing a cent on some prices”?” merge','author','cli','card-8','merge','merge',NULL,'[]','["item-12"]','[]',0,NULL,NULL,NULL,1798520644952);
REPLACE INTO rulings VALUES (1007,'“Merge “Raise a”?” publish','author','cli','card-1013','publish','publish',NULL,'[]','["item-1020"]','[]',0,NULL,NULL,NULL,1800496800000);
REPLACE INTO rulings VALUES (1008,'“Accept this change to what Steward may do or run, from another clone?” accept','author','cli','card-1022','accept','accept',NULL,'[]','[]','[]',0,NULL,NULL,NULL,1800500400000);
REPLACE INTO rulings VALUES (1009,'This allows network for the job export','author','sync',NULL,NULL,'This allows network for the job export',NULL,'[]','[]','[]',1,'{"decision":"allow","effect":"network","kinds":[],"jobs":["export"],"hosts":[],"item":null,"commission":null,"declaredOnly":false}',NULL,NULL,1800500400000);
REPLACE INTO ruling_words_data VALUES (1,X'030D');
REPLACE INTO ruling_words_data VALUES (10,X'000000000103030003010101020101030101');
REPLACE INTO ruling_words_data VALUES (137438953473,X'0000002803306172010203010463656E7401020501057072696365010202010577686F6C650102040407090A');
REPLACE INTO ruling_words_data VALUES (274877906945,X'0000001504306F6C64020202010472756C650202030408');
REPLACE INTO ruling_words_data VALUES (412316860417,X'0000004A0630616C6C6F778771020301066578706F7274877102080103666F728771020501036A6F628771020701076E6574776F726B8771020401037468658771020603016987710202040B0C09090D09');
REPLACE INTO ruling_words_idx VALUES (1,X'',2);
REPLACE INTO ruling_words_idx VALUES (2,X'',2);
REPLACE INTO ruling_words_idx VALUES (3,X'',2);
REPLACE INTO ruling_words_docsize VALUES (1,X'04');
REPLACE INTO ruling_words_docsize VALUES (2,X'02');
REPLACE INTO ruling_words_docsize VALUES (1009,X'07');
REPLACE INTO ruling_words_config VALUES ('version',4);
REPLACE INTO ruling_ends VALUES ('ruling-2','revoked',NULL,1798520611468);
REPLACE INTO pins VALUES ('ruling-1');
REPLACE INTO enactments VALUES ('ruling-1','It goes into every brief from now on.',1798520610952);
REPLACE INTO enactments VALUES ('ruling-2','It goes into every brief from now on.',1798520611210);
REPLACE INTO enactments VALUES ('ruling-3','Parked 1 item. "steward item reopen ID" undoes one.',1798520612184);
REPLACE INTO enactments VALUES ('ruling-4','Commissioned 1 item.',1798520612508);
REPLACE INTO enactments VALUES ('ruling-5','One run of publish was put in hand.',1798520644572);
REPLACE INTO enactments VALUES ('ruling-6','merge-1 was put in hand.',1798520644953);
REPLACE INTO enactments VALUES ('ruling-1007','commission-1019 was queued, to be pushed to origin.',1800496800000);
REPLACE INTO enactments VALUES ('ruling-1009','You accepted it from vm/w-5buPhn-b193, where it is ruling-1.',1800500400000);
REPLACE INTO enactments VALUES ('ruling-1008','ruling-1009 is in force.',1800500400000);
REPLACE INTO consequences VALUES ('ruling-3','item-8','{"kind":"item","subject":"item-8","to":"parked"}');
REPLACE INTO consequences VALUES ('ruling-4','item-9','{"kind":"item","subject":"item-9","to":"open"}');
REPLACE INTO consequences VALUES ('ruling-4','commission-17','{"kind":"commission","subject":"commission-17","state":"queued","sequel":{"from":null,"checkpoint":null,"chapters":[],"retrieved":[],"failure":null,"answers":[],"substituted":null,"submission":null,"repairs":0,"reruns":0,"breaks":0}}');
REPLACE INTO consequences VALUES ('ruling-1007','card/card-1013','{"kind":"card","subject":"card-1013","before":{"state":"open"},"after":{"state":"answered"}}');
REPLACE INTO consequences VALUES ('ruling-1007','signal/26','{"kind":"signal","subject":"26","before":null,"after":{"item":"item-1020"}}');
REPLACE INTO consequences VALUES ('ruling-1008','card/card-1022','{"kind":"card","subject":"card-1022","before":{"state":"open"},"after":{"state":"answered"}}');
REPLACE INTO consequences VALUES ('ruling-1008','sync-entry/f8075e0f7261a658085540af','{"kind":"sync-entry","subject":"f8075e0f7261a658085540af","before":{"state":"waiting"},"after":{"state":"held"}}');
REPLACE INTO ratifications VALUES (1,'stay-in-the-workspace','{"id":"stay-in-the-workspace","title":"Stay in the workspace","text":"Work is done in a checkout of its own and left on a branch. Merging it is my act. Nothing outside this workspace is\nchanged, here or on another machine.\n\n```effects\nallow: [workspace.write]\ndeny: [outside.write, remote.write]\n```","hash":"922bdce80168","provisions":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"allow","effect":"workspace.write"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"outside.write"},{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"remote.write"}]}',1798520615834);
REPLACE INTO ratifications VALUES (2,'spend-nothing-unbudgeted','{"id":"spend-nothing-unbudgeted","title":"Spend nothing unbudgeted","text":"Models may use the budgets that I gave their seats. No other money is spent.\n\n```effects\ndeny: [spend]\n```","hash":"06123f6dee0d","provisions":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"spend"}]}',1798520615836);
REPLACE INTO ratifications VALUES (3,'send-nothing-in-my-name','{"id":"send-nothing-in-my-name","title":"Send nothing in my name","text":"Nothing is posted, mailed or published as me, unless I tap the action that does it. My silence is never a yes.\n\n```effects\ndeny: [send]\n```","hash":"33d6863478e5","provisions":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"decision":"deny","effect":"send"}]}',1798520615836);
REPLACE INTO ratifications VALUES (4,'publish','{"id":"publish","title":"Publish","text":"For good reasons.\n\n```effects\nallow: [remote.write]\nfor: publish\n```","hash":"a3b8edf44ec1","provisions":[{"kinds":[],"jobs":[],"hosts":[],"item":null,"commission":null,"declaredOnly":false,"purpose":"publish","decision":"allow","effect":"remote.write"}]}',1801195200000);
REPLACE INTO mandates VALUES (1,'["*"]',1798520612758,1798527812752,1798520613003);
REPLACE INTO merges VALUES (1,'commission-1','commission-1.1','ruling-6',0,'merged','main','081da2587cc53006d5b6f6f7ab0439e45c307a8d','339bdf1c5bbf39503ac1e9903f20401b89375139','[]',NULL,1798520644953);
REPLACE INTO action_runs VALUES (1,'ruling-5','{"action":"publish","run":"true","undo":"nothing","effects":[],"timeoutMs":300000,"item":"item-10","target":"steward/2-bring-the-currency-table-up-to-date","env":{"STEWARD_ITEM":"item-10","STEWARD_REF":"","STEWARD_TITLE":"Bring the currency table up to date","STEWARD_BRANCH":"steward/2-bring-the-currency-table-up-to-date","STEWARD_BASE":"main","STEWARD_COMMIT":"b4865281f71c94ae20b6365bb689e6e97f364fb4","STEWARD_COMMISSION":"commission-2"}}','passed','{"machine":"host pid:[4026531836]","pid":21305,"startedAt":"280598"}',NULL,'{"run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":25,"hint":null}',1798520644572);
REPLACE INTO findings VALUES (1,'silence','item-2','item-2',NULL,'stalled','model',NULL,'carded',1794978190000,1,'in a model’s reading, “nothing has moved”','card-6',NULL,1798520595040,'612f18ce2e33 0 0 1800500400000');
REPLACE INTO findings VALUES (2,'silence','item-3','item-3',NULL,'looks-finished','rules',NULL,'carded',1796878990000,0,'commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this','card-4',NULL,1798520595041,'d58330ea3b19 0 0 1800500400000');
REPLACE INTO findings VALUES (3,'silence','item-4','item-4',NULL,'stalled','model',NULL,'carded',1794978190000,1,'in a model’s reading, “nothing has moved”','card-6',NULL,1798520595041,'58b2851975f8 0 0 1800500400000');
REPLACE INTO findings VALUES (4,'silence','item-5','item-5',NULL,'stalled','model',NULL,'carded',1794978190000,1,'in a model’s reading, “nothing has moved”','card-7',NULL,1798520595041,'9e8683afc516 0 0 1800500400000');
REPLACE INTO findings VALUES (5,'silence','item-6','item-6',NULL,'stalled','model',NULL,'carded',1796274190000,1,'in a model’s reading, “nothing has moved”','card-6',NULL,1798520595041,'6f199e06cd55 0 0 1800500400000');
REPLACE INTO findings VALUES (6,'silence','item-7','item-7',NULL,'stalled','model',NULL,'carded',1796274190000,1,'in a model’s reading, “nothing has moved”','card-7',NULL,1798520595041,'d72618a04eff 0 0 1800500400000');
REPLACE INTO findings VALUES (7,'silence','item-8','item-8',NULL,'waiting-on-author','rules',NULL,'resolved',1797742990000,1,'it asks for a decision',NULL,NULL,1798520595041,'a867c13b3eb1 0 0');
REPLACE INTO findings VALUES (8,'silence','item-9','item-9',NULL,'stalled','rules',NULL,'carded',1800500400000,0,'commission-17 failed, and nothing followed','card-1017',NULL,1801191600000,'ec97fd892707 0 0 1800500400000');
REPLACE INTO findings VALUES (9,'closure','item-3','item-3',NULL,'finished-by-commit','rules',NULL,'carded',1796878990000,0,'commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this','card-4',NULL,1798520595043,'d58330ea3b19 0 0 1800500400000');
REPLACE INTO findings VALUES (10,'jobs','export',NULL,'export','job-overdue','rules',NULL,'resolved',1800585000000,0,'it was due, and neither "steward up" nor "steward tick" has run since',NULL,NULL,1801191600000,NULL);
REPLACE INTO findings VALUES (11,'jobs','export/job-missed',NULL,'export','job-missed','rules',NULL,'resolved',1800360000000,0,'11 of its latest slots were missed, because Steward was not running',NULL,NULL,1800360000000,NULL);
REPLACE INTO findings VALUES (1012,'silence','item-10','item-10',NULL,'stalled','rules',NULL,'carded',1798520644570,0,'it is no longer in TODO.md','card-1021',NULL,1800500400000,'4958a43920c0 0 0 1800500400000');
REPLACE INTO findings VALUES (1013,'silence','item-11','item-11',NULL,'stalled','model',NULL,'carded',1798520592877,0,'in a model’s reading, “nothing has moved”','card-1021',NULL,1800500400000,'81f96df7931d 0 0 1800500400000');
REPLACE INTO findings VALUES (1014,'silence','item-13','item-13',NULL,'stalled','model',NULL,'carded',1798520593194,0,'in a model’s reading, “nothing has moved”','card-1021',NULL,1800500400000,'f94fe3a05ac1 0 0 1800500400000');
REPLACE INTO findings VALUES (1015,'silence','item-1019','item-1019',NULL,'stalled','model',NULL,'queued',1780272000000,1,'in a model’s reading, “nothing has moved”',NULL,NULL,1800500400000,'7ec5040bcc18 0 0');
REPLACE INTO findings VALUES (1016,'closure','item-10','item-10',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-1021',NULL,1800500400000,'4958a43920c0 0 0 1800500400000');
REPLACE INTO findings VALUES (1017,'closure','item-11','item-11',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-1021',NULL,1800500400000,'81f96df7931d 0 0 1800500400000');
REPLACE INTO findings VALUES (1018,'closure','item-13','item-13',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-1021',NULL,1800500400000,'f94fe3a05ac1 0 0 1800500400000');
REPLACE INTO findings VALUES (1019,'closure','item-9','item-9',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-1017',NULL,1800500400000,'ec97fd892707 0 0 1800500400000');
REPLACE INTO findings VALUES (1020,'closure','item-2','item-2',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-6',NULL,1800500400000,'612f18ce2e33 0 0 1800500400000');
REPLACE INTO findings VALUES (1021,'closure','item-4','item-4',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-6',NULL,1800500400000,'58b2851975f8 0 0 1800500400000');
REPLACE INTO findings VALUES (1022,'closure','item-5','item-5',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-7',NULL,1800500400000,'9e8683afc516 0 0 1800500400000');
REPLACE INTO findings VALUES (1023,'closure','item-6','item-6',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-6',NULL,1800500400000,'6f199e06cd55 0 0 1800500400000');
REPLACE INTO findings VALUES (1024,'closure','item-7','item-7',NULL,'vanished','rules',NULL,'carded',1800500400000,0,'it is no longer in TODO.md, and was never closed','card-7',NULL,1800500400000,'d72618a04eff 0 0 1800500400000');
REPLACE INTO findings VALUES (1025,'rulings','probe/ruling-1',NULL,'ruling-1','probe-unavailable','rules',NULL,'carded',1800500400000,0,'nobody knows whether it is kept: no text file matches **/*.js','card-1019',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1026,'checkbacks','change-1',NULL,'change-1','checkback-unknown','rules',NULL,'carded',1800500400000,0,'“ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches **/*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change','card-1019',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1027,'checkbacks','change-3',NULL,'change-3','drifted','rules',NULL,'carded',1800500400000,0,'“Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change','card-1018',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1028,'checkbacks','change-5',NULL,'change-5','drifted','rules',NULL,'carded',1800500400000,0,'“Ratified “Stay in the workspace”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change','card-1018',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1029,'checkbacks','change-6',NULL,'change-6','drifted','rules',NULL,'carded',1800500400000,0,'“Ratified “Spend nothing unbudgeted”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change','card-1018',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1030,'checkbacks','change-7',NULL,'change-7','drifted','rules',NULL,'carded',1800500400000,0,'“Ratified “Send nothing in my name”” had drifted after 14 days. constitution.md was compared with what you ratified, and says something else. That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change','card-1018',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1031,'checkbacks','change-8',NULL,'change-8','checkback-unknown','rules',NULL,'carded',1800500400000,0,'“Merged “Stop losing a cent on some prices” into main” could not be checked after 14 days. It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d. That is no evidence either way. It was made late, 22 days after the change','card-1019',NULL,1800500400000,NULL);
REPLACE INTO findings VALUES (1032,'silence','item-17','item-17',NULL,'waiting-on-author','rules',NULL,'queued',1800360000000,0,'commission-18 passed, and is not merged',NULL,NULL,1801191600000,'0 0');
REPLACE INTO findings VALUES (1033,'silence','item-1021','item-1021',NULL,'waiting-on-author','rules',NULL,'carded',1800500400000,0,'commission-1020 passed, and is not merged','card-1015',NULL,1801191600000,'0 0');
REPLACE INTO findings VALUES (1034,'silence','item-1022','item-1022',NULL,'waiting-on-author','rules',NULL,'carded',1800500400000,0,'commission-1021 passed, and is not merged','card-1016',NULL,1801191600000,'0 0');
REPLACE INTO findings VALUES (1035,'queues','drain',NULL,'the drain','drain-behind','rules',NULL,'queued',1801191600000,0,'1 finding waits for a card, some for over a week',NULL,NULL,1801191600000,NULL);
REPLACE INTO classifications VALUES ('0568cd8d776962aeeb16888fa8f1456a185491ff3c4d6e26dc279279af7a8a24','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('097415f6d1f6e63d0eca26a1d42cbebed10f0d633f777edbd6a5f6e7c787fdb1','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('1aa009ec7c4d34faa0b299e7eddaae89f24dd3c55ec0c1808a7ccf2575a63110','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('3e73350385d753c20486a895dfb2ceb0277f8af9b824934a53572f66394404e6','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('4babfb5571f0d4330cacfd4b5b7ae43e3b9e456fc8bfe54d7c0e2c39490863cc','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('80bc9581d4de9205cdf52f8ea644687e8c0ac7e850ae8562f4edb4157d96c3f7','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('d6e1c3f766d12c9a26b4a531e628edb749820a412eb087e22a827296e959c080','stalled','nothing has moved');
REPLACE INTO classifications VALUES ('ef044b3292ababcb0ef2d6fb51d9611f74417d4ceeb7d82a08e420d9b7f722a7','stalled','nothing has moved');
REPLACE INTO queue_marks VALUES ('["TODO.md","README.md"]',14,'8d2686d808b328069cf3daffe9a691d5170a96aa39122a06dff4b3dc31201fad',1798520623727);
REPLACE INTO queue_marks VALUES ('commissions',0,'24',1801191600000);
REPLACE INTO queue_marks VALUES ('notices',0,'5',1801191600000);
REPLACE INTO changes VALUES (1,'ruling-1: Prices are whole cents','That what you ruled is so','{"kind":"ruling","ruling":"ruling-1"}',1798520610952,NULL);
REPLACE INTO changes VALUES (2,'ruling-2: Old rule','That what you ruled is so','{"kind":"ruling","ruling":"ruling-2"}',1798520611210,NULL);
REPLACE INTO changes VALUES (3,'Edited actions, jobs, watch and notify in steward.yaml','Not stated','{"kind":"configuration","before":{"actions":"44136fa355b3678a","jobs":"44136fa355b3678a","watch":"bad186ecef6748fc","notify":"4f53cda18c2baa0c"},"after":{"actions":"d6d626f4f73b8872","jobs":"05346d591a14bb21","watch":"8a0b91703cc8fa08","notify":"210efd731f9fadc1"}}',1798520613555,NULL);
REPLACE INTO changes VALUES (4,'Moved the cache','Faster','{"kind":"stated","check":"true"}',1798520613915,NULL);
REPLACE INTO changes VALUES (5,'Ratified “Stay in the workspace”','That Steward keeps to this clause','{"kind":"ratification","clause":"stay-in-the-workspace","hash":"922bdce80168"}',1798520615834,NULL);
REPLACE INTO changes VALUES (6,'Ratified “Spend nothing unbudgeted”','That Steward keeps to this clause','{"kind":"ratification","clause":"spend-nothing-unbudgeted","hash":"06123f6dee0d"}',1798520615836,NULL);
REPLACE INTO changes VALUES (7,'Ratified “Send nothing in my name”','That Steward keeps to this clause','{"kind":"ratification","clause":"send-nothing-in-my-name","hash":"33d6863478e5"}',1798520615836,NULL);
REPLACE INTO changes VALUES (8,'Merged “Stop losing a cent on some prices” into main','Stop losing a cent on some prices','{"kind":"merge","merge":"merge-1"}',1798520645062,NULL);
REPLACE INTO changes VALUES (9,'Edited night, redis, seats, orchestrator, actions, watch, drills, voice and notify in steward.yaml','Not stated','{"kind":"configuration","before":{"night":"8c88131e272935c2","redis":"634635a2166efa2a","seats":"22939bddc628df5b","orchestrator":"e913b3b744c2980b","actions":"d6d626f4f73b8872","watch":"8a0b91703cc8fa08","drills":"e4ee343ddea0000d","voice":"2eeabf6f96f3d155","notify":"210efd731f9fadc1"},"after":{"night":"d0b01fb83e51013b","redis":"9f3becba6e4b1583","seats":"44136fa355b3678a","orchestrator":"b7792d03541486a5","actions":"44136fa355b3678a","watch":"bad186ecef6748fc","drills":"9f3becba6e4b1583","voice":"06e984684ea6cc22","notify":"4f53cda18c2baa0c"}}',1800360000000,NULL);
REPLACE INTO changes VALUES (1010,'Edited night, sandbox, seats, orchestrator, autopilot, checkout and jobs in steward.yaml','Not stated','{"kind":"configuration","before":{"night":"d0b01fb83e51013b","sandbox":"634635a2166efa2a","seats":"44136fa355b3678a","orchestrator":"b7792d03541486a5","autopilot":"3d16031ce0ebfef8","checkout":"20018342ef741111","jobs":"05346d591a14bb21"},"after":{"night":"58132123fd77549f","sandbox":"9f3becba6e4b1583","seats":"a1bec4bcd3945030","orchestrator":"dfc53d0e2d0ba6e9","autopilot":"db2470b1858256b2","checkout":"518adae4716e1203","jobs":"241dc4dd619afd8c"}}',1800496800000,NULL);
REPLACE INTO changes VALUES (1011,'ruling-1009: This allows network for the job export','That what you ruled is so','{"kind":"ruling","ruling":"ruling-1009"}',1800500400000,NULL);
REPLACE INTO changes VALUES (1012,'Ratified “Publish”','That Steward keeps to this clause','{"kind":"ratification","clause":"publish","hash":"a3b8edf44ec1"}',1801195200000,NULL);
REPLACE INTO reports VALUES (1,'work','commission-4.1','Draft the release notes','Release notes','["This passed its gate.","Release notes"]',NULL,'["commission-4.1"]',NULL,1798520593205,30.996,1800496800000,1798520615301,1798520615311,NULL,'# Draft the release notes

**Correction, Tuesday 29 December 2026 at 05:03.** One word was wrong.

This passed its gate.

Release notes  
- Add a failing test for the missing cent  
- Add the yen and the dinar to the currency data  
- Plan the spring release  
- Describe discounts in the README  
- Generate the currency table from data  
- Start the invoicing library','# Draft the release notes

> **Correction, Tuesday 29 December 2026 at 05:03.** One word was wrong.

This passed its gate. It produced a document of 45 words. Its text holds “currency”, as you required. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-4](/work/commission-4)

---

Release notes  
- Add a failing test for the missing cent  
- Add the yen and the dinar to the currency data  
- Plan the spring release  
- Describe discounts in the README  
- Generate the currency table from data  
- Start the invoicing library
',NULL);
REPLACE INTO reports VALUES (2,'work','commission-5.1','Explain discounts to customers','A discount comes off the total, rounded to the cent.','["This passed its gate.","A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model."]',NULL,'["commission-5.1"]',NULL,1798520593223,12.996,1800496800000,1798520595033,NULL,NULL,'# Explain discounts to customers

This passed its gate.

A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.','# Explain discounts to customers

This passed its gate. It produced a document of 21 words. It is the work of scripted-large on the seat scripted-a, for 1,892 tokens. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-5](/work/commission-5)

---

A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.
',NULL);
REPLACE INTO reports VALUES (3,'work','commission-6.2','Write the upgrade guide','Check any price that ends in 99 cents.','["This passed its gate.","Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model."]',NULL,'["commission-6.2"]',NULL,1798520593229,11.988,1800496800000,1798520595033,NULL,NULL,'# Write the upgrade guide

This passed its gate.

Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.','# Write the upgrade guide

This passed its gate. It produced a document of 19 words. It is the work of scripted-large on the seat scripted-b, for 3,767 tokens. “Write the upgrade guide” was commissioned on scripted-large, and the provider’s reply named scripted-small. That work was not accepted. It was rerun on scripted-large, and passed: the two texts differ; the substitute’s would have passed the rest of the gate. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-6](/work/commission-6)

---

Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.
',NULL);
REPLACE INTO reports VALUES (4,'night',NULL,'Night report, Tuesday 29 December 2026','Another model than the commissioned one answered for “Write the upgrade guide”, and that work was not accepted.','["Another model than the commissioned one answered for “Write the upgrade guide”, and that work was not accepted. It was rerun on the right one.","Five of six commissions passed the gate, and two changes are ready for you to merge. The gate stopped “Simplify the sum of an invoice”: the check “totals” passed before, and fails now.","Models used 855,261 tokens. Steward has now used 85% of the budget of scripted-a and under 1% of the budget of scripted-b. The lease moved from scripted-a to scripted-b.","Eight of your 12 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed, one seems to be waiting on you and six are simply stalled. One is high priority and the oldest has been quiet for up to 41 days.","The one to look at first is “Decide whether prices are shown with tax or without”: quiet for up to 9 days; it asks for a decision.","Seven questions wait for you, and together they cover every quiet item."]',NULL,'["commission-1.1","commission-2.1","commission-3.1","commission-4.1","commission-5.1","commission-6.2","commission-6.1"]',93,1798520595117,287.1,1800496800000,1798520600322,NULL,1798520995207,'# Night report, Tuesday 29 December 2026

## The short version

Another model than the commissioned one answered for “Write the upgrade guide”, and that work was not accepted. It was rerun on the right one.

Five of six commissions passed the gate, and two changes are ready for you to merge. The gate stopped “Simplify the sum of an invoice”: the check “totals” passed before, and fails now.

Models used 855,261 tokens. Steward has now used 85% of the budget of scripted-a and under 1% of the budget of scripted-b. The lease moved from scripted-a to scripted-b.

Eight of your 12 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed, one seems to be waiting on you and six are simply stalled. One is high priority and the oldest has been quiet for up to 41 days.

The one to look at first is “Decide whether prices are shown with tax or without”: quiet for up to 9 days; it asks for a decision.

Seven questions wait for you, and together they cover every quiet item.

## Needs you

Card 2. Merge “Stop losing a cent on some prices”? Steward suggests: merge.

Card 1. Merge “Bring the currency table up to date”? Steward suggests: merge.

Card 3. Keep this item that seems to be waiting on you? It is “Decide whether prices are shown with tax or without”. Steward suggests: keep.

Card 4. Close this item that looks finished? It is “TAL-7: Accept a percentage discount”. Steward suggests: close.

Card 5. Keep this pressing item that nobody is moving? It is “Renew the signing certificate”. Steward suggests: keep.

Card 6. Park these three items that have been quiet for two weeks or more? The first is “Export invoices as PDF”. Steward suggests: park.

Card 7. Park these two low-priority items? The first is “Try a darker colour for the invoice header”. Steward suggests: park.

## What got done

“Stop losing a cent on some prices”. The check “rounding” was red, and is now green. The check “totals” was green before and still is, so it shows no regression, and no more than that.

“Bring the currency table up to date”. The check “totals” was green before and still is, so it shows no regression, and no more than that. It wrote src/currencies.js, as it had to.

“Draft the release notes”. It produced a document of 45 words. Its text holds “currency”, as you required.

“Explain discounts to customers”. It produced a document of 21 words. It is the work of scripted-large on the seat scripted-a, for 1,892 tokens.

“Write the upgrade guide”. It produced a document of 19 words. It is the work of scripted-large on the seat scripted-b, for 3,767 tokens.

## What changed

At 05:03 the lease moved from scripted-a to scripted-b, because the seat scripted-a had reached 85%.

From TODO.md, Steward took in 13 items.

There is one more: see the page.

## What broke

Another model worked on “Write the upgrade guide”. It was commissioned on scripted-large, and the provider’s reply named scripted-small. None of that work was accepted. It was rerun on scripted-large: the two texts differ; the substitute’s would have passed the rest of the gate.

“Simplify the sum of an invoice” failed. The check “totals” passed before, and fails now. Nothing of it was merged.

## What we still don’t know

**How long seven of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds.

**Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items.','# Night report, Tuesday 29 December 2026

The night ran at 05:03 (UTC).

## The short version

- Another model than the commissioned one answered for “Write the upgrade guide”, and that work was not accepted. It was rerun on the right one. [event 62](/log?ids=62)
- Five of six commissions passed the gate, and two changes are ready for you to merge. The gate stopped “Simplify the sum of an invoice”: the check “totals” passed before, and fails now. [work](/work)
- Models used 855,261 tokens. Steward has now used 85% of the budget of scripted-a and under 1% of the budget of scripted-b. The lease moved from scripted-a to scripted-b. [seats](/seats) [7 events](/log?ids=9,18,43,52,55,59,66)
- Eight of your 12 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed, one seems to be waiting on you and six are simply stalled. One is high priority and the oldest has been quiet for up to 41 days. [2 events](/log?ids=76,92)
- The one to look at first is “Decide whether prices are shown with tax or without”: quiet for up to 9 days; it asks for a decision. [item-8](/items/item-8)
- Seven questions wait for you, and together they cover every quiet item. [cards](/cards)

## Needs you

### Merge “Stop losing a cent on some prices”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +1 −1: src/money.js
- **Checks:** rounding: fail before, pass after; totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/1-stop-losing-a-cent-on-some-prices

Steward suggests **merge**: bring it into main, and close its item. You can also answer `retry`, `keep` or `no`.

```
steward card answer card-2 merge
```

[card-2](/cards/card-2)

### Merge “Bring the currency table up to date”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +2 −0: src/currencies.js
- **Checks:** totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/2-bring-the-currency-table-up-to-date

Steward suggests **merge**: bring it into main, and close its item. You can also answer `retry`, `keep` or `no`.

```
steward card answer card-1 merge
```

[card-1](/cards/card-1)

### Keep this item that seems to be waiting on you?

Nothing will move here until you decide, review or reply.

- **Decide whether prices are shown with tax or without** `item-8` *Quiet for up to 9 days; it asks for a decision*

Steward suggests **keep**: leave open, and do not ask again for 14 days. You can also answer `park`, `drop` or `close`.

```
steward card answer card-3 keep
```

[card-3](/cards/card-3)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Keep this pressing item that nobody is moving?

High-priority or overdue work has gone quiet. Either it needs someone, or it is not pressing after all.

- **Renew the signing certificate** `item-9` *Priority 1, quiet for up to 9 days*

Steward suggests **keep**: leave open, and do not ask again for 14 days. You can also answer `tonight`, `park` or `drop`.

```
steward card answer card-5 keep
```

[card-5](/cards/card-5)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 41 days*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 41 days*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 41 days*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What got done

### Stop losing a cent on some prices

The check “rounding” was red, and is now green. The check “totals” was green before and still is, so it shows no regression, and no more than that.

It is on `steward/1-stop-losing-a-cent-on-some-prices` (1 file, +1 −1).

```
steward commission diff commission-1
steward commission merge commission-1
```

[commission-1](/work/commission-1)

### Bring the currency table up to date

The check “totals” was green before and still is, so it shows no regression, and no more than that. It wrote src/currencies.js, as it had to.

It is on `steward/2-bring-the-currency-table-up-to-date` (1 file, +2 −0).

```
steward commission diff commission-2
steward commission merge commission-2
```

[commission-2](/work/commission-2)

### Draft the release notes

It produced a document of 45 words. Its text holds “currency”, as you required.

```
Release notes
- Add a failing test for the missing cent
- Add the yen and the dinar to the currency data
- Plan the spring release
- Describe discounts in the README
- Generate the currency table from data
- Start the invoicing library
```

[commission-4](/work/commission-4) [report-1](/reports/report-1)

### Explain discounts to customers

It produced a document of 21 words. It is the work of scripted-large on the seat scripted-a, for 1,892 tokens.

```
A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.
```

[commission-5](/work/commission-5) [report-2](/reports/report-2)

### Write the upgrade guide

It produced a document of 19 words. It is the work of scripted-large on the seat scripted-b, for 3,767 tokens.

```
Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.
```

[commission-6](/work/commission-6) [report-3](/reports/report-3)

## What changed

At 05:03 the lease moved from scripted-a to scripted-b, because the seat scripted-a had reached 85%. The seat scripted-b has 95 points left and resets at 2026-12-29 10:03. No other is fit. A real call showed that it serves scripted-large. That began generation 2. [5 events](/log?ids=48,49,50,54,55)

From TODO.md, Steward took in 13 items. [event 1](/log?ids=1)

In the git history it found one new mention of an item. [event 2](/log?ids=2)

## What broke

### Another model worked on “Write the upgrade guide”

**How it was detected.** It was commissioned on scripted-large, and the provider’s reply named scripted-small.

**What was done.** None of that work was accepted. It was rerun on scripted-large: the two texts differ; the substitute’s would have passed the rest of the gate.

[commission-6](/work/commission-6) [2 events](/log?ids=62,69)

### Simplify the sum of an invoice

**How it was detected.** The check “totals” passed before, and fails now.

```
ok      lines add up
FAILED  a discount comes off the total: expected 2700, got 3000
```

**What caused it.** Unknown beyond that: nothing has diagnosed it.

**What was done.** It was not accepted or merged, and it is not run again unless you retry it. It is on `steward/3-simplify-the-sum-of-an-invoice` (1 file, +1 −1).

[commission-3](/work/commission-3)

## What we still don’t know

- **How long seven of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 92](/log?ids=92)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items. [findings](/findings) [event 92](/log?ids=92)

## Technical detail

Generation 2 wrote this report, on the seat scripted-b. Spend is Steward’s own, and which model served a call is the provider’s word. Up to the writing of this report, the night took 3 seconds, on Redis. Steward could not keep the machine awake (Failed to connect to bus: No such file or directory). The registry holds 12 open, 0 parked, 3 done and 0 dropped. [log](/log?from=1&to=93)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 13 | 0 |

[event 16](/log?ids=16)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| scripted-a | 851,443 | unpriced | 85%, schedule | 12-29 10:03 |
| scripted-b | 3,818 | unpriced | 0% | 12-29 10:03 |

[seats](/seats) [6 events](/log?ids=9,18,43,52,59,66)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 12 | 0 | 8 |
| watchdog | 10 | 0 | 0 |
| closure | 7 | 0 | 1 |
| queues | 3 | 0 | 0 |
| visibility | 3 | 0 | 0 |
| rulings | 0 | 0 | 0 |
| jobs | 0 | 0 | 0 |
| ceilings | 0 | 0 | 0 |
| checkbacks | 0 | 0 | 0 |
| leftovers | 0 | 0 | 0 |

[10 events](/log?ids=76,77,78,79,80,81,82,83,84,85)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 9 | 0 | 0 | 0 |

[event 91](/log?ids=91)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
',NULL);
REPLACE INTO reports VALUES (5,'work','trial-1','Trial: speed','The prediction held, on n = 5 pairs.','["This is the result of trial-1.","The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others."]',NULL,'[]',NULL,1798520621617,94.032,1800496800000,1798520628208,1798520628221,NULL,'# Trial: speed

**Correction, Tuesday 29 December 2026 at 05:03.** The counts are made up.

This is the result of trial-1.

The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.

## What was registered

- **Prediction.** The second script counts more.
- **Falsifier.** It is not ahead in five rounds.
- **Judged by.** b is higher than a, by the figure in its deliverable (“count”).
- **Fixed.** On 2026-12-29 05:03, before any cell ran, at 081da2587c.
- **Arm a.** echo count 1
- **Arm b.** echo count 2

## Cells

| Task | a | b |
| --- | --- | --- |
| one #1 | 1 [commission-7](/work/commission-7) | 2 [commission-8](/work/commission-8) |
| one #2 | 1 [commission-10](/work/commission-10) | 2 [commission-9](/work/commission-9) |
| one #3 | 1 [commission-11](/work/commission-11) | 2 [commission-12](/work/commission-12) |
| one #4 | 1 [commission-14](/work/commission-14) | 2 [commission-13](/work/commission-13) |
| one #5 | 1 [commission-15](/work/commission-15) | 2 [commission-16](/work/commission-16) |','# Trial: speed

> **Correction, Tuesday 29 December 2026 at 05:03.** The counts are made up.

This is the result of trial-1. Every figure is read from its cells’ receipts. [trial-1](/trials/trial-1)

---

The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.

## What was registered

- **Prediction.** The second script counts more.
- **Falsifier.** It is not ahead in five rounds.
- **Judged by.** b is higher than a, by the figure in its deliverable (“count”).
- **Fixed.** On 2026-12-29 05:03, before any cell ran, at 081da2587c.
- **Arm a.** echo count 1
- **Arm b.** echo count 2

## Cells

| Task | a | b |
| --- | --- | --- |
| one #1 | 1 [commission-7](/work/commission-7) | 2 [commission-8](/work/commission-8) |
| one #2 | 1 [commission-10](/work/commission-10) | 2 [commission-9](/work/commission-9) |
| one #3 | 1 [commission-11](/work/commission-11) | 2 [commission-12](/work/commission-12) |
| one #4 | 1 [commission-14](/work/commission-14) | 2 [commission-13](/work/commission-13) |
| one #5 | 1 [commission-15](/work/commission-15) | 2 [commission-16](/work/commission-16) |
',NULL);
REPLACE INTO reports VALUES (6,'night',NULL,'Night report, Tuesday 29 December 2026','One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)).','["One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)).","The trial speed has ended. The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.","The job export ran once, and passed.","The lease moved from scripted-b to a caretaker.","From an earlier night, “Stop losing a cent on some prices” still waits for you: it passed, and is not merged. So does one more.","Six of your 11 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and five are simply stalled. The oldest has been quiet for up to 41 days. The count is down from 8 in the last report.","The one to look at first is “TAL-7: Accept a percentage discount”: quiet for 19 days; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this.","Seven questions wait for you, and together they cover every quiet item."]',NULL,'[]',238,1798520623891,249.84,1800496800000,1798520626823,1798520626833,NULL,'# Night report, Tuesday 29 December 2026

## The short version

One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)).

The trial speed has ended. The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.

The job export ran once, and passed.

The lease moved from scripted-b to a caretaker.

From an earlier night, “Stop losing a cent on some prices” still waits for you: it passed, and is not merged. So does one more.

Six of your 11 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and five are simply stalled. The oldest has been quiet for up to 41 days. The count is down from 8 in the last report.

The one to look at first is “TAL-7: Accept a percentage discount”: quiet for 19 days; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this.

Seven questions wait for you, and together they cover every quiet item.

## Needs you

Card 10. The seat scripted-b cannot be used. Try it again? Steward suggests: retry.

Card 11. The seat scripted-a cannot be used. Try it again? Steward suggests: retry.

Card 8. Merge “Stop losing a cent on some prices”? Steward suggests: merge.

Card 9. Merge “Bring the currency table up to date”? Steward suggests: merge.

Card 4. Close this item that looks finished? It is “TAL-7: Accept a percentage discount”. Steward suggests: close.

Card 6. Park these three items that have been quiet for two weeks or more? The first is “Export invoices as PDF”. Steward suggests: park.

Card 7. Park these two low-priority items? The first is “Try a darker colour for the invoice header”. Steward suggests: park.

## What changed

At 05:03 the lease moved from scripted-b to a caretaker, because the seat scripted-b could not go on: it could not be reached (ECONNREFUSED).

One report was corrected.

You answered two questions, and Steward parked one item and took up one item.

You ratified “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”. You ruled “Prices are whole cents”. You struck out ruling-2.

## What broke

The seat scripted-b could not be used. It could not be reached (ECONNREFUSED).

The seat scripted-a could not be used. It could not be reached (ECONNREFUSED).

## Intentions and outcomes

Seven changes were made on purpose, and each is looked at again after 3 and 14 days.

## What we still don’t know

**How long five of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds.

**Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items.

**Whether export did any good.** With no gate, a pass only says that the command exited 0.','# Night report, Tuesday 29 December 2026

The night ran at 05:03 (UTC).

## The short version

- One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)). [seats](/seats)
- The trial speed has ended. The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others. [trial-1](/trials/trial-1) [report-5](/reports/report-5)
- The job export ran once, and passed. [jobs](/jobs) [event 142](/log?ids=142)
- The lease moved from scripted-b to a caretaker. [seats](/seats) [3 events](/log?ids=207,214,219)
- From an earlier night, “Stop losing a cent on some prices” still waits for you: it passed, and is not merged. So does one more. [commission-1](/work/commission-1) [commission-2](/work/commission-2)
- Six of your 11 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and five are simply stalled. The oldest has been quiet for up to 41 days. The count is down from 8 in the last report. [2 events](/log?ids=227,238)
- The one to look at first is “TAL-7: Accept a percentage discount”: quiet for 19 days; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this. [item-3](/items/item-3)
- Seven questions wait for you, and together they cover every quiet item. [cards](/cards)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Merge “Stop losing a cent on some prices”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +1 −1: src/money.js
- **Checks:** rounding: fail before, pass after; totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/1-stop-losing-a-cent-on-some-prices
- **Publish runs:** true
- **Its target:** steward/1-stop-losing-a-cent-on-some-prices
- **To undo it:** nothing

Steward suggests **merge**: bring it into main, and close its item. You can also answer `publish`, `retry`, `keep` or `no`.

```
steward card answer card-8 merge
```

[card-8](/cards/card-8)

### Merge “Bring the currency table up to date”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +2 −0: src/currencies.js
- **Checks:** totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/2-bring-the-currency-table-up-to-date
- **Publish runs:** true
- **Its target:** steward/2-bring-the-currency-table-up-to-date
- **To undo it:** nothing

Steward suggests **merge**: bring it into main, and close its item. You can also answer `publish`, `retry`, `keep` or `no`.

```
steward card answer card-9 merge
```

[card-9](/cards/card-9)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 41 days*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 41 days*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 41 days*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What changed

At 05:03 the lease moved from scripted-b to a caretaker, because the seat scripted-b could not go on: it could not be reached (ECONNREFUSED). The seat scripted-a is not fit: it could not be reached (ECONNREFUSED). That began generation 7. [5 events](/log?ids=210,211,217,218,219)

One report was corrected. [report-1](/reports/report-1)

You answered two questions, and Steward parked one item and took up one item. [6 events](/log?ids=112,116,124,126,129,131)

You ratified “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”. You ruled “Prices are whole cents”. You struck out ruling-2. [8 events](/log?ids=110,114,117,123,128,155,157,159)

## What broke

### The seat scripted-b could not be used

**What happened.** It could not be reached (ECONNREFUSED).

**What was done.** It is left alone until 2026-12-29 06:03.

[event 208](/log?ids=208)

### The seat scripted-a could not be used

**What happened.** It could not be reached (ECONNREFUSED).

**What was done.** It is left alone until 2026-12-29 06:03.

[event 215](/log?ids=215)

## Intentions and outcomes

Seven changes were made on purpose, and each is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| ruling-1: Prices are whole cents [change-1](/changes#change-1) | That what you ruled is so | 2027-01-01 | 2027-01-12 |
| ruling-2: Old rule [change-2](/changes#change-2) | That what you ruled is so | 2027-01-01 | 2027-01-12 |
| Edited actions, jobs, watch and notify in steward.yaml [change-3](/changes#change-3) | Not stated | 2027-01-01 | 2027-01-12 |
| Moved the cache [change-4](/changes#change-4) | Faster | 2027-01-01 | 2027-01-12 |
| Ratified “Stay in the workspace” [change-5](/changes#change-5) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |
| Ratified “Spend nothing unbudgeted” [change-6](/changes#change-6) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |
| Ratified “Send nothing in my name” [change-7](/changes#change-7) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |

[changes](/changes)

## What we still don’t know

- **How long five of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 238](/log?ids=238)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items. [findings](/findings) [event 238](/log?ids=238)
- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)

## Technical detail

Generation 7 wrote this report, as caretaker. Nothing was spent: no model answered. Up to the writing of this report, the night took 7 seconds, on Redis. Steward could not keep the machine awake (Failed to connect to bus: No such file or directory). The registry holds 11 open, 1 parked, 4 done and 0 dropped. [log](/log?from=94&to=238)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 13 | 0 |

[event 164](/log?ids=164)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| scripted-a | 0 | unpriced | 85%, schedule | 12-29 10:03 |
| scripted-b | 0 | unpriced | 0% | 12-29 10:03 |

[seats](/seats) [2 events](/log?ids=207,214)

| Job | Passed | Not passed | Late | Missed | Skipped |
| --- | --- | --- | --- | --- | --- |
| export | 1 | 0 | 0 | 0 | 0 |

[event 142](/log?ids=142)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 11 | 0 | 6 |
| watchdog | 10 | 0 | 0 |
| closure | 9 | 0 | 1 |
| visibility | 5 | 0 | 0 |
| queues | 4 | 0 | 0 |
| rulings | 2 | 0 | 0 |
| jobs | 1 | 0 | 0 |
| ceilings | 0 | 0 | 0 |
| checkbacks | 0 | 0 | 0 |
| leftovers | 0 | 0 | 0 |

[10 events](/log?ids=227,228,229,230,231,232,233,234,235,236)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 7 | 0 | 0 | 0 |

[event 237](/log?ids=237)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
',NULL);
REPLACE INTO reports VALUES (1007,'work','commission-1022.1','Some work','A note.','["This passed its gate.","A note."]',NULL,'["commission-1022.1"]',NULL,1800500400000,NULL,NULL,1800500400000,NULL,NULL,'# Some work

This passed its gate.

A note.','# Some work

This passed its gate. It produced a document of two words. It is the work of big-5 on the seat shared, for 110 tokens. It was finished at 2027-01-21 03:00. Nothing has checked whether what it says is true. [commission-1022](/work/commission-1022)

---

A note.
',NULL);
REPLACE INTO reports VALUES (1008,'day','unasked/2027-01-19','Day report, Tuesday 19 January 2027','“Round halves up” passed the gate, and one change is ready for you to merge.','["“Round halves up” passed the gate, and one change is ready for you to merge.","The job export ran once, and passed. 20 slots of export were missed while Steward was not running.","About export: 10 of its latest slots were missed, because Steward was not running.","There was no sweep on this day, so it says nothing of what has gone quiet.","Five questions wait for you still."]',NULL,'["commission-18.1"]',NULL,1800500400000,NULL,NULL,NULL,NULL,NULL,'# Day report, Tuesday 19 January 2027

## The short version

“Round halves up” passed the gate, and one change is ready for you to merge.

The job export ran once, and passed. 20 slots of export were missed while Steward was not running.

About export: 10 of its latest slots were missed, because Steward was not running.

There was no sweep on this day, so it says nothing of what has gone quiet.

Five questions wait for you still.

## Needs you

Card 10. The seat scripted-b cannot be used. Try it again? Steward suggests: retry.

Card 11. The seat scripted-a cannot be used. Try it again? Steward suggests: retry.

Card 4. Close this item that looks finished? It is “TAL-7: Accept a percentage discount”. Steward suggests: close.

Card 6. Park these three items that have been quiet for two weeks or more? The first is “Export invoices as PDF”. Steward suggests: park.

Card 7. Park these two low-priority items? The first is “Try a darker colour for the invoice header”. Steward suggests: park.

## What got done

“Round halves up”. One test went from red to green: “test/lib.test.js \> odd”.

## What we still don’t know

**Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to.','# Day report, Tuesday 19 January 2027

This covers the calendar day, from midnight to midnight (UTC). It was written on Thursday 21 January 2027, and marks what is known only since.

## The short version

- “Round halves up” passed the gate, and one change is ready for you to merge. [commission-18](/work/commission-18)
- The job export ran once, and passed. 20 slots of export were missed while Steward was not running. [jobs](/jobs) [21 events](/log?from=281&to=328&types=slot.ended)
- About export: 10 of its latest slots were missed, because Steward was not running. [findings](/findings)
- There was no sweep on this day, so it says nothing of what has gone quiet. [findings](/findings)
- Five questions wait for you still. [cards](/cards)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Escalated after 22 days undecided; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What got done

### Round halves up

One test went from red to green: “test/lib.test.js \> odd”.

```
steward commission diff commission-18
steward commission merge commission-18
```

[commission-18](/work/commission-18)

## Intentions and outcomes

One change was made on purpose, and it is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| Edited night, redis, seats, orchestrator, actions, watch, drills, voice and notify in steward.yaml [change-9](/changes#change-9) | Not stated | 2027-01-22 | 2027-02-02 |

[changes](/changes)

## What we still don’t know

- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)
- **Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to. [jobs](/jobs)

[What was examined](/reports/report-1008/details)
','# Day report, Tuesday 19 January 2027: what was examined

[report-1008](/reports/report-1008)

## Technical detail

Generation 1016 wrote this report, on the seat shared. Nothing was spent: no model was called. [log](/log?from=274&to=332)

| Job | Passed | Not passed | Late | Missed | Skipped |
| --- | --- | --- | --- | --- | --- |
| export | 1 | 0 | 1 | 20 | 0 |

[21 events](/log?from=281&to=328&types=slot.ended)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| jobs | 1 | 0 | 1 |

[event 325](/log?ids=325)
');
REPLACE INTO reports VALUES (1009,'night',NULL,'Night report, Thursday 21 January 2027','The pull request for “Raise a” waits on you: it has a comment; it has waited 1 hour.','["The pull request for “Raise a” waits on you: it has a comment; it has waited 1 hour.","Five of six commissions passed the gate, and three changes are ready for you to merge. The gate stopped “Renew the signing certificate”: the model changed nothing.","The job export ran twice, and passed each time. 20 slots of export were missed while Steward was not running.","About change-3: “Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was ma… Three others are like it.","About ruling-1: nobody knows whether it is kept: no text file matches **/*.js.","About change-1: “ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches **/*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the cha… One other is like it.","There is one more kind of finding.","10 of your 15 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and nine are simply stalled. The oldest has been quiet for up to 234 days. The count is up from 6 in the last report.","The one to look at first is “File the receipts”: quiet for up to 234 days; in a model’s reading, “nothing has moved”.","Three amendments are waiting to be ratified: “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”.","13 questions wait for you, and together they cover nine of the quiet items. Another one will come up as you answer.","Models used 550 tokens. Steward has now used 5% of the budget of shared."]',NULL,'["commission-18.1","commission-1019.1","commission-1020.1","commission-1021.1","commission-17.2","commission-1022.1"]',460,1800500400000,NULL,NULL,1800500400000,NULL,NULL,'# Night report, Thursday 21 January 2027

## The short version

The pull request for “Raise a” waits on you: it has a comment; it has waited 1 hour.

Five of six commissions passed the gate, and three changes are ready for you to merge. The gate stopped “Renew the signing certificate”: the model changed nothing.

The job export ran twice, and passed each time. 20 slots of export were missed while Steward was not running.

About change-3: “Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was ma… Three others are like it.

About ruling-1: nobody knows whether it is kept: no text file matches \*\*/\*.js.

About change-1: “ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches \*\*/\*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the cha… One other is like it.

There is one more kind of finding.

10 of your 15 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and nine are simply stalled. The oldest has been quiet for up to 234 days. The count is up from 6 in the last report.

There are three more: see the page.

## Needs you

Card 10. The seat scripted-b cannot be used. Try it again? Steward suggests: retry.

Card 11. The seat scripted-a cannot be used. Try it again? Steward suggests: retry.

Card 4. Close this item that looks finished? It is “TAL-7: Accept a percentage discount”. Steward suggests: close.

Card 6. Park these three items that have been quiet for two weeks or more? The first is “Export invoices as PDF”. Steward suggests: park.

Card 7. Park these two low-priority items? The first is “Try a darker colour for the invoice header”. Steward suggests: park.

Card 1017. Try “Renew the signing certificate” again? Steward suggests: keep.

Card 1014. The pull request for “Raise a” has a comment. Revise it? Steward suggests: revise.

There are six more: see the page.

## What got done

“Round halves up”. One test went from red to green: “test/lib.test.js \> odd”.

“Raise a”. Nothing broke, and nothing shows that it does what was asked.

“Add b”. Nothing broke, and nothing shows that it does what was asked.

“Add b another way”. Nothing broke, and nothing shows that it does what was asked.

“Some work”. It produced a document of two words.

## What changed

One report was corrected.

10 open items are no longer in their tracker: “Export invoices as PDF”, “TAL-7: Accept a percentage discount”, “Send a reminder when an invoice is overdue” and 7 more. Being deleted is not being done, so they stay open here until you say otherwise.

## What broke

“Renew the signing certificate” failed. The model changed nothing. Nothing of it was merged.

## Intentions and outcomes

Edited actions, jobs, watch and notify in steward.yaml. After 14 days, it has drifted.

Ratified “Stay in the workspace”. After 14 days, it has drifted.

Ratified “Spend nothing unbudgeted”. After 14 days, it has drifted.

Ratified “Send nothing in my name”. After 14 days, it has drifted.

Ruling-1: Prices are whole cents. After 14 days, it is not known to hold.

Merged “Stop losing a cent on some prices” into main. After 14 days, it is not known to hold.

## What we still don’t know

**Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to.','# Night report, Thursday 21 January 2027

The night ran at 03:00 (UTC).

## The short version

- The pull request for “Raise a” waits on you: it has a comment; it has waited 1 hour. [commission-1019](/work/commission-1019) [pull request 1](http://github.localhost/author/project-b0400880/pull/1)
- Five of six commissions passed the gate, and three changes are ready for you to merge. The gate stopped “Renew the signing certificate”: the model changed nothing. [work](/work)
- The job export ran twice, and passed each time. 20 slots of export were missed while Steward was not running. [jobs](/jobs) [22 events](/log?from=281&to=369&types=slot.ended)
- About change-3: “Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was ma… Three others are like it. [findings](/findings)
- About ruling-1: nobody knows whether it is kept: no text file matches \*\*/\*.js. [findings](/findings)
- About change-1: “ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches \*\*/\*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the cha… One other is like it. [findings](/findings)
- There is one more kind of finding. [findings](/findings)
- 10 of your 15 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and nine are simply stalled. The oldest has been quiet for up to 234 days. The count is up from 6 in the last report. [2 events](/log?ids=426,459)
- The one to look at first is “File the receipts”: quiet for up to 234 days; in a model’s reading, “nothing has moved”. [item-1019](/items/item-1019)
- Three amendments are waiting to be ratified: “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”. [constitution](/constitution)
- 13 questions wait for you, and together they cover nine of the quiet items. Another one will come up as you answer. [cards](/cards)
- Models used 550 tokens. Steward has now used 5% of the budget of shared. [seats](/seats) [5 events](/log?ids=399,404,411,419,425)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Escalated after 22 days undecided; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

### Try “Renew the signing certificate” again?

It failed its gate, even after a repair: the model changed nothing.

**The model’s own words:**

> A note.

- **Attempts:** two attempts

Steward suggests **keep**: leave it failed, with its item open. You can also answer `retry` or `revise`.

```
steward card answer card-1017 keep
```

[card-1017](/cards/card-1017)

### The pull request for “Raise a” has a comment. Revise it?

A revision goes through the same gate, and nothing is pushed until it is published again.

**A comment:**

> writer:
>
> Why 2?

- **Pull request:** http://github.localhost/author/project-b0400880/pull/1

Steward suggests **revise**: have a model revise it, given what this card shows. You can also answer `keep`.

```
steward card answer card-1014 revise
```

[card-1014](/cards/card-1014)

### And 6 more

To see them all, run `steward card list`.

[cards](/cards)

## What got done

### Round halves up

One test went from red to green: “test/lib.test.js \> odd”.

```
steward commission diff commission-18
steward commission merge commission-18
```

[commission-18](/work/commission-18)

### Raise a

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1019-raise-a` (1 file, +1 −1).

```
steward commission diff commission-1019
steward commission merge commission-1019
```

[commission-1019](/work/commission-1019)

### Add b

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1020-add-b` (1 file, +1 −0).

```
steward commission diff commission-1020
steward commission merge commission-1020
```

[commission-1020](/work/commission-1020)

### Add b another way

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1021-add-b-another-way` (1 file, +1 −0).

```
steward commission diff commission-1021
steward commission merge commission-1021
```

[commission-1021](/work/commission-1021)

### Some work

It produced a document of two words. It is the work of big-5 on the seat shared, for 110 tokens.

```
A note.
```

[commission-1022](/work/commission-1022) [report-1007](/reports/report-1007)

## What changed

One report was corrected. [report-5](/reports/report-5)

You answered three questions. [6 events](/log?ids=259,260,264,266,351,353)

You merged “Stop losing a cent on some prices”. [event 269](/log?ids=269)

At your tap, Steward ran publish for steward/2-bring-the-currency-table-up-to-date. [event 262](/log?ids=262)

10 open items are no longer in their tracker: “Export invoices as PDF”, “TAL-7: Accept a percentage discount”, “Send a reminder when an invoice is overdue” and 7 more. Being deleted is not being done, so they stay open here until you say otherwise. [findings](/findings)

## What broke

### Renew the signing certificate

**How it was detected.** The model changed nothing. It is the work of big-5 on the seat shared, with one repair, for 220 tokens.

**What caused it.** Unknown beyond that: nothing has diagnosed it.

**What was done.** It was not accepted, and it is not run again unless you retry it.

[commission-17](/work/commission-17)

## Intentions and outcomes

### Edited actions, jobs, watch and notify in steward.yaml

**Outcome.** After 14 days, it has drifted. steward.yaml was read again, and has actions, watch and notify as before the edit.

**Limit.** That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change.

[change-3](/changes#change-3)

### Ratified “Stay in the workspace”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-5](/changes#change-5)

### Ratified “Spend nothing unbudgeted”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-6](/changes#change-6)

### Ratified “Send nothing in my name”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-7](/changes#change-7)

### ruling-1: Prices are whole cents

**Intent.** That what you ruled is so.

**Outcome.** After 14 days, it is not known to hold. Its probe examined 0, and could not tell: no text file matches \*\*/\*.js.

**Limit.** A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change.

[change-1](/changes#change-1)

### Merged “Stop losing a cent on some prices” into main

**Intent.** Stop losing a cent on some prices.

**Outcome.** After 14 days, it is not known to hold. It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d.

**Limit.** That is no evidence either way. It was made late, 22 days after the change.

[change-8](/changes#change-8)

## What we still don’t know

- **Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to. [work](/work)

[What was examined](/reports/report-1009/details)
','# Night report, Thursday 21 January 2027: what was examined

[report-1009](/reports/report-1009)

## What changed

From tasks.csv, Steward took in two items. [event 335](/log?ids=335)

## Intentions and outcomes

Three changes were made on purpose, and each is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| Merged “Stop losing a cent on some prices” into main [change-8](/changes#change-8) | Stop losing a cent on some prices | unknown | unknown |
| Edited night, redis, seats, orchestrator, actions, watch, drills, voice and notify in steward.yaml [change-9](/changes#change-9) | Not stated | 2027-01-22 | 2027-02-02 |
| Edited night, sandbox, seats, orchestrator, autopilot, checkout and jobs in steward.yaml [change-1010](/changes#change-1010) | Not stated | 2027-01-24 | 2027-02-04 |

[changes](/changes)

Nothing could be measured about “ruling-2: Old rule”, so it stands as unknown. [changes](/changes)

### Moved the cache

**Intent.** Faster.

**Outcome.** After 14 days, it holds. The check “true” exited with status 0.

**Limit.** It shows only what that check covers, at that moment. It was made late, 22 days after the change.

[change-4](/changes#change-4)

## What we still don’t know

- **How long six of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 459](/log?ids=459)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. A model read eight of the items, and rules sorted the rest. [findings](/findings) [event 459](/log?ids=459)
- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)

## Technical detail

Generation 1016 wrote this report, on the seat shared. Spend is Steward’s own, and which model served a call is the provider’s word. Up to the writing of this report, the night took under a second, on the embedded queue. The registry holds 15 open, 2 parked, 6 done and 0 dropped. [log](/log?from=239&to=460)

The base was e6cf321, which is 19 days old: main is level with origin/main. [event 393](/log?ids=393)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 0 | 0 |
| tasks.csv | 0 | 0 | 2 | 0 |

[2 events](/log?ids=394,395)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| shared | 550 | unpriced | 5% | 01-22 00:00 |

[seats](/seats) [5 events](/log?ids=399,404,411,419,425)

| Job | Passed | Not passed | Late | Missed | Skipped |
| --- | --- | --- | --- | --- | --- |
| export | 2 | 0 | 2 | 20 | 0 |

[22 events](/log?from=281&to=369&types=slot.ended)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 15 | 0 | 10 |
| closure | 15 | 0 | 10 |
| watchdog | 12 | 0 | 0 |
| checkbacks | 8 | 0 | 6 |
| queues | 3 | 0 | 0 |
| jobs | 1 | 0 | 1 |
| visibility | 1 | 0 | 0 |
| leftovers | 1 | 0 | 0 |
| health | 0 | 0 | 0 |
| deadlines | 0 | 0 | 0 |
| rulings | 0 | 1 | 1 |
| ceilings | 0 | 0 | 0 |

[12 events](/log?ids=426,427,428,429,430,431,432,433,434,451,452,453)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 27 | 1 | 0 | 0 |

[event 458](/log?ids=458)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
');
REPLACE INTO reports VALUES (1010,'night',NULL,'Night report, Friday 29 January 2027','The pull request for “Raise a” waits on you: it has a comment; it has waited 8 days.','["The pull request for “Raise a” waits on you: it has a comment; it has waited 8 days. Nothing has happened on it for 8 days.","The job export ran once, and passed. Seven slots of export were missed while Steward was not running.","There are two more kinds of finding.","From an earlier night, “Round halves up” still waits for you: it passed, and is not merged.","Four items went quiet since the last report. The first to look at is “Round halves up”: quiet for 9 days; commission-18 passed, and is not merged.","As before, the constitution has edits to ratify and 13 questions wait for you."]',NULL,'[]',518,1801191600000,NULL,NULL,1801191600000,NULL,NULL,'# Night report, Friday 29 January 2027

## The short version

The pull request for “Raise a” waits on you: it has a comment; it has waited 8 days. Nothing has happened on it for 8 days.

The job export ran once, and passed. Seven slots of export were missed while Steward was not running.

There are two more kinds of finding.

From an earlier night, “Round halves up” still waits for you: it passed, and is not merged.

Four items went quiet since the last report. The first to look at is “Round halves up”: quiet for 9 days; commission-18 passed, and is not merged.

As before, the constitution has edits to ratify and 13 questions wait for you.','# Night report, Friday 29 January 2027

The night ran at 03:00 (UTC).

## The short version

- The pull request for “Raise a” waits on you: it has a comment; it has waited 8 days. Nothing has happened on it for 8 days. [commission-1019](/work/commission-1019) [pull request 1](http://github.localhost/author/project-b0400880/pull/1)
- The job export ran once, and passed. Seven slots of export were missed while Steward was not running. [jobs](/jobs) [8 events](/log?ids=482,484,486,488,490,492,494,501)
- There are two more kinds of finding. [findings](/findings)
- From an earlier night, “Round halves up” still waits for you: it passed, and is not merged. [commission-18](/work/commission-18)
- Four items went quiet since the last report. The first to look at is “Round halves up”: quiet for 9 days; commission-18 passed, and is not merged. [item-17](/items/item-17)
- As before, the constitution has edits to ratify and 13 questions wait for you. [findings](/findings)

## What changed

You answered one question. [3 events](/log?ids=468,471,472)

You ruled “This allows network for the job export”. [2 events](/log?ids=467,469)

[What was examined](/reports/report-1010/details)
','# Night report, Friday 29 January 2027: what was examined

[report-1010](/reports/report-1010)

## The short version

- 14 of your 15 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed, three seem to be waiting on you and 10 are simply stalled. One is high priority and the oldest has been quiet for up to 242 days. The count is up from 10 in the last report. [2 events](/log?ids=502,518)

## Intentions and outcomes

One change was made on purpose, and it is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| ruling-1009: This allows network for the job export [change-1011](/changes#change-1011) | That what you ruled is so | unknown | 2027-02-04 |

[changes](/changes)

Nothing could be measured about “Edited night, redis, seats, orchestrator, actions, watch, d…” and “ruling-1009: This allows network for the job export”, so they stand as unknown. [changes](/changes)

### Edited night, sandbox, seats, orchestrator, autopilot, checkout and jobs in steward.yaml

**Outcome.** After three days, it holds. steward.yaml was read again, and still has the edit.

**Limit.** That shows whether the edit stands, and not whether it helped. It was made late, 8 days after the change.

[change-1010](/changes#change-1010)

## What we still don’t know

- **How long six of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 518](/log?ids=518)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. A model read eight of the items, and rules sorted the rest. [findings](/findings) [event 518](/log?ids=518)
- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)

## Technical detail

Generation 1017 wrote this report, on the seat shared. Nothing was spent: no model was called. Up to the writing of this report, the night took under a second, on the embedded queue. The registry holds 15 open, 2 parked, 6 done and 0 dropped. [log](/log?from=461&to=518)

The base was e6cf321, which is 27 days old: main is level with origin/main. [event 478](/log?ids=478)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 0 | 0 |
| tasks.csv | 0 | 0 | 2 | 0 |

[2 events](/log?ids=479,480)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| shared | 0 | unpriced | 0% | 01-30 00:00 |

[seats](/seats)

| Job | Passed | Not passed | Late | Missed | Skipped |
| --- | --- | --- | --- | --- | --- |
| export | 1 | 0 | 1 | 7 | 0 |

[8 events](/log?ids=482,484,486,488,490,492,494,501)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 15 | 0 | 14 |
| closure | 15 | 0 | 10 |
| watchdog | 12 | 0 | 0 |
| checkbacks | 11 | 0 | 6 |
| queues | 3 | 0 | 1 |
| visibility | 3 | 0 | 0 |
| jobs | 1 | 0 | 1 |
| leftovers | 1 | 0 | 0 |
| health | 0 | 0 | 0 |
| deadlines | 0 | 0 | 0 |
| rulings | 0 | 1 | 1 |
| ceilings | 0 | 0 | 0 |

[12 events](/log?ids=502,503,504,505,506,507,508,509,510,514,515,516)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 30 | 3 | 0 | 0 |

[event 517](/log?ids=517)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
');
REPLACE INTO corrections VALUES (1,'report-1','One word was wrong.',NULL,1798520614557);
REPLACE INTO corrections VALUES (2,'report-5','The counts are made up.',NULL,1798520627688);
REPLACE INTO notices VALUES (1,'command','reports','Correction: Draft the release notes','One word was wrong.

The correction now stands at the head of report-1.','[{"report":"report-1","corrections":1}]','sent',1,NULL,1798520615301);
REPLACE INTO notices VALUES (2,'command','caretaker','No seat is fit, so model work waits','The seat scripted-b could not go on: it could not be reached (ECONNREFUSED). The seat scripted-a is not fit: it could not be reached (ECONNREFUSED).
Commands, jobs and reports go on. See: steward seat list','[]','sent',1,NULL,1798520621585);
REPLACE INTO notices VALUES (3,'command','reports','One new work report','Trial: speed (report-5, passed): The prediction held, on n = 5 pairs.','[{"report":"report-5","corrections":0}]','sent',1,NULL,1798520623711);
REPLACE INTO notices VALUES (4,'command','reports','Night report, Tuesday 29 December 2026','One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)).

The trial speed has ended. The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.

The job export ran once, and passed.

The lease moved from scripted-b to a caretaker.

From an earlier night, “Stop losing a cent on some prices” still waits for you: it passed, and is not merged. So does one more.

Six of your 11 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and five are simply stalled. The oldest has been quiet for up to 41 days. The count is down from 8 in the last report.

The one to look at first is “TAL-7: Accept a percentage discount”: quiet for 19 days; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this.

Seven questions wait for you, and together they cover every quiet item.

card-10: The seat scripted-b cannot be used. Try it again?
card-11: The seat scripted-a cannot be used. Try it again?
card-8: Merge “Stop losing a cent on some prices”?
card-9: Merge “Bring the currency table up to date”?
card-4: Close this item that looks finished?
card-6: Park these three items that have been quiet for two weeks or more?
card-7: Park these two low-priority items?','[{"report":"report-6","corrections":0}]','sent',1,NULL,1798520626823);
REPLACE INTO notices VALUES (5,'command','reports','Correction: Trial: speed','The counts are made up.

The correction now stands at the head of report-5.','[{"report":"report-5","corrections":1}]','sent',1,NULL,1798520628209);
REPLACE INTO errands VALUES (1,'{"kind":"tick"}','{"machine":"host pid:[4026531836]","pid":25468,"startedAt":"1266452"}',NULL,NULL);
REPLACE INTO troubles VALUES ('clock','The clock jumped back, from 2028-01-29 04:00 to 2027-01-29 04:00',1801195200000);
REPLACE INTO entries VALUES (1,'item','item-1',NULL,'Add up the lines of an invoice','

Note: Asked the accountant about VAT');
REPLACE INTO entries VALUES (2,'item','item-2',NULL,'Export invoices as PDF','');
REPLACE INTO entries VALUES (3,'item','item-3',NULL,'TAL-7: TAL-7: Accept a percentage discount','');
REPLACE INTO entries VALUES (4,'item','item-4',NULL,'Send a reminder when an invoice is overdue','');
REPLACE INTO entries VALUES (5,'item','item-5',NULL,'Try a darker colour for the invoice header','');
REPLACE INTO entries VALUES (6,'item','item-6',NULL,'Import customers from a spreadsheet','');
REPLACE INTO entries VALUES (7,'item','item-7',NULL,'Translate the invoice into French','');
REPLACE INTO entries VALUES (8,'item','item-8',NULL,'Decide whether prices are shown with tax or without','');
REPLACE INTO entries VALUES (9,'item','item-9',NULL,'Renew the signing certificate','');
REPLACE INTO entries VALUES (10,'item','item-10',NULL,'Bring the currency table up to date','');
REPLACE INTO entries VALUES (11,'item','item-11',NULL,'Simplify the sum of an invoice','');
REPLACE INTO entries VALUES (12,'item','item-12',NULL,'Stop losing a cent on some prices','');
REPLACE INTO entries VALUES (13,'item','item-13',NULL,'Write the upgrade guide','');
REPLACE INTO entries VALUES (14,'item','item-14',NULL,'Draft the release notes','');
REPLACE INTO entries VALUES (15,'item','item-15',NULL,'Explain discounts to customers','');
REPLACE INTO entries VALUES (16,'chapter','chapter-5.1.1','commission-5.1','Turn 1: no tool was used','## Turn 1

A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.');
REPLACE INTO entries VALUES (17,'chapter','chapter-6.1.1','commission-6.1','Turn 1: no tool was used','## Turn 1

There is nothing to check. This text comes from the demo’s script, and from no model.');
REPLACE INTO entries VALUES (18,'chapter','chapter-6.2.1','commission-6.2','Turn 1: no tool was used','## Turn 1

Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.');
REPLACE INTO entries VALUES (19,'report','report-1',NULL,'Draft the release notes','# Draft the release notes

> **Correction, Tuesday 29 December 2026 at 05:03.** One word was wrong.

This passed its gate. It produced a document of 45 words. Its text holds “currency”, as you required. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-4](/work/commission-4)

---

Release notes  
- Add a failing test for the missing cent  
- Add the yen and the dinar to the currency data  
- Plan the spring release  
- Describe discounts in the README  
- Generate the currency table from data  
- Start the invoicing library
');
REPLACE INTO entries VALUES (20,'report','report-2',NULL,'Explain discounts to customers','# Explain discounts to customers

This passed its gate. It produced a document of 21 words. It is the work of scripted-large on the seat scripted-a, for 1,892 tokens. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-5](/work/commission-5)

---

A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.
');
REPLACE INTO entries VALUES (21,'report','report-3',NULL,'Write the upgrade guide','# Write the upgrade guide

This passed its gate. It produced a document of 19 words. It is the work of scripted-large on the seat scripted-b, for 3,767 tokens. “Write the upgrade guide” was commissioned on scripted-large, and the provider’s reply named scripted-small. That work was not accepted. It was rerun on scripted-large, and passed: the two texts differ; the substitute’s would have passed the rest of the gate. It was finished at 2026-12-29 05:03. Nothing has checked whether what it says is true. [commission-6](/work/commission-6)

---

Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.
');
REPLACE INTO entries VALUES (22,'report','report-4',NULL,'Night report, Tuesday 29 December 2026','# Night report, Tuesday 29 December 2026

The night ran at 05:03 (UTC).

## The short version

- Another model than the commissioned one answered for “Write the upgrade guide”, and that work was not accepted. It was rerun on the right one. [event 62](/log?ids=62)
- Five of six commissions passed the gate, and two changes are ready for you to merge. The gate stopped “Simplify the sum of an invoice”: the check “totals” passed before, and fails now. [work](/work)
- Models used 855,261 tokens. Steward has now used 85% of the budget of scripted-a and under 1% of the budget of scripted-b. The lease moved from scripted-a to scripted-b. [seats](/seats) [7 events](/log?ids=9,18,43,52,55,59,66)
- Eight of your 12 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed, one seems to be waiting on you and six are simply stalled. One is high priority and the oldest has been quiet for up to 41 days. [2 events](/log?ids=76,92)
- The one to look at first is “Decide whether prices are shown with tax or without”: quiet for up to 9 days; it asks for a decision. [item-8](/items/item-8)
- Seven questions wait for you, and together they cover every quiet item. [cards](/cards)

## Needs you

### Merge “Stop losing a cent on some prices”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +1 −1: src/money.js
- **Checks:** rounding: fail before, pass after; totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/1-stop-losing-a-cent-on-some-prices

Steward suggests **merge**: bring it into main, and close its item. You can also answer `retry`, `keep` or `no`.

```
steward card answer card-2 merge
```

[card-2](/cards/card-2)

### Merge “Bring the currency table up to date”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +2 −0: src/currencies.js
- **Checks:** totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/2-bring-the-currency-table-up-to-date

Steward suggests **merge**: bring it into main, and close its item. You can also answer `retry`, `keep` or `no`.

```
steward card answer card-1 merge
```

[card-1](/cards/card-1)

### Keep this item that seems to be waiting on you?

Nothing will move here until you decide, review or reply.

- **Decide whether prices are shown with tax or without** `item-8` *Quiet for up to 9 days; it asks for a decision*

Steward suggests **keep**: leave open, and do not ask again for 14 days. You can also answer `park`, `drop` or `close`.

```
steward card answer card-3 keep
```

[card-3](/cards/card-3)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Keep this pressing item that nobody is moving?

High-priority or overdue work has gone quiet. Either it needs someone, or it is not pressing after all.

- **Renew the signing certificate** `item-9` *Priority 1, quiet for up to 9 days*

Steward suggests **keep**: leave open, and do not ask again for 14 days. You can also answer `tonight`, `park` or `drop`.

```
steward card answer card-5 keep
```

[card-5](/cards/card-5)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 41 days*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 41 days*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 41 days*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What got done

### Stop losing a cent on some prices

The check “rounding” was red, and is now green. The check “totals” was green before and still is, so it shows no regression, and no more than that.

It is on `steward/1-stop-losing-a-cent-on-some-prices` (1 file, +1 −1).

```
steward commission diff commission-1
steward commission merge commission-1
```

[commission-1](/work/commission-1)

### Bring the currency table up to date

The check “totals” was green before and still is, so it shows no regression, and no more than that. It wrote src/currencies.js, as it had to.

It is on `steward/2-bring-the-currency-table-up-to-date` (1 file, +2 −0).

```
steward commission diff commission-2
steward commission merge commission-2
```

[commission-2](/work/commission-2)

### Draft the release notes

It produced a document of 45 words. Its text holds “currency”, as you required.

```
Release notes
- Add a failing test for the missing cent
- Add the yen and the dinar to the currency data
- Plan the spring release
- Describe discounts in the README
- Generate the currency table from data
- Start the invoicing library
```

[commission-4](/work/commission-4) [report-1](/reports/report-1)

### Explain discounts to customers

It produced a document of 21 words. It is the work of scripted-large on the seat scripted-a, for 1,892 tokens.

```
A discount comes off the total, rounded to the cent. This text comes from the demo’s script, and from no model.
```

[commission-5](/work/commission-5) [report-2](/reports/report-2)

### Write the upgrade guide

It produced a document of 19 words. It is the work of scripted-large on the seat scripted-b, for 3,767 tokens.

```
Check any price that ends in 99 cents. This text comes from the demo’s script, and from no model.
```

[commission-6](/work/commission-6) [report-3](/reports/report-3)

## What changed

At 05:03 the lease moved from scripted-a to scripted-b, because the seat scripted-a had reached 85%. The seat scripted-b has 95 points left and resets at 2026-12-29 10:03. No other is fit. A real call showed that it serves scripted-large. That began generation 2. [5 events](/log?ids=48,49,50,54,55)

From TODO.md, Steward took in 13 items. [event 1](/log?ids=1)

In the git history it found one new mention of an item. [event 2](/log?ids=2)

## What broke

### Another model worked on “Write the upgrade guide”

**How it was detected.** It was commissioned on scripted-large, and the provider’s reply named scripted-small.

**What was done.** None of that work was accepted. It was rerun on scripted-large: the two texts differ; the substitute’s would have passed the rest of the gate.

[commission-6](/work/commission-6) [2 events](/log?ids=62,69)

### Simplify the sum of an invoice

**How it was detected.** The check “totals” passed before, and fails now.

```
ok      lines add up
FAILED  a discount comes off the total: expected 2700, got 3000
```

**What caused it.** Unknown beyond that: nothing has diagnosed it.

**What was done.** It was not accepted or merged, and it is not run again unless you retry it. It is on `steward/3-simplify-the-sum-of-an-invoice` (1 file, +1 −1).

[commission-3](/work/commission-3)

## What we still don’t know

- **How long seven of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 92](/log?ids=92)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items. [findings](/findings) [event 92](/log?ids=92)

## Technical detail

Generation 2 wrote this report, on the seat scripted-b. Spend is Steward’s own, and which model served a call is the provider’s word. Up to the writing of this report, the night took 3 seconds, on Redis. Steward could not keep the machine awake (Failed to connect to bus: No such file or directory). The registry holds 12 open, 0 parked, 3 done and 0 dropped. [log](/log?from=1&to=93)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 13 | 0 |

[event 16](/log?ids=16)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| scripted-a | 851,443 | unpriced | 85%, schedule | 12-29 10:03 |
| scripted-b | 3,818 | unpriced | 0% | 12-29 10:03 |

[seats](/seats) [6 events](/log?ids=9,18,43,52,59,66)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 12 | 0 | 8 |
| watchdog | 10 | 0 | 0 |
| closure | 7 | 0 | 1 |
| queues | 3 | 0 | 0 |
| visibility | 3 | 0 | 0 |
| rulings | 0 | 0 | 0 |
| jobs | 0 | 0 | 0 |
| ceilings | 0 | 0 | 0 |
| checkbacks | 0 | 0 | 0 |
| leftovers | 0 | 0 | 0 |

[10 events](/log?ids=76,77,78,79,80,81,82,83,84,85)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 9 | 0 | 0 | 0 |

[event 91](/log?ids=91)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
');
REPLACE INTO entries VALUES (23,'item','item-16',NULL,'Trial: speed','');
REPLACE INTO entries VALUES (24,'ruling','ruling-1',NULL,'','Prices are whole cents');
REPLACE INTO entries VALUES (25,'ruling','ruling-2',NULL,'','Old rule');
REPLACE INTO entries VALUES (26,'ruling','ruling-3',NULL,'','“Keep this item that seems to be waiting on you?” park');
REPLACE INTO entries VALUES (27,'ruling','ruling-4',NULL,'','“Keep this pressing item that nobody is moving?” tonight');
REPLACE INTO entries VALUES (28,'report','report-5',NULL,'Trial: speed','# Trial: speed

> **Correction, Tuesday 29 December 2026 at 05:03.** The counts are made up.

This is the result of trial-1. Every figure is read from its cells’ receipts. [trial-1](/trials/trial-1)

---

The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others.

## What was registered

- **Prediction.** The second script counts more.
- **Falsifier.** It is not ahead in five rounds.
- **Judged by.** b is higher than a, by the figure in its deliverable (“count”).
- **Fixed.** On 2026-12-29 05:03, before any cell ran, at 081da2587c.
- **Arm a.** echo count 1
- **Arm b.** echo count 2

## Cells

| Task | a | b |
| --- | --- | --- |
| one #1 | 1 [commission-7](/work/commission-7) | 2 [commission-8](/work/commission-8) |
| one #2 | 1 [commission-10](/work/commission-10) | 2 [commission-9](/work/commission-9) |
| one #3 | 1 [commission-11](/work/commission-11) | 2 [commission-12](/work/commission-12) |
| one #4 | 1 [commission-14](/work/commission-14) | 2 [commission-13](/work/commission-13) |
| one #5 | 1 [commission-15](/work/commission-15) | 2 [commission-16](/work/commission-16) |
');
REPLACE INTO entries VALUES (29,'report','report-6',NULL,'Night report, Tuesday 29 December 2026','# Night report, Tuesday 29 December 2026

The night ran at 05:03 (UTC).

## The short version

- One commission waits for a seat (scripted-a: it could not be reached (ECONNREFUSED); scripted-b: it could not be reached (ECONNREFUSED)). [seats](/seats)
- The trial speed has ended. The prediction held, on n = 5 pairs. The arm b was higher than a in 5, lower in 0 and level in 0. Two equal arms would do so about 1 time in 32, and the registered bar is 1 time in 20. It rests on one task, and may not carry over to others. [trial-1](/trials/trial-1) [report-5](/reports/report-5)
- The job export ran once, and passed. [jobs](/jobs) [event 142](/log?ids=142)
- The lease moved from scripted-b to a caretaker. [seats](/seats) [3 events](/log?ids=207,214,219)
- From an earlier night, “Stop losing a cent on some prices” still waits for you: it passed, and is not merged. So does one more. [commission-1](/work/commission-1) [commission-2](/work/commission-2)
- Six of your 11 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and five are simply stalled. The oldest has been quiet for up to 41 days. The count is down from 8 in the last report. [2 events](/log?ids=227,238)
- The one to look at first is “TAL-7: Accept a percentage discount”: quiet for 19 days; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this. [item-3](/items/item-3)
- Seven questions wait for you, and together they cover every quiet item. [cards](/cards)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Merge “Stop losing a cent on some prices”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +1 −1: src/money.js
- **Checks:** rounding: fail before, pass after; totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/1-stop-losing-a-cent-on-some-prices
- **Publish runs:** true
- **Its target:** steward/1-stop-losing-a-cent-on-some-prices
- **To undo it:** nothing

Steward suggests **merge**: bring it into main, and close its item. You can also answer `publish`, `retry`, `keep` or `no`.

```
steward card answer card-8 merge
```

[card-8](/cards/card-8)

### Merge “Bring the currency table up to date”?

It passed its gate. If main has moved since, the checks are run again first.

- **Change:** 1 file, +2 −0: src/currencies.js
- **Checks:** totals: pass before, pass after
- **Model:** none: a command did it
- **Cost:** nothing
- **Branch:** steward/2-bring-the-currency-table-up-to-date
- **Publish runs:** true
- **Its target:** steward/2-bring-the-currency-table-up-to-date
- **To undo it:** nothing

Steward suggests **merge**: bring it into main, and close its item. You can also answer `publish`, `retry`, `keep` or `no`.

```
steward card answer card-9 merge
```

[card-9](/cards/card-9)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 41 days*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 41 days*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 41 days*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 26 days*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What changed

At 05:03 the lease moved from scripted-b to a caretaker, because the seat scripted-b could not go on: it could not be reached (ECONNREFUSED). The seat scripted-a is not fit: it could not be reached (ECONNREFUSED). That began generation 7. [5 events](/log?ids=210,211,217,218,219)

One report was corrected. [report-1](/reports/report-1)

You answered two questions, and Steward parked one item and took up one item. [6 events](/log?ids=112,116,124,126,129,131)

You ratified “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”. You ruled “Prices are whole cents”. You struck out ruling-2. [8 events](/log?ids=110,114,117,123,128,155,157,159)

## What broke

### The seat scripted-b could not be used

**What happened.** It could not be reached (ECONNREFUSED).

**What was done.** It is left alone until 2026-12-29 06:03.

[event 208](/log?ids=208)

### The seat scripted-a could not be used

**What happened.** It could not be reached (ECONNREFUSED).

**What was done.** It is left alone until 2026-12-29 06:03.

[event 215](/log?ids=215)

## Intentions and outcomes

Seven changes were made on purpose, and each is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| ruling-1: Prices are whole cents [change-1](/changes#change-1) | That what you ruled is so | 2027-01-01 | 2027-01-12 |
| ruling-2: Old rule [change-2](/changes#change-2) | That what you ruled is so | 2027-01-01 | 2027-01-12 |
| Edited actions, jobs, watch and notify in steward.yaml [change-3](/changes#change-3) | Not stated | 2027-01-01 | 2027-01-12 |
| Moved the cache [change-4](/changes#change-4) | Faster | 2027-01-01 | 2027-01-12 |
| Ratified “Stay in the workspace” [change-5](/changes#change-5) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |
| Ratified “Spend nothing unbudgeted” [change-6](/changes#change-6) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |
| Ratified “Send nothing in my name” [change-7](/changes#change-7) | That Steward keeps to this clause | 2027-01-01 | 2027-01-12 |

[changes](/changes)

## What we still don’t know

- **How long five of the quiet items have really been quiet.** They have never given a signal, and may have moved where Steward cannot see. Read their ages as upper bounds. [findings](/findings) [event 238](/log?ids=238)
- **Why the quiet work is quiet.** Finished, waiting and stalled are guesses. Rules made them, from labels, wording and commits. Nobody has read these items. [findings](/findings) [event 238](/log?ids=238)
- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)

## Technical detail

Generation 7 wrote this report, as caretaker. Nothing was spent: no model answered. Up to the writing of this report, the night took 7 seconds, on Redis. Steward could not keep the machine awake (Failed to connect to bus: No such file or directory). The registry holds 11 open, 1 parked, 4 done and 0 dropped. [log](/log?from=94&to=238)

| Source | Added | Updated | Unchanged | Skipped |
| --- | --- | --- | --- | --- |
| TODO.md | 0 | 0 | 13 | 0 |

[event 164](/log?ids=164)

| Seat | Tokens | Cost | Budget used | Resets |
| --- | --- | --- | --- | --- |
| scripted-a | 0 | unpriced | 85%, schedule | 12-29 10:03 |
| scripted-b | 0 | unpriced | 0% | 12-29 10:03 |

[seats](/seats) [2 events](/log?ids=207,214)

| Job | Passed | Not passed | Late | Missed | Skipped |
| --- | --- | --- | --- | --- | --- |
| export | 1 | 0 | 0 | 0 | 0 |

[event 142](/log?ids=142)

| Detector | Examined | Skipped | Found |
| --- | --- | --- | --- |
| silence | 11 | 0 | 6 |
| watchdog | 10 | 0 | 0 |
| closure | 9 | 0 | 1 |
| visibility | 5 | 0 | 0 |
| queues | 4 | 0 | 0 |
| rulings | 2 | 0 | 0 |
| jobs | 1 | 0 | 0 |
| ceilings | 0 | 0 | 0 |
| checkbacks | 0 | 0 | 0 |
| leftovers | 0 | 0 | 0 |

[10 events](/log?ids=227,228,229,230,231,232,233,234,235,236)

| Drain | On a card | Queued | Commissioned | Snoozed |
| --- | --- | --- | --- | --- |
| findings | 7 | 0 | 0 | 0 |

[event 237](/log?ids=237)

| Guard against | Last fired for real | In a drill |
| --- | --- | --- |
| Work on a seat past its acting band | not yet | not yet |
| A seat that answers as another model | not yet | not yet |
| Work by a model that was not asked for | 2026-12-29 | not yet |
| Work called done that fails its check | 2026-12-29 | not yet |
| A gate or check that cannot run | not yet | not yet |
| A report with no narration | not yet | not yet |
| A detector that has stopped seeing | not yet | not yet |
| A question that was already answered | not yet | not yet |
| A holder that let its lease lapse | not yet | not yet |

[log](/log)
');
REPLACE INTO entries VALUES (30,'ruling','ruling-5',NULL,'','“Merge “Bring the currency table up to date”?” publish');
REPLACE INTO entries VALUES (31,'ruling','ruling-6',NULL,'','“Merge “Stop losing a cent on some prices”?” merge');
REPLACE INTO entries VALUES (32,'item','item-17',NULL,'Round halves up','');
REPLACE INTO entries VALUES (33,'item','item-1018',NULL,'Renew the domain','');
REPLACE INTO entries VALUES (34,'item','item-1019',NULL,'File the receipts','');
REPLACE INTO entries VALUES (35,'item','item-1020',NULL,'Raise a','');
REPLACE INTO entries VALUES (36,'ruling','ruling-1007',NULL,'','“Merge “Raise a”?” publish');
REPLACE INTO entries VALUES (37,'item','item-1021',NULL,'Add b','');
REPLACE INTO entries VALUES (38,'item','item-1022',NULL,'Add b another way','');
REPLACE INTO entries VALUES (39,'item','item-1023',NULL,'Some work','');
REPLACE INTO entries VALUES (40,'chapter','chapter-17.1.1','commission-17.1','Turn 1: no tool was used','## Turn 1

> finish {"report":"A note."}');
REPLACE INTO entries VALUES (41,'chapter','chapter-17.2.1','commission-17.2','Turn 1: no tool was used','## Turn 1

> finish {"report":"A note."}');
REPLACE INTO entries VALUES (42,'chapter','chapter-1022.1.1','commission-1022.1','Turn 1: no tool was used','## Turn 1

> finish {"report":"A note."}');
REPLACE INTO entries VALUES (43,'report','report-1007',NULL,'Some work','# Some work

This passed its gate. It produced a document of two words. It is the work of big-5 on the seat shared, for 110 tokens. It was finished at 2027-01-21 03:00. Nothing has checked whether what it says is true. [commission-1022](/work/commission-1022)

---

A note.
');
REPLACE INTO entries VALUES (44,'report','report-1008',NULL,'Day report, Tuesday 19 January 2027','# Day report, Tuesday 19 January 2027

This covers the calendar day, from midnight to midnight (UTC). It was written on Thursday 21 January 2027, and marks what is known only since.

## The short version

- “Round halves up” passed the gate, and one change is ready for you to merge. [commission-18](/work/commission-18)
- The job export ran once, and passed. 20 slots of export were missed while Steward was not running. [jobs](/jobs) [21 events](/log?from=281&to=328&types=slot.ended)
- About export: 10 of its latest slots were missed, because Steward was not running. [findings](/findings)
- There was no sweep on this day, so it says nothing of what has gone quiet. [findings](/findings)
- Five questions wait for you still. [cards](/cards)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Escalated after 22 days undecided; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

## What got done

### Round halves up

One test went from red to green: “test/lib.test.js \> odd”.

```
steward commission diff commission-18
steward commission merge commission-18
```

[commission-18](/work/commission-18)

## Intentions and outcomes

One change was made on purpose, and it is looked at again after 3 and 14 days.

| What changed | Intent | +3 days | +14 days |
| --- | --- | --- | --- |
| Edited night, redis, seats, orchestrator, actions, watch, drills, voice and notify in steward.yaml [change-9](/changes#change-9) | Not stated | 2027-01-22 | 2027-02-02 |

[changes](/changes)

## What we still don’t know

- **Whether export did any good.** With no gate, a pass only says that the command exited 0. [jobs](/jobs)
- **Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to. [jobs](/jobs)

[What was examined](/reports/report-1008/details)
');
REPLACE INTO entries VALUES (45,'report','report-1009',NULL,'Night report, Thursday 21 January 2027','# Night report, Thursday 21 January 2027

The night ran at 03:00 (UTC).

## The short version

- The pull request for “Raise a” waits on you: it has a comment; it has waited 1 hour. [commission-1019](/work/commission-1019) [pull request 1](http://github.localhost/author/project-b0400880/pull/1)
- Five of six commissions passed the gate, and three changes are ready for you to merge. The gate stopped “Renew the signing certificate”: the model changed nothing. [work](/work)
- The job export ran twice, and passed each time. 20 slots of export were missed while Steward was not running. [jobs](/jobs) [22 events](/log?from=281&to=369&types=slot.ended)
- About change-3: “Edited actions, jobs, watch and notify in steward.yaml” had drifted after 14 days. steward.yaml was read again, and has actions, watch and notify as before the edit. That shows whether the edit stands, and not whether it helped. It was ma… Three others are like it. [findings](/findings)
- About ruling-1: nobody knows whether it is kept: no text file matches \*\*/\*.js. [findings](/findings)
- About change-1: “ruling-1: Prices are whole cents” could not be checked after 14 days. Its probe examined 0, and could not tell: no text file matches \*\*/\*.js. A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the cha… One other is like it. [findings](/findings)
- There is one more kind of finding. [findings](/findings)
- 10 of your 15 open items have gone quiet, with no sign of movement for 3 days or more. Of those, one looks finished and was never closed and nine are simply stalled. The oldest has been quiet for up to 234 days. The count is up from 6 in the last report. [2 events](/log?ids=426,459)
- The one to look at first is “File the receipts”: quiet for up to 234 days; in a model’s reading, “nothing has moved”. [item-1019](/items/item-1019)
- Three amendments are waiting to be ratified: “Stay in the workspace”, “Spend nothing unbudgeted” and “Send nothing in my name”. [constitution](/constitution)
- 13 questions wait for you, and together they cover nine of the quiet items. Another one will come up as you answer. [cards](/cards)
- Models used 550 tokens. Steward has now used 5% of the budget of shared. [seats](/seats) [5 events](/log?ids=399,404,411,419,425)

## Needs you

### The seat scripted-b cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-10 retry
```

[card-10](/cards/card-10)

### The seat scripted-a cannot be used. Try it again?

It could not be reached (ECONNREFUSED). Check that its server is running, and its baseUrl and model in steward.yaml.

Steward suggests **retry**: try it at once, now that you have mended that. You can also answer `keep`.

```
steward card answer card-11 retry
```

[card-11](/cards/card-11)

### Close this item that looks finished?

There are signs that the work was done and never closed.

- **TAL-7: Accept a percentage discount** `TAL-7` *Escalated after 22 days undecided; commit “42282ab Fixes TAL-7 (in: Describe discounts in the README)” says that it finishes this*

Steward suggests **close**: mark as done. You can also answer `keep`.

```
steward card answer card-4 close
```

[card-4](/cards/card-4)

### Park these three items that have been quiet for two weeks or more?

Parking loses nothing, and leaves the open list showing what is really under way.

- **Export invoices as PDF** `item-2` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Send a reminder when an invoice is overdue** `item-4` *Quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Import customers from a spreadsheet** `item-6` *Quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-6 park
```

[card-6](/cards/card-6)

### Park these two low-priority items?

This work was ranked below the rest, and has since gone quiet.

- **Try a darker colour for the invoice header** `item-5` *Priority 3, quiet for up to 63 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*
- **Translate the invoice into French** `item-7` *Priority 3, quiet for up to 48 days, escalated after 22 days undecided; in a model’s reading, “nothing has moved”*

Steward suggests **park**: set aside, to reopen whenever you like. You can also answer `tonight`, `keep` or `drop`.

```
steward card answer card-7 park
```

[card-7](/cards/card-7)

### Try “Renew the signing certificate” again?

It failed its gate, even after a repair: the model changed nothing.

**The model’s own words:**

> A note.

- **Attempts:** two attempts

Steward suggests **keep**: leave it failed, with its item open. You can also answer `retry` or `revise`.

```
steward card answer card-1017 keep
```

[card-1017](/cards/card-1017)

### The pull request for “Raise a” has a comment. Revise it?

A revision goes through the same gate, and nothing is pushed until it is published again.

**A comment:**

> writer:
>
> Why 2?

- **Pull request:** http://github.localhost/author/project-b0400880/pull/1

Steward suggests **revise**: have a model revise it, given what this card shows. You can also answer `keep`.

```
steward card answer card-1014 revise
```

[card-1014](/cards/card-1014)

### And 6 more

To see them all, run `steward card list`.

[cards](/cards)

## What got done

### Round halves up

One test went from red to green: “test/lib.test.js \> odd”.

```
steward commission diff commission-18
steward commission merge commission-18
```

[commission-18](/work/commission-18)

### Raise a

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1019-raise-a` (1 file, +1 −1).

```
steward commission diff commission-1019
steward commission merge commission-1019
```

[commission-1019](/work/commission-1019)

### Add b

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1020-add-b` (1 file, +1 −0).

```
steward commission diff commission-1020
steward commission merge commission-1020
```

[commission-1020](/work/commission-1020)

### Add b another way

Nothing broke, and nothing shows that it does what was asked.

It is on `steward/1021-add-b-another-way` (1 file, +1 −0).

```
steward commission diff commission-1021
steward commission merge commission-1021
```

[commission-1021](/work/commission-1021)

### Some work

It produced a document of two words. It is the work of big-5 on the seat shared, for 110 tokens.

```
A note.
```

[commission-1022](/work/commission-1022) [report-1007](/reports/report-1007)

## What changed

One report was corrected. [report-5](/reports/report-5)

You answered three questions. [6 events](/log?ids=259,260,264,266,351,353)

You merged “Stop losing a cent on some prices”. [event 269](/log?ids=269)

At your tap, Steward ran publish for steward/2-bring-the-currency-table-up-to-date. [event 262](/log?ids=262)

10 open items are no longer in their tracker: “Export invoices as PDF”, “TAL-7: Accept a percentage discount”, “Send a reminder when an invoice is overdue” and 7 more. Being deleted is not being done, so they stay open here until you say otherwise. [findings](/findings)

## What broke

### Renew the signing certificate

**How it was detected.** The model changed nothing. It is the work of big-5 on the seat shared, with one repair, for 220 tokens.

**What caused it.** Unknown beyond that: nothing has diagnosed it.

**What was done.** It was not accepted, and it is not run again unless you retry it.

[commission-17](/work/commission-17)

## Intentions and outcomes

### Edited actions, jobs, watch and notify in steward.yaml

**Outcome.** After 14 days, it has drifted. steward.yaml was read again, and has actions, watch and notify as before the edit.

**Limit.** That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change.

[change-3](/changes#change-3)

### Ratified “Stay in the workspace”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-5](/changes#change-5)

### Ratified “Spend nothing unbudgeted”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-6](/changes#change-6)

### Ratified “Send nothing in my name”

**Intent.** That Steward keeps to this clause.

**Outcome.** After 14 days, it has drifted. constitution.md was compared with what you ratified, and says something else.

**Limit.** That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.

[change-7](/changes#change-7)

### ruling-1: Prices are whole cents

**Intent.** That what you ruled is so.

**Outcome.** After 14 days, it is not known to hold. Its probe examined 0, and could not tell: no text file matches \*\*/\*.js.

**Limit.** A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change.

[change-1](/changes#change-1)

### Merged “Stop losing a cent on some prices” into main

**Intent.** Stop losing a cent on some prices.

**Outcome.** After 14 days, it is not known to hold. It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d.

**Limit.** That is no evidence either way. It was made late, 22 days after the change.

[change-8](/changes#change-8)

## What we still don’t know

- **Whether the commands kept within their bounds.** They ran with no sandbox, so nothing forced them to. [work](/work)

[What was examined](/reports/report-1009/details)
');
REPLACE INTO entries VALUES (46,'ruling','ruling-1008',NULL,'','“Accept this change to what Steward may do or run, from another clone?” accept');
REPLACE INTO entries VALUES (47,'ruling','ruling-1009',NULL,'','This allows network for the job export');
REPLACE INTO entries VALUES (48,'report','report-1010',NULL,'Night report, Friday 29 January 2027','# Night report, Friday 29 January 2027

The night ran at 03:00 (UTC).

## The short version

- The pull request for “Raise a” waits on you: it has a comment; it has waited 8 days. Nothing has happened on it for 8 days. [commission-1019](/work/commission-1019) [pull request 1](http://github.localhost/author/project-b0400880/pull/1)
- The job export ran once, and passed. Seven slots of export were missed while Steward was not running. [jobs](/jobs) [8 events](/log?ids=482,484,486,488,490,492,494,501)
- There are two more kinds of finding. [findings](/findings)
- From an earlier night, “Round halves up” still waits for you: it passed, and is not merged. [commission-18](/work/commission-18)
- Four items went quiet since the last report. The first to look at is “Round halves up”: quiet for 9 days; commission-18 passed, and is not merged. [item-17](/items/item-17)
- As before, the constitution has edits to ratify and 13 questions wait for you. [findings](/findings)

## What changed

You answered one question. [3 events](/log?ids=468,471,472)

You ruled “This allows network for the job export”. [2 events](/log?ids=467,469)

[What was examined](/reports/report-1010/details)
');
REPLACE INTO entries VALUES (49,'item','item-1024',NULL,'Add d','');
REPLACE INTO entry_words_data VALUES (1,X'318143B45D');
REPLACE INTO entry_words_data VALUES (10,X'0000000002073700061201020101020201010301010401010501010001100104');
REPLACE INTO entry_words_data VALUES (137438953473,X'00000ECE0230302D120101814986692D83660201302D0601010D0201332D0601010C02273831646132353837636335333030366435623666366637616230343339653435633330376138642D0801018D0C0101312D2A0101220B0A771204856E62040326042B04834E3C050201302D1401018178815705058579030230372D0A0101890A050401392D0801018D40030231342D0C0101873D05050401372D0C0101867605050401392D1A0101250582260585360D070405030232302D100101882A0D0704050401312D10010188530F0704050401322D0A01018905050201312D0C0101840805050301302D08010189000201332D08010182660201342D18010181004689043E3C3E3E460201352D080101817B0201372D0A01018A34050201382D0E010187670704050101322D140101822D8248822B82230201302D0601015A030232372D08070101070201312D08050101050201322D240101677E8249541F1C501E844F3D3C3E41400301302D0801018A16020233342D0A0101822122020235392D0801018921020236302D08010189220301322D0A01018946050301342D08010189230301362D08010189240301392D0A0101893105020238312D0601016B0101332D16010173811683731E845E05020235312D08010189250301332D0801018926020236392D0601016D020239392D08010183120101342D0E0101844C050540020230342D0801018313020231312D08010183140301392D080101831502063232383261622D080101842E0301352D08010183160301362D0801018231020235392D08010182320201382D0A0101852F6C0101352D1E010183060A826A83061D0577812005020235302D08010183000101362D200101822883042C0505816D815A824A050201332D0C010184781F6A0101372D2201018421080C81632E0505831610823D050101382D0A01018D1E050101612D4C010117088138086D81154E5F0A170C1239191E320D28040612154A146C152B3106826E08190C0204626F75742D0A0101713712020563636570742D0E01018422853951030474696F6E2D0E01017516893518020264642D0E010188191417160204667465722D3401017F46248246541F1C501E36837729172816281828182B1D2502046761696E2D1A01018106821E3D826F4F83192302026C6C2D080101874A0302736F2D16010183463D4681076C3B4B02046D656E642D080101825102016E2D0C0101850B84580301642D5801013B1D2411060E351337064C0F46053A053248810781293734292B812146120813060F300A340A360A35140301692D0C01018B1F3C3E03036F74682D0E010182748550160304737765722D2A0101827B4E063906420681030965093408450681610201722D1A01013E651D5C3E81468539825D0201732D1A0101810D816E814A3184678103030269642D0A010185426C03016B2D0C0101877E292B0201742D1401010B822E81073D8540030574656D70742D0A0101865E0402057574686F722D0A01012F86750101622D120101831C85001417160207303430303838302D0A0101318675020261642D0801018D0A0305736575726C2D0A010183313D0201652D1E0101814181164B0A350A86090683190302656E2D0C0101821C823F0303666F722D0C0101810E894B03036C6F772D08010185650304796F6E642D0801018A1C020269672D0C01018879811502046F756E642D0801018D2E020472696E672D080101893E03036F6B652D1001018775292B8137020575646765742D0801018309010363616E2D16010183453D4681076C3B4B04036E6F742D0A0101831D3D030272642D5A0101827C034F0405040335040504033E0405040381020405040364040504033204050403390A040504030D0403030275732D0801018A190203656E742D140101813E87708300400C0304727469662D0E01014A86018337020268612D080101816704026E672D4601013D1227478520823C786B03040339030403380304033A0304033D0304033C030403030365636B2D0E0101814281693D02046C6175732D1201018A7F201E20202003036F73652D1201018213817E12221002056F6C6F75722D080101857003026D652D080101827704046D616E642D0801018D2A0503656E742D0C01011E86691605036973732D460101240512872F04050404051D04050404051D04050404052104050404051D05812E050601742D080101842D04037061722D1201018B0A0D310D330D03076E7374697475742D12010182640388243C3E030572726563742D08010189130303756C642D160101813F0E815B3D88644204026E742D080101822403037665722D080101826E0206757272656E632D0801018940030473746F6D2D080101852501036461692D44010181014621261C22816B50061B0618064C061A06842B261A2519251B251B2820220304726B65722D080101856F030274652D08010189440204656C65742D0801018969030573637269622D080101843303047461696C2D0801018D4104036563742D0801018A0202066961676E6F732D0801018A20030266662D120101876529292D842A030673636F756E742D0E0101842511852A02076F63756D656E742D08010188700301652D1A0101877B292B824F083608380803016E2D0801018D250401652D140101841C288313821C390204726966742D1001017E894E3E3C3E03026F702D0A0101854F6C0104656163682D060101580209636F6E6E72656675732D0A010183283D02036469742D120101741E0789282008020569746865722D0801018D1202026C732D0C01018B123C3E02026E642D0601017002047363616C2D1201018428541F1C501E020376656E2D080101864F0501742D1401016881486386111417030269642D0801018D11020578616D696E2D10010181488A7881010304706F72742D100101530C8413846701046661696C2D0E0101864C1C8624030374616C2D0801018D090203696C652D1801018131216C854F292D836F03026E642D1E010181240311033A0309030388020304036973682D0E0101820F82072903037273742D0801018238030276652D060101340301782D080101842F02026F722D2C0101152D81481A222D81741C1F1C470B1E6C82013E5C0401632D0801018D36020572656E63682D080101861003026F6D2D1201016A813F830182360104676174652D0E01013A0D860B42020269742D0801018D0504036875622D0A01012D8675030376656E2D080101872F02026F652D080101870A03026E652D0C0101817F836E03026F642D0C01018B203C3E0301742D080101875202047265656E2D080101875D010268612D3001011C066A8115303C82041F1C2F231E5F831E2C0A363C3E0301642D0601017D03026C762D0801018755030276652D140101817E81453D5E8254020565616465722D080101857403026C702D0C0101811B894C030272652D080101897202036F6C642D0A01018C3B46030275722D060101230301772D080101897F02037474702D0A01012C8675010269642D1201018230638611151702056D706F72742D080101852402016E2D2C01017A81311C170B553D45054C1F1C501E8332733778030474656E742D180101815E885C433C3E3E2C1B04016F2D0C0101860F865F0304766F69632D140101846F1F691D8348100201732D3A0101812D3F083716763D8104258206066D292B277009202582070946160201742D810001011B067D04090B1C19040F8137040A070D23040A070D468213041A05210F1C4E07240726072009810E09150906070A181E04201F1F1F211F21081A042608160302656D2D280101817D500403278120471E1F1C39171E5A826501076A616E756172692D080601010602026F622D1001015215031289490201732D1201018133218611846901046B6565702D20010183483D4681086C2E164383463C3E030270742D0C0101812E8B7F0203696E642D080101817302036E6F772D0C0101812A8B7F05016E2D0A01018C394601046C6173742D080101822B030274652D160101816289093D3C3E414002036561762D0C0101846482020304747465722D0C010181578A79020269622D080101875F03026B652D10010181224B835E6C03036D69742D1201018A5A3B3C3E4246030273742D0C01018467826902086F63616C686F73742D0A01012E86750301672D140101698148638611151703046E6765722D080101894F03026F6B2D0E0101820E2A815F030273652D1201018461844B833E0C0301772D080101855E01026D612D080101811E030264652D160101816189093D3C3E41400302696E2D0801018C6D0302726B2D080101844003037463682D0E01018132218A780201642D0C01018B083C3E020565617375722D0801018D0403026E642D0A010183423D030272672D16010143872929292D47833E02036973732D0601015F02046F64656C2D2601014C817B3B373D81151F1C501E340656825A030272652D16010181721A825782698223030276652D140101824A823E1F1C501E05046D656E742D08010182050201792D0C01018262890D01046E616D652D0C01018263890D02036565642D080101831703037665722D0C01018212820E0204696768742D0A020101020903026E652D0A010182155C02016F2D180101812F2136874E82784E240304626F64692D08010181290301742D2E010163372A0E12814B3D860D3E0738393C3E2B0C132B080401652D0C0101865D82280401682D3C01014E817C16068204241F1C501E333C66052605280581411A81153C814C04036966692D0E010179158936170301772D0C010183043C3D01066F626A6563742D0801018D0B020264642D08010187620201662D26010135297E1E070D096719058569098115824602056C646573742D080101821A02016E2D2C01011981510B1E294384642C292B2C171F630782580C0301632D0A0101833D3D020370656E2D160101817C826C82068263280201722D12010182098257726C3A0204746865722D0A010181204B06037769732D080101897602057574636F6D2D1401018A3A0C3E3C3E3E46020576657264752D0C0101850E84580202776E2D080101865A01047061726B2D14010184530F6217085117030273732D0801013821020264662D0C0101847184670208657263656E7461672D0C0101842485390204726963652D140101813B8776827A460C04056F726974692D0C0101855F1A1E03036F62652D10010181470F8A6B1004036475632D080101886E040E08082F1A0F0B090C0B120E0D0A0B090911090A0C0F080A0917090B0A0A0A09090A09100A09090A0C0A0A090E09090A0A140A150B160A2B0D100F0D22150A110C0B310B0E1D12120B0B0F0E0E0E100A0E140C0D0B0C0C0C0C0F0D120C330A110F0A290E11100D0A0C0D2A0910140D120A0B0E0C290C0A0C0D0C0B0E0F110F12090F100B0B12100D0C09110B0F0A11100F0B13150E0B09091C090D0F0F0A0C0B0A0C0C090C1E080A100D0C0A0C09090C0F0D1B140B1222461A0F0E0E180C0B0D0A0C110D0E0A0E100C110F0C0D0F090A110A0A0E0B0D0B110A1B11100C0B0E0B0D0D0B110C1C0B230E0B0E0A180D1B0A120E0D0B130F0A120A0C12120F0F');
REPLACE INTO entry_words_data VALUES (137438953474,X'00000762083070726F6A6563742D0A0101308675020675626C6973682D0C01018716822603026C6C2D12010113180B864E210A030273682D080101871201087175657374696F6E2D0C01018267863703036965742D1E010182001F2237816A1C1F1C430F1E0104726169732D0E010116866D731403016E2D1001010A4C8867837904016B2D08010185640304746966692D160101825688201C231B231D0204656163682D0A010183273D0401642D1C010181058144823E1F1C501E842C0501692D0601013F05016D2D080101843704036C6C692D080101846B030563656970742D080101823C0301642D080101875B03046D696E642D0C01018509845803036E65772D0E0101478601833703046F70656E2D0A010185446C0304706169722D0C01018652834404036F72742D2203010103822B865F040307050403842903030571756573742D0E01011418865721030273742D080101856703037472692D16010183391728178268834403037669732D1201018671170522061302046F756E642D08010187540203756C652D140101812714238A4D0C2403016E2D14010164824C3D836482640101732D1601018246823E1F1C501E38020261692D1401018438853F811D3C3E03026D652D080101870D03056E64626F782D0801018D33020563726970742D0A0101831B3D02036561742D160101830C030F3D852A81150301652D10010181558575850603026E642D140101825F822A8458820F0304727665722D0A0101832C3D0301742D0A010185416C0204686172652D100101830B8575811503036F72742D060101100401772D20010181128358824D47292B8216403C3E020369676E2D16010149813C82168233833703046D706C692D080101821703026E632D080101856A0301782D0601013602036C6F742D0801015B1602016F2D100101896E8245810503026D652D100101886B45833E0C050274682D0C01018B113C3E020470656E642D0C0101825B885703097265616473686565742D080101852802037461692D1001018257871B810704026C6C2D080101821804026E642D0C01018116894C030565776172642D560101611C0982023504142904143B0D78145A14291337141519071C0A071C0A071E0C07590681080B323C3E0303696C6C2D0801018D2403026F702D100101468865833E0C02067567676573742D16010183383D4D81036C3B480101742D0801018D26020361626C2D080101894103016C2D1001018420080C85290301702D08010189370203656C6C2D0C0101814D8A78030273742D0C010187580804030278742D0E01018130218A7802036861742D4201018111821B1706241706160823208324292B815640211C091B1C091D1C091D640301652D740101080905290D06050840074412350C090B0A201A19133D471F3181030E1D3C0E062811816C08453F0908084B08110C270E300E320E311240100401692D100101826D870483420501722D0C01018951835E04016D2D0C010187498570040272652D0C0101816F8228040273652D0C01018454810A0301692D1A010184102E81278152834F3C3E03036F73652D080101820C03037265652D1401013C6581338207844804046F7567682D080101870B03067572736461692D08040101040203696D652D0601015902016F2D3A0101422C8136170D1682251F1C173B1E17811C178169813C3C3E49463C0304676574682D080101826C03036B656E2D10010183018602811803056E696768742D0A0101854C6C02067261636B65722D080101895204056E736C61742D080101860C030265652D0801018D070301792D14010183201C231C817A5A0204776963652D0601015503016F2D140101845C81038104821502037970652D0601016E0108756E6275646765742D0C0101825D8857030564656369642D120101842C541F1C501E0501722D080101846C03056B6E6F776E2D0801018A1B03046C6573732D0801018A2F030374696C2D0C0101871382620201702D220101821F091B3B82001F1C501E8141816E0201732D0E0101827F081C3D020274632D0601010E010776657273696F6E2D06010111010277612D3C010162241B4533820C814A821C292B47712405291C241B231B251B4140290301692D120101846D835816843E0401742D0E0101180B82341703037463682D0E010177158936170201652D0801018D230302656B2D080101845D03026E742D0801018759030272652D0601015E02036861742D28010184698249232D292B446D210C6C3C3E2D771B0302656E2D0C0101850A8458050265762D0A010185456C0404746865722D1601018113081489340882470303696C652D0601016003036F6C652D0C0101813D8A6E0301792D080101871B0203696C6C2D0801018276030274682D1A010182018468832D7B3C3E81320502696E2D0801018D2C02036F72642D140101865B821A82253C3E04016B2D2E0101262B03834C814A820F29292D060D1181062D8306030504737061632D0C0101825A8820020572697465722D080101871A010479616D6C2D1401017C0982353D86540B02026F752D3A01011A29822B12202A063906468105046A043B4B8167104F3E5F3C3E2D0401722D0C0101817A873E0410100F0A12160F0D09130D1308090B0D090E0E0D0E18100A12100C110F10100A0D0E120D100D0A100A15120C0A080B0D0E0C0E110F0A0C340B0E15090B0D090D0C0D283F0D0B0B0C0C120B110C0E0A220C0F0E0E0D0A0F0B0F0A1212090D0C0D160C090E240E0C0E090A0A091B0C0B130A0D090B130A111C0E0D1223');
REPLACE INTO entry_words_data VALUES (274877906945,X'0000009007306163636570742E080101020F02046E6F74682E0601010D01056368616E672E0601010402046C6F6E652E0601010E0102646F2E06010109010466726F6D2E0601010C01036D61692E0601010801026F722E0601010A010372756E2E0601010B0107737465776172642E0601010701037468692E0601010302016F2E060101050104776861742E06010106040E0B0C0B090B0A090A0E0A08');
REPLACE INTO entry_words_data VALUES (412316860417,X'000000510630616C6C6F772F0601010301066578706F72742F060101080103666F722F0601010501036A6F622F0601010701076E6574776F726B2F0601010401037468652F060101060301692F06010102040C0D0A0A0E0A');
REPLACE INTO entry_words_data VALUES (549755813889,X'000004FF03303030300601010D020133300601010C01013130080101330A020330313030080101814D040139300801012D05020133300801018125020137300A0101811805020138300A010177051901013230080101814202033032373008070101070201393008050101050101333008010181320103343637300801018146030138300801018136030139300801018147020237313008010181370301323008010181380202383230060101540301343006010155030136300601015603013830060101570202393030060101580301323006010159030134300601015A0103353031300601015B010138300A0101220A2801013930080101810E01016130080101170802046C6C6F7730080101813C02016E3006010166030164300C01014133231303047377657230080101812F020172300601015D02017330080101811C020174300801010B7E02057574686F723006010137010862303430303838303006010139020465666F7230080101811D01056368616E6730080101812D02066F6D6D656E74300601011E0503697373300E01012C0549051903076E73746974757430080101811F0103646169300A0101230A660205657461696C30080101814E01076561726C69657230060101670203646974300801018121020476656E74300A0101516412020578616D696E30080101814A0304706F7274300A01013E0A7D010466696E64300E01016203034803030372737430080101810402026F7230100101151647211D1803027572300601017B0205726964616930080401010403026F6D30060101650106676974687562300601013501026861300C01011C06077D03026C76300801016A2203047070656E30060101260203747470300601013401026964300A0101536412020173300A010173170E020174300C01011B060B4A0302656D300C01017C1D040301076A616E7561726930080601010602026F62300C01013D13037301046B696E64300601016001046C61737430080101810102086F63616C686F73743006010136030167300A010152641203026F6B30080101810601046D6572673008010175230203697373300601014802036F7265300601015F01076E6574776F726B30080101813D020469676874300C02010102096102026F74300A01014C2A23040168300601012401026F6630080101451E02016E300C01011910810B0301633006010140010470617373300A01014231230206726F6A65637430060101380203756C6C300A010113200B01087175657374696F6E300A010181260D0303696574300801017E10010472616973300601011603016E300801010A37030474696669300801018123020565706F727430100301010381014B030305717565737430080101142002046F756E643008010169220203756C6530080101813A03016E300601014D0105736576656E30060101430204686F727430060101100203696E63300601017F02036C6F7430060101440206746577617264300601014A0303696C6C300601016C0103746865301401010809052C46051D2304027265300601015C03016930080101813B02016F300A010181051F0202776F300601015E01027570300801016B2202027463300601010E010776657273696F6E300601011101027761300A01014B810003026974300C0101180B4E3C0203656E74300601017D0302726530060101470203686174300A0101812C1E0303696C65300601014902036F726B300801012E4C0103796F75300E01011A573C070D040908090B09090A0A090B09090B09090A09090808080908080A0A09090C080B0C0809090C0F0C0D0D0E0F0C0D0E0B0D0D0D0F0B0E090D090D0C0A0B0A0B0A0B0C0F0C0B0C0F0A0A0C0A0A0F0E0B080A0B080D0D0C110B0B090C110D0C0B080C0B0A0A0D0A1109090A090A090E0B0C0A090C0A0B');
REPLACE INTO entry_words_data VALUES (687194767361,X'0000001204306164643102020101643102030408');
REPLACE INTO entry_words_data VALUES (2199023255553,X'00000F1B023030164E010182648436844A071103041E19060305060305030403030403030403030403030403031A0303060801012A06015601014106835F860F3D110304100C04180303030E06030506030503050305030403030403030403031A03030201311D300101885003041403041503040E0304150304140304160304020133130901010D2101060101290106010156011201010D885823830B0C0606010174011601010D8658811A2482760B020135130901010C2101060101280106010155010A01010C88580606010173010A01010C86580201361D0A0101877A2402093831646132353837631C0601017A010131100803010103010803010103010803010103020601011E024A010165812404031B40380505812E82040A0403070704053254051B81270581220403811E4B061C01010A0C05210B420D0310101010013601014D0B13054205820704031B1045827E0581230805821F481B10020130161201018903830B0C1925060A0101811B05011601018258050588340B27250201311C0A0101812905011601018136815F0505874C590301301D08010187550301321D08010187310301341D08010187560301361D08010187320301371D0801018757020132130701012901060101260106010153011A01018105877E825F2E0C17720E060A0101714005012401018778243C17181118171981400B81150E0301331D08010187580301341D08010187330301361D08010187340301381D08010187590301391D0801018735020133160C010189258253060A0101813D05010801018A7B0301311D0801018736020134160C01018353810A060A0101813705010A01018835090301321D0E01017A058A36050201351C0A01018145050301351D080101875A0301371D080101875B0301391D080101875C020136160A01018B7905060A0101814B050301341D0A01018A7E05020138160A01017C8B25020139150601010F01080101882F07080101817D010132163601018139810B05051D17821A817F0C080704057D057226054281290614010181040F0909101010012A0101812F0538823B1710810C8204810806058242330201301C06010142010601015903023236130901010A2001060101250106010152011207010107887B841A0E060601017001140701010787722484120E0401371D220101884F05140515050E051505140516050301371D0C0101810D8A160301381D0A0101877D05020131140601010F0208010187740301301D08010187110301311D08010187120301341D0C0101810E8A160301351D0A0101881F050301371D08010187130301381D08010187140301391D0C0101810F8608020232371D0C0101816C897B0301381D0801018B660301391D0801018B67020233301D0801018B680301311D0801018B690301321D0801018B6A0301331D0801018B6B0301341D0801018B6C0301351D0801018B6D0301361D0801018B6E0301371D0A01018B7C050301381D140101816D8810051F0555020136160A0101853252070A010185705203013116060101560203373030160801018A2002013913090101082401060101270106010154011805010105887F830B0C81070E0606010172011A0501010587762482760B81150E010133150601011E0130010181118252050582091182431F0581680E05751E302706060801018126011E010181093B5005841B11817A093C050203303030160801018A220201321C06010139010601015001013413090101370503140101842005057C824405060801018134011A010185270505338328058162650201311610010181378360125007100101815C837912500206323238326162160801018402070C01018200830B020133160A01017D8B2502023433160801018C06020135130701011B03080101873102013816080101891A02013916080101891B01013514080101340502160101846905057F82330578060C01011D0C811D011C0101340C3005853D65820A05823002013016080101891C020132160A01017E8B2502013416080101891D020135160A01017F8821020139160C010181008B24010136150801016105011E0101852D1F05058308058121058221071C0101856B1F05058121817F058211020132160C01012C058953020136160C010181018B24020139160801018A0101013703040304131C0101778305080781782105058613060A0101810D05012C010181760F83000807812F210505308237057318812E020136160C0101813D8B19030137150601011F01080101883F020137160801018C55020138160801018C56020139160801018C5701013816120101815B0581608871060A0101811305011401018163821F0505834D020130160801018C58020131160801018C59030138160801018C11020132160801018C5A020133160801018C5B020134160801018C5C020135161001015C881A831657070801018B0C030131160801018C05030135160601015502023932140601011F020801018804010139161801017B5A817081080987524A060A010181210501100101846805058656020131160A01018C6B0502013216120101813E8940051F05020133160801018B6C0201341D0801018A6F02013516080101887A020139120601010A030601016B0108010188470101610302070102030102030102050602040406010104030901011828010A01010C121E010601010C015201016211691C2B0D4C5838811E143C442A6211361207283F0A1A8112524E515E18060C0F1A0D0B0C0C060C01012543180D014801011605254B13646C3D2B0D10515755143C4B168107816641646A18060C0F1A0D0B0C0C0204626F757401060101061B06010135010601014C0205636365707403020612060101360110010123835A856854070C01018177830D04046F756E740106010105030174160801018C7E070801018C0F0403696F6E1D080101886B020164160801018B6E070801018A73030164010302120901013D0A030E0101873C0A82540204667465721610010182130757815507100101833E076A8409020167160801018A75070801018974030361696E1614010182045C75810A856407120101822D3D496F841706027374160801018C70070801018C010204686561641C0601015C02026C6C16080101844103026F6E1D0A010187752403057265616469160801018D4B070801018C5C0302736F161401018238574C444863520714010182513D6B6A45605202016E0103070302060702060B120101478456841D5245070C01018111844A0301641006010116010601011101060101140107010148010601014A010A01012A153A014401011E1B1917390D0B385057482B612D60540C0A330A4E533B2E564227371F0C2135060A01012B1110013E0101421110182E2C064C23053A05796A2843608109071A660A0A3C7E1F0C5A030169120601010503060101660108010188420606010176010801018A2203036F7468160E010112892F834C070801018C1A030473776572162A010118822309500945093D0644095C094B09867147072E01018252063906670A620A3D065C094B094C8322815A470201720802050E1601013A6F243B5C5B3C871D0206010103051A01018151815E6F5E82557A814A03016D1C0C010120134C0701080101371302017302020411070101210318010184157A817A348341821407140101851C31842C46816203026964160A0101853852070A010185765203016B010601010315160101815681700E810A8840070801018C27020174130901010B1E01060101240106010151011001010B813A8720200606010179011601010B8169573D83618151020377616B160801018B50070801018A55010162150601011C011601016B0B874A320E823566060C010121432109011A010121194D812684440A7383330203616E64160801018C7F070801018C100301721C0601013D01060101540305736575726C1D0A0101823C3D020165160C0101812182050406010108032001011D0A82060A350A840F0F61091D0903046361757316080101886D07080101866D0302656E1610010181328346856F071001018157835F84300303666F72161801014D8146075783503B83200606010175010C0101833C076A030367616E16080101891307080101870A03036C6F7716080101855B0708010186190304796F6E64160801018A2702046F756E64160801018A78070801018977020572616E6368160A0101822157070A0101834C6A0303696E670A02020C140101822E1E310C83652A07100101836B1F31101003036F6B6516080101893E07080101875E020175160801018B55070801018A5A030464676574160C01015F0B8B1A070801018B05020179160801018D10060801016108010801018C210104636163681D080101890203026C6C16100101890B822D816A070801018C2F03016E161401018237574C444863520714010182503D6B6A45605204036E6F74160C01018A71823F0712010182283D870F82510302726416540101816B0355040504034F040504034404050403390405040343040504035B040504034A04050403864407540101822003360405040335040504036704050403620405040339040504035B040504034A04050403851704046574616B1D100101810685688350040272691C0601014B010601016203027573160801018A24020365696C160801018C44070801018B5503026C6C1C0A010111681003026E740C0205040601010D020601010B01070101440106010141010601016C0116010181733684022A764E3B020601010505160101811782093610836D7A0304727469660902050D0801018445020468616E671610010139814F5C86020742010183316F82448149130E04031404031904030F04031004031404031604031003030365636B11060101080106010104010701012F010601012C01080101590E012601014A81390F4F0F83460B3B8155814E83180B0718010182343D3F0F620F88100B06046261636B160801018C48070801018B5902046C6175731D0C0101891E171903036F736516180101811D811857560E121D1007160101814E82246A19121D1005027572160801018C30070801018B4102056F6C6F757205020511080101856607080101862403026D6510080101060C010601010B010601010E020801013A0C010601016F0110010188080C3B815204046D616E64160A0101821C57070E010183476A86000503697373130901013605010801013305010A0101263C05013C0101161F862704050404053804050404053D053A053805772C0557058213062E0101810C05050507050505070505050705050507050505011401011381180504058A45045F1D30260A106E221709090909093C09090909091809190C0A090909110A0A14430D30160B0A0E09090B0A09090B0C09090A0909090909090A0F11080B35390B0D2A17160A0A0E09092E090A090A0B2A0B0B09360B0E090909210909090909091309080F220A0E09090913810215210B0F0B0F151A0F1C100B0A0B131C1F6F1E1436271125121B2F112C110D0E2212182011110C12151E110F14150C141B185C100E0A110B3F0F3342120E2010162916');
REPLACE INTO entry_words_data VALUES (2199023255554,X'00000F310730636F6D6D6974160C01018401871407100101817F830B850C03056E6E656374160801018B53070801018A580305727265637413060101060A080101871903027374160E0101821F57890D070E0101834A6A86540303756C64160801018B4B072201011B0A820E3D840A070F61091D09824604026E741C0C01015619130701080101815F030376657216080101816707080101821C0206757272656E630A0204090B0101202F0F031A0101824C1C17836F1D0F28180F070E0101840A1C1710030473746F6D060203090205050805010105020C0101852882480708010185660103646169162001018112281E8170147D0F3C120F43110720010181431C238358120F4311817707040304726B657205020411080101856507080101862303027461130901014E11030A0101874D110401650A02080C100101825031836F2A070C0101840E311002056563656D621306010109030806010106070806010106040269640802020E0E01018146816A06050173160C01018159817003056C697665721C0601016C03026D6F1006010113010601010E010601011102060101470106010172010A010188153B030573637269621307010153030C01018407834D070C01018205830B03047461696C160801018B21070801018A330403656374160A0101894A4307026F72160C01018C24811C070C01018B35811C02066961676E6F73160801018A2B030164160A0101821D57070E010183486A857303026666160A010186594405026572150601014201080101896B03036E6172130701014A0308010187490307726563746F7269160801018B5A070801018A5F030673636F756E740302090C020301060101050307010154010A030101033802160101837E0C834D1B1D821507100101817A0E83010C02016F160C0101834E810A0606010133010601014A030663756D656E741307010119010601010D010601010D010C0101872F453D0301651D080101812603016E160801018A57070801018956040165161C0101837523820F833A568136813E07180101847C238256248257814A0302776E1D08010181610204726166740E02020509020101020308010187280402696E160801018C5E070801018B6F0303696C6C160801018C77070801018C0803026F7016140101835A810C63528553070E0101860352841A0104656163681D080101882D0305726C6965721D0801018112020363686F1C0801017D0703086F6E6E72656675731D1801011F0A820E3D840F0F682402036469741D080101886A02046967687416080101810203047468657216080101843702026E6412060101080306010169010801018845070601012E02047175616C1C060101300106010147020476656E74162201012B4F44875F1213478100225F25381B07260101791361852722262C24815E22652314341B04027269160801018168060601010B01080101821D020578616D696E160801018C25070801018B36030269741D0801018A2E030470656374160801018A1F04046C61696E0F020205080201010202080101876B04036F727402020214080101850B071201017284598459810C01046661696C130701013F031C01014F81438530825608813B815207100101833B871D815E03056C736966691C060101580304737465721D08010189080204696775721C0801010C5F03026C651618010182085C8374448338810E070E010183336F863F03026E64161201018A79032103814D071201018978032103815F0403697368130701012601060101230106010150011201018119825624867907140101814A45826924847103027265160801018C72070801018C0304027374160C01018144435C070E01018173813F6F030174160801018908070801018702030276651606010130060601015E010C01018150880D030178160801018403060601016E010C01018201830B02026F720502060E07010141010601011D010601011D013A0101192556261E090D815E090F7B11201C120F3A0B118143443D8438260728010115810A261A251D83211C120F3A0B118549260303756E64160C010189318278070801018B38020572656E63680702060F080101857907080101863703026F6D0602040A0801011108010801010C08010801010F08010701015C010801014508010801017008012001016F843C82343A083508173A81725C060601010F011A010181011154840781028329620104676174651307010115010601010901080101094601160101360D813B5C872483360712010183256F861682170204656E65721307010158031001018757813F8210070C0101870B832B0202697416080101892E030376656E160801018A6807080101896702016F1D080101867403026E65161001018109832E812E070C0101813A846703026F641D0801018A23030174160C01018622840102047265656E160C01018633073B020475617264160801018C6F070801018C000303657373160801018B0B070801018A0A030269640D0205080A0501010521010E01011D880E811F01026861130701012E010601012B010601015801220101595A4E5C815F812D831C81336D822D071C01012D812B81546F820A8379823F030164160C01018707816D03047070656E1D0A0101876824030276651506010147011601018108836F847D730709071A0101813981153D822E842F07090205656164657205020911080101856A07080101862803026C641C0601011A01060101310302726516080101832B0203696768160C0101812C8305050265721C0801012343010601013A030573746F726916080101892F02036F6C64130701011F030C01018735842A070801018A6205026572160801018D52070801018C63030177160C01018947435407080101895901026964162201012E4E44875F1313468101225F24381C072601017C1261852722262D24815E22652215331C020166160A0101817B5C070A010183266F02056D706F727406020210080101852707080101856502016E12060101090107010155020601016A01180101840605834D74600A834B061201012605060D0B1E0F013201013D05060D0B810E22053A3D821505822C0B812F232E824B030474656E741D0A010188231804016F0702050F0E01018230578275070E0101836D6A81630304766F69630103080102030202070102080202040402070807010160031A0101488446124F10816A822A45070E0101854A124F100201730402080D06010105020701013401080101122101080101124E01320101812B1C826A124C1881160D0E2F176F3D5781330B452B0C0506010108010E0101050A331E0B01280101554F4016463D825418812775241B21178123020174130F01011404090910010E01010804091210011001010804092819100160010124813324042713071F042213073C4D2C0682040B320B080525093E0936095F241A0519291E0906090A03823F2735060C010110351814015601011A0A3A476F22040A070D23040A070D230427120F0807200422120F08073E81630F680B1B0B837C27350302656D1638010181075504030F4D57181D31421E2F1E120F2C1711832E13812B3A040601010401060101050230010181385904030F81556A19421E120F2C1711710782353A01036A6F62160801018C400718010171080387768146037430020173160E0101820D5C841F070A010183386F02037564671C0601016001046B65657016200101823B57102E1A3B0E2D1A5B52853C040601010201060101020220010182533D6D6A436152824C1719810D02036E6F77160801018A5907080101895801056C6162656C160801018B10070801018A0F03027073160801018D57070801018C68030272671406010117010A010117141501100101877C3D5C411903027374160801018C71070C010181668A1E030274651D0801018B270203656173160E01016D877A8473070E01017F85688604040176160E0101834B810A3007080101853F0302667416080101887C070A010187742405026F76160801018C4C070801018B5D030174160801018D54070801018C65030376656C1C0601012C01060101430206696272617269130701016103080101876003026B65160A0101853D52070A0101857B5203026E65010305150801018A150302737416080101850407080101854202026F67162A01012D4E44875F1313468101224C031424381C7203072E01017B1261852722262D24815E225203142215331C720303026E67160801018A5B07080101895A03026F6B160E010181182C822C0712010181492A8304833E030273650C02030A140101817136825B81292A071401018115820936108160030177160801018554070801018612040265721C06010128010601013F01066D616368696E160801018B4F070801018A5403026465160801018B0D070C010188298165030169160801018A6C0606010149010A010160890D04016E160E0101817C372732070E010183274928440302726B16080101841407080101851B020164160C010189218254070801018A780203656E641D0A0101824D3D040474696F6E16080101893403027267161E01013F81324018083B18834844831707160101812481785219084D1902036973731307010143030801018742070801018B2802046F64656C100601011901060101140106010117020601014D0106010178012001011342814857852F3B6E817581590A07180101823E3D4D6A8615815E0A03036E656916080101820C07080101833703027265161201018114836A814A3B0606010157010E010181281F837703027665161A01016E81125C548106843A820A0506010109021801018100822B6F8252821C6F05046D656E7416080101810F0708010181400201791D0C01018744817C01016E1C0601011C01060101330203616D65150601012F010801018956070C01018745817C030472726174160801018D38070801018C490203656564160C0101816D824E070801018222030376657216100101811C825D867207100101814D8333846A030177160801018933020469676874160E02010102098B3D07120201010209810C893802016F100804010118010804010113010804010116020601014C010601017701280101810C813357833005380581203B3482538163071A0101813D82406A85441B1F816F0304626F6469160C0101842C866A0506010107020801018A1303026E65160E0101821A57866F070A010183456A0301741506010135013C010122832F711B855D0981158136040B040A080E0B0409040A040A040B04060801014A13014E01011C0A3F44810F3D840A070B0661091D096D815B566E040B040A080E0B0409040A040A040B0404016501060101020D0205050B0501010539030A0101041A1312161E12112A202915111818100B0C241C120C140E130B0F101536151F090F210A151011190C0D0B180B0C0C19102E15130A0C1519250C0C0C1B1A2B10150F16164B1316502E1D0A1109160A0B0E121117360B0D25160E0A0D0F0D1810112C1116460D18355B81064619130A341113101A120A171211100F0F13120D103410181F0F0E1412151510110C0C22163F111D26120B0D18121319091A44191457');
REPLACE INTO entry_words_data VALUES (2199023255555,X'00000F37872B1205306E6F74681106010106020701012D010601012A010601015701140101822057358159852C07200101834B1E4E1E70820306816717810104036966691D080101886F03017716100101500C855A8363070A010182493D01026F660103060A0205080701011A010801010E09010A01010E0938013201013117190508051C0D09861D4509360981022A191345176506060101080112010181340D0988186B0301661006010107040601013B020C01018809821502016B160801018A1402026C641906010102040801018857040365737416080101813007080101815502016E0C0206070601010E0106010118010A0101181115013E01011712056F0907091836368100830423093D743D7C120E195F672381191C040601010A021601011B2C032B1C101010100134010112222C033D1123298132361083162312078101822581251C0301631D0C01017481563D03026C691D0801018A29020370656E1616010181068248810A31865E071001018137840C85250201720802090E2C010181133C7157210B24580C2A1A4B52842281278154071C0101814482386A594B52840E8160020474686572160801018906060601014E0106010165020275741D080101874E0403636F6D1D080101882502037665721C0601014C010601016305026475040209120A010184326E07080101855C0202776E160801018B300104706169721C0601011E01060101350302726B161E01018359810B100F3B170837178548040601010C031A0101852E0F3B170837174E83430302737313070101130106010107010A010107390C011E0101341A812E1C05043D1A0487072007200101762C82051C0504501A0486007E04040174160801018C7C070801018C0D0202646602020514080101850E07080101854C0208657263656E74616703020813080101837D070C01018179830D02036C616E130701014F03080101874E02046F696E7416080101887B02067265646963741C080101193B010601013004027373160A01018429180506010104030369636508020404020806060101060306010167011A010181483036810C82782A8173020601010205160101811A8209361083677A04056F7269746916160101812D83051A810F1A11070C010186131A1103046F6475631307010117010601010B010601010B010C0101872D453D0403766964150601012C010C010189538168020675626C6973681D0E01018356234923030472706F731D080101882B01087175657374696F6E160C010181608B6A071001018215850F8539040175160801018C62070801018B73050165160801018C34070801018B490303696574162E0101810A2B1E1C81567B162F1C120F360F11846307200507280101813B1F252583191C120F360F118324072005010372616E160601010A0606010178010801010A6B04016B16080101855A0708010186180304746966691D100101873881591817020465616368160801018873071801011E0A820E3D840F0F6824040164160A01018A7325060601010E010A0101897225050169160601013B05016D1307010157030C0101840B834D070C01018209830B04016C160C0101890A836C070801018C0505026C69160C01018508855C070C01018546841D030563656970741C0601011203016416080101862F040169160801018B49070801018A4E0304676973741C0801013C17010601015307027269160801018B5C070801018A61040472657373160A010186413B03046C6561730E0204050D040101043919030C0101872A121903046D696E6404020412080101851907080101855703036E65770902020D080101844203046F70656E160A0101853A52070A01018578520303706C69150601012E010C01018331862604036F7274162603010103876504033A0403380403824B1E81750724030101036A04037B8532050403831D1182010304717569721307010123030801018739030372756E1506010139010A01012689400303736574160C0101887E8306070801018B07040174150601014A010C0101855D84180606010144010A01015B85420403756C741C060101070303747269160E0101823A578731071201018244172817666A03047669657716080101832F020469676874160601012902046F756E64100601010A040601013E02100101820F84208161060601015F01080101833A0203756C65160C01018B0C81320306010103041C010187470A71100B050B812C814403016E1612010182035C875F82770716010182393D3C2B462688030101731006010114010601010F01060101120206010148010A01012D1A300116010188163B81071C81430D0202616913070101330106010130010601015D01080101840C07100101820A830B8519020663686564756C160801018C09070801018B0D030472697074100601011501060101100106010113020A01011607300110010116070F0A0D3B01320101610B0805870A07192107171A0507091B410A1181465B0D060601015501220101180A6481263D84090A10652483070C0203656174140601011A010601011A012001017503870B3D37098235561D03640C072A01011713036003811F3D841110652483021B03720C0304636F6E64160801018B470606010154010801018A4C030165160C01018A728252070C01018971826404016D160C0101811F8205040601010603026E64040202120801018517071001018555816E817C03027276160C0101890F8227050265721D0A010182373D030174160A0101853752070A0101857552030376656E160C0101815F887F070C0101821486140204686F727416060101100706010110040177161201018505813C3B821607080101854305016E0802060E0C0101814A816E020369676E0902040D0E0101810D826556070C0101813E833B0502616C160801018A6A07080101896903046C656E63160801018C28070801018B3903046D706C69160801018128070801018152070266690B02020B0C01014389414503026E63160E0101817F5C8309070E0101832A6F820903017816080101327607080101813302036B6970160A01018B7137070C01018A76351002046D616C6C150601013101080101895802046E6F6F7A160801018C64070801018B7502016F160A0101863D3B0606010134010E01014B5C872B1703026D650C02070A10010181753684022A0710010181198209361005026F6E16080101843A0303757263160801018B6D070801018A72020470656564170203050803010103010601012C04026E64160801018B2C070C0101873D816B0501741D0801018A3D030972656164736865657406020610080101852B0708010185690403696E67130701015103080101875002027263160E0101820B5C841F070A010183366F02037461691D0C01018739815904026C6C160C010181298962070C01018153883704027274130701015E03080101875D040274651D0801018879030565776172641642010158814C0B153B0B153717360D361751144014360F07320F07820681232F401E073E01018240041429041440100F163B100F16360D5114401452814F2B17192B620303696C6C160E0101863B3B8364070C0101811B883C03026F700C02020A1601014281303684022A867707140101811482093610887703047275636B1D080101874D02087562737469747574150601014401080101896D03026368160801018B57070801018A5C0305676765737416140101822C574A4B4166520714010182433D6D6A4A5C5203016D0B02040B0C010145894145010174160801018A58070801018957020361626C0A0205090701015B03120101824D31836F2A4B070C0101840B311003016C03040204130C0101837908070712010181750F830008070304726765741D0A0101835A6A0302736B1C0801014741010601015E0301780802080E0C0101814C816E02066563686E6963160801018B20070801018A3203027374130701014003080101873F03027874100601010F010601010A010601010D010701011E010601014301080101412F0110010187345F3B8122020368616E160C01011486333B060801012443010601013B0401741206010107030801013238013601011F83044C081E204B81543B81474B074E4C82600F0F0F140C0C0406010105010601010602400101820B2C1706241706816B081E2081598142173D171968816E0F0F0F140C0C030165010904010104040207020203020203010203010203020203010203020A0101080608010601010D01060101100119030101034106050506080508010E01011308250608011A0301010312080B0B16060805270181100101080908080F0F0D0607170B074512434D11227A1A3B415C0E10370B3508241C1A060505060805081C080E0608150E0816190C093A191018060805100B132B1A25291208070D0F061001010614091E1A170158010108091D07091E2010580C090B1C1E3D4E60112210351A315C0E10320C104126248102134D252E19070D0F040169160C010181668901070C0101821B874B050172160801018A7407080101897304016D160801018B0E070801018A0D04027265110601010405080101836E07080101847504027365160E01018471638547070E0101852F638408030169100601010E0106010109010601010C010701011201080101063E010801010669011E0101831F4C291A8131823B3B825E1E040601010301060101030106010104011E0101820E8264298100830A1719701103036F736516080101811607080101814703037265651608010184720708010185300203696D651C080101370B010801014E0B02016F0A0207050204010601010B0106010107020701014B010A040101043D024201013E3630180D137F31271F810F49120F0A3B110A641F0D3925225F82551704190406010107020601014D013A01016422591781762B3110048108120F0A3B110A25823417197C1704190302646F160C010189208254070801018A7703046765746816080101816507080101821A03036B656E14060101200106010120011001015787303D8340070801018B0303056E69676874160C010184616352050601010A020A010186005203026F6B160C010189238224070C01018729832304016C100205010205010205030374616C1006010109040601013D021C01014B814B57834F3B811E820512070A0101833F6A020772616E736C61740702020F0801018575070801018633030369616C170202051002010102090C0403010C01012B3D04030302756513070101350106010132010601015F080A010183586A03017905020211080101856307120101822B1C231C8323020675657364616913060101070308040101040708040101040302726E100802010102010802010107380B144715090F11660B0A1C2E160A0B0F140A1029380F131B100C1310361C1D12110C1C0F0F34150F101A16081811140C090F11100D19150E14122E1111131C0A190C0B25221B2B23145938171310170C0B111510140E191012120F160F141112181B0A111412091A10140D140F0A4B16200C15101F0E0F201A0D0F0E140F2D18578158130F0F1516541111116B12121F1B140C26181A1A1719');
REPLACE INTO entry_words_data VALUES (2199023255556,X'000504AB02120802010102043074776F1506010140011001013884435C8418060601012F011001014684735C81120108756E6275646765741D0C0101873F816B03056368616E67160801018B70070801018A750303646572160A010164842707080101854704016F1D0A010183656A03056B6E6F776E160801018A2603046C657373160801018A3C030470726963160A01018C070D070A01018B0B0C030374696C16080101832C070A01018776240201700103030902060C2A010181351E7F3144810F49120F43116C2A8307812707220101815A82343110810A120F43116E83190303646174160801018B6F070801018A740304677261640D0204080A0401010421010E01011C880E811F0303706572160801018A77070801018976020173100207010207010207040C010154098B2807140101822A3D850324830002027463160601010E070601010E010376617401060101070206657273696F6E160601011107060101110205697369626C160801018C38070801018B45010277611002060102060102060109010110170106010122010C01012511061901300101210678825B8167570B3B825B05100805292605826538060801012230012401013981158331811E81035A24822C816B3803016916080101850A070801018548040174161201018122418146876404060101090310010114810A7C877203037463681D080101886D0603646F67160801018C2C070801018B3D020165160801018A550708010189540302656B16080101847A070801018538030272651D080101882802036861741307010131010601012E010601015B011A01018506811D8240601E4C0C29060601014F012001018544811D81000C0A1C0A281517760302656E04020512080101851A07080101855805026576160A0101853B52070A010185795204027265160801018A6F07080101896E0404746865720802030B07010130010601012D010601015A010C01018147816E070801018A1F0303696368160801018B3203036F6C651806010104050A0101874A7A030179160801018B0007080101897F0203696C6C160801018329030274680802070E120101810B42816E8A0107100101813C886A822505036F757408020A0E0C0101814E816E02036F7264130901010F0F01060101100106010110011201018732453D82632C070801018A1004016B1307010138010801011423010A0101142131013601012033038323428127810D4440182718256C201C5A3481771910061A0101810E080A080A080A080A08011E0101812B07834C811E836E820919100504737061631D0C0101873C81590303756C64150601014601080101896F060601013201060101490204726974650D0202080A0201010221011201011A880E811F817E070801018A4403036F6E67130601011104027465160C010187018425070801018A36010479616D6C1D0E010182413D85780202656E1307010147030801018746030174162601018D01040B04100E0B0409040A040A040B04072601018C12040B04100E0B0409040A040A040B0402026F751307010122032A01013D69410D4A571E082A444861045004812C8307040601010B03300101811E7C0D2A0639066B6A455E045004551A11088101170401721608010181040708010181350B231213120A0D0C141233111911200E0A1213540F1D0B110F100A3A131210260B110F0B1C1026520E1A210A120F0F2D3F');
REPLACE INTO entry_words_data VALUES (2473901162497,X'00000EC40230301C090101370610080101851D0201302B060101250201312B060101220108010185000201322C0A01018503030201331C0901010B780F060101240201351C0901010A7802093831646132353837631C09010181070101311C1D0101170C05210B420D03101010100C08030101030108030101030108030101030201301C0B0101812805100C010158600505030230382C0801018538030232322B08010130050201311C0B0101813605100C0101817105050301302B0601011B0201321C0B01017E40050201331C0B0101814A050201341C0B0101814405100A01018461090201351C0B01018152050201361C0B01018158050201382C1201013405840F0704050201392C08050101050101321C15010181110F090910101010080101825C0201301C0701014F100601013F030232361C09010108770401372B06010121011007010107148468050201312B060101230108010117370201322C1401018213541F1C501E7D020238312C060101500201391C090101067B0101331C0901018133100E010183611E64090201321C070101460301382C060101520101341C0901018141100E0101823505054002063232383261622C08010182170201382C0A010183186C0101351C0D01012A0C811D0F0601011501080101835F0101362C0E010183132C05050201332C0C010182611F6A0101371C0B0101811A0510160101820A080C81632E05050101381C0B01018120050101391C0B0101812E05100A01018479050101611C0D01013243180D03060101050402030106010104040601010601060101060106010106010801010A2C011E010181404E5F0A170C1239191E810D0204626F75741C070101421006010156020563636570742C080101820B030474696F6E2C080101846F020264642502020102020204667465722C1401018212541F1C501E5B02046761696E2C0E0101810B3D83190204686561641C0701016902036C736F2C120101812F3D4681076C02016E2C08010182740301641C0B0101381110102401011A12155D053A053248810781010A0A150301691C090101810310080101851003036F74682602040304737765722C1C01018130063906420681030965090201721C0601010E10080101817F03016D1C0D01012D134C070201732C0A0101822A31030269642C0A0101832B6C0201741C090101097F0F06010120010E010181253D827E0101621C0D01012E432109090203010203060801018105020261721C0701014A0305736575726C2C0A0101811A3D0201652C0E010181070A350A0304636175732C0601015F0302656E2C08010182420303666F721C090101810203036C6F772C080101834E020269672B0601011402046F756E642C0801018526020472696E671E060101030201791C0901016E08010863616C656E6461722C0601010B03016E2C120101812E3D4681076C04036E6F742C0A010181063D030272642C3C01017E03360405040335040504033E040504038102040504036404050403040272691C070101580203656C6C1C0B01011E681003026E741F06010106020468616E672C1601012C8429131604030C03030365636B2B06010128010A010181123D02046C6F73652C0E0101817812221002056F6C6F75722C080101835903056D6D616E642C0A0101851B0905036973731C2F01018119050505070505050705050507050505070505050F0801012F05011601013305840D04050404050601742C0801018216030572726563741C060101040303756C642C0A0101810D3D04026E741C0F01010D5819130703037665722C060101090206757272656E631E06010105030473746F6D2C080101830E01036461692C2A020101020C62812A50061B0618064C061A065D07040304726B65722C0801018358030274651E0601010902056563656D621C0601010703056C697665721C07010179030573637269622C080101821C03047461696C2C0801018539020269642C080101850F030266662C0801018442030673636F756E742C0A0101820E1102016F1C07010140030663756D656E742B0601010B03046D61696E21020403016E2C080101850A0401652C0E01018205288207020472696C6C2C080101847103026F702C0A010183386C01046563686F1C0B0101810A0703086F6E6E72656675732C0A010181113D02036469742C080101846A02026E642C0601015502047175616C1C0701013D02047363616C2C1201018211541F1C501E020476656E742C0601014D040272691C07010118020578616D696E2C0801018535030269742C080101851C0304706F72742C1201013A0A1782028239010766616C736966691C070101650204696775721C090101195F03026C6522020203026E642C0C0101640313030403697368280601010401060101040106010104010601011F010A0101817D29030276651C0701016B10060101780301781C0701017B10080101821802026F722B0601011A011801012F4E814B1C1F1C470B1E0401632C080101852E020572656E63682C080101837903026F6D1C0701011C101001010D448242812A0104676174652B06010107010A010129846D02036F6E652C0A010174826203026F642C08010185110301742C080101842F02047265656E2C080101843A010268612B060101270114010173817D1F1C2F231E03026C762002030C0A010125840F030276652C0C0101812A3D5E020565616465722C080101835D03026C641C07010127020569676865721C09010130430106696D706F72742C080101830D02016E1C1301013305060D0B1E0F101A0101811D3D45054C1F1C501E6E030474656E742C0A0101844F1804016F2C08010183780304766F69632C0E010182581F691D0201731C0F0101120A331E0B0F080101101F011601011D126B3D81042581660201741C0D01011D3518140F0E0101060409101001240101124A161E040A070D23040A070D4682380302656D2C160101817A471E1F1C39171E01076A616E756172692C0A060101061402026F622C14010139130384550314030201732C080101843E02037564671C0701016D01046B6565702C12010181313D4681086C030270742C080101852302036E6F772C080101850C05016E2C0601011E01066C61746573742C0601015B02036561762C080101824D030376656C1C07010139020269622C080101843C03026B652C0A010183306C030273742C080101825002026F672C0601014E03026F6B2C0C0101817C8261030273651F060101040D080101824A0301772C0801018347040265721C0701013501046D6164651C0601010F1008010184550301691C070101560302726B2C0A01011B82100203656E642C0A0101812B3D030272671E0601010201080101020A0506010102080A0101328417020769646E696768742C0801010E04030273732C080101441C02046F64656C2C160101811C3D81151F1C501E030272651C07010164100801018248030276652C100101826F1F1C501E01016E1C0701012902036565642C080101810003037665722C08010182070204696768742C080101846B02016F280204010204010204020C010168842D190301741C090101571310100101481C2E3D833604016528060101070106010107010601010701060101350401682B060101260118010170815D241F1C501E812104036966692C08010184740301772C0A010181273D01036F64642C080101843F0201661C070101150F0801010C09010A0101411A1A02016E1C170101282C032B1C1010101003060101070C0601011601120101151841834C20060301632C0A01013C6C3D03026C692C0A01011F847A020370656E2C080101824F0201722C0C01018247726C03066368657374722C080101846E0204746865721C0701015B02057574636F6D2C080101845102037665721C07010159050264752C08010182770104706169721C0701012B0302726B2C140101823C0F6217085117030273732B06010105010C01012719845A020264662C080101825A0208657263656E7461672C080101820D02067265646963741C090101263B03036963651F0601010904056F726974692C0C010183481A1E03046F6475632B06010109020675626C6973681E0601010A0606010105030472706F732C080101845701087175657374696F6E2C0601017903036965742C1601017581501C1F1C430F1E010472616973230202010601010303016E1C0901018105100A01013B846F04016B2C080101834D0204656163682C0A010181103D0401641C0701011B10100101826C1F1C501E0501692C0601012E05016D2C080101822004036C6C692C0801018254030563656970741C0701011F0602040301642C08010184380401692C080101846C0304676973741C090101491703046D696E642C080101827203036E657721020203046F70656E2C0A0101832D6C0304706F7274280601010501060101050106010105020E03010103853503030273741C070101511008010183500403756C741C0701011403037472692C0E0101812217281702046F756E641C0701016C0402020C0A010124840F0202756E2C0C0101491C363D0101732C100101826B1F1C501E020261692B0601012C010E01016F8134827903056E64626F782C080101852B020563726970741C07010162100A010181043D02036561742B06010118010E010181033D83310304636F6E641C0701016103026E642C08010182700304727665722C0A010181153D0301742C0A0101832A6C0204686172652B0601011903036F72742C060101220401772C0801018251020369676E2C080101820003026E632C0A010120833502036C6F742C0A010140160A02016F1C07010141100A01016D844103026D651F060101080802020408020101020204706565641C090301010303097265616473686565742C08010183110204746174652C080101847E030565776172642C260101461C4004142904143B0D78145A141F07330303696C6C2C0A01017D840E03026F701F0601010302067567676573742C12010181213D4D81036C0204776565702C060101690101742C080101850B020361626C1E0601010603016C2C0C01018209080C0302736B1C090101544102036573742C0C010184350804020368616E1C09010131430401742C1E01018113170624170616082320825B0301651C1301010C0914091E1A170206010104030203010203090801011108012401010A1909124C3D471F3181030E1D812609040F080E0A0E091125120A0A12080A0A110A0A0E09150D0A120E0F0909120808120E0A160C0B170A113E100D0C0A120F0B10091E0F08160E0B0A0B1717090E0C0B0A0B0B090C0B090F0E0C24090C0913110F0D0E31090C0C0D0A0D0C1C0C090C0C0D0C0A0A0F080D09090C0C0B0D110B090B110B090D0A110E0C070C200E0E17090D13120C0A090C150E0C0D090D0E1D0D090F1F28111010090A110A0B080D0B0A0A0B0A090C0F090911080B0C1B0F0A130F0E080B0B0C141317160B0A0B15250A0B0B0B0E0B0D0A0A0B10110A100E0A0F0B120C0F120E10090D1208090B0F09090C0C080D1E0F0A0E150C0D120D13130B0A0D0A0B0A090B0B0C0F120C110C1C0C09130B090A0B0A0D0B14');
REPLACE INTO entry_words_data VALUES (2473901162498,X'000002E00530746865692C08010185270501722C080101852504016D2C080101852F040272652C0A010166811A040273652C0C0101823D810A0301691C070101110F0601010401120101086581102E812703037265652C080101823E03067572736461692C060101160203696D651C090101440B02016F1C0701015A02060101080E1E01010F242282111F1C173B1E17257903036B656E2B0601011C03056E696768742C0A010183356C03026F6C280205010205010205020772616E736C61742C0801018375030369616C1C1102010102160C0403030275652B0601012E0301792C12010181091C231C817A02067565736461691C060101051008040101040302726E2808020101020108020101020108020101020202776F1C0701013C0F0601010D010C01018245810302037970652C060101530107756E64656369642C1201018215541F1C501E0501722C08010182550201701C0601011002060101070202040C14010126823B1F1C501E35020173280207010207010207020A010181083D020274632C06010111010776657273696F6E2C0601012302036F69632C0801018472010277611C0901012F300C0206010206010206010601011E011A010113361C08811F814A810A620301692602050608010182560401742C0601017A03037463682C08010184700201652C08010185080302656B2C080101824603026E742C0801018436030272652C080101431C02036861741C0701015C0F0601012A011601011C588162815E37262E0302656E2C0801018273050265762C0A0101832E6C0404746865722B06010129010A0101850D150303696C652C0601014502036974682C0A01018512190502696E2C080101852402036F72642B0601010E04016B1C1B0101811B080A080A080A080A080B0203040C03010103112101120101358150814A81030303756C641C0701013F020672697474656E2C06010114010479616D6C2C0E0101811F3D831F02026F752C1E0101304E072A063906468105046A04040C09090B0C180B0D0B1E0A0E0D0F0F090E1316160A14091C13090E0B270C080B090A0A0A1C0A0B120A0C0A0A280A0D0F');
REPLACE INTO entry_words_idx VALUES (1,X'',2);
REPLACE INTO entry_words_idx VALUES (1,X'3070726F6A',4);
REPLACE INTO entry_words_idx VALUES (2,X'',2);
REPLACE INTO entry_words_idx VALUES (3,X'',2);
REPLACE INTO entry_words_idx VALUES (4,X'',2);
REPLACE INTO entry_words_idx VALUES (5,X'',2);
REPLACE INTO entry_words_idx VALUES (16,X'',2);
REPLACE INTO entry_words_idx VALUES (16,X'30636F6D6D6974',4);
REPLACE INTO entry_words_idx VALUES (16,X'306E6F7468',6);
REPLACE INTO entry_words_idx VALUES (16,X'307477',8);
REPLACE INTO entry_words_idx VALUES (18,X'',2);
REPLACE INTO entry_words_idx VALUES (18,X'3074686569',4);
REPLACE INTO entry_words_docsize VALUES (1,X'0706');
REPLACE INTO entry_words_docsize VALUES (2,X'0400');
REPLACE INTO entry_words_docsize VALUES (3,X'0800');
REPLACE INTO entry_words_docsize VALUES (4,X'0800');
REPLACE INTO entry_words_docsize VALUES (5,X'0800');
REPLACE INTO entry_words_docsize VALUES (6,X'0500');
REPLACE INTO entry_words_docsize VALUES (7,X'0500');
REPLACE INTO entry_words_docsize VALUES (8,X'0900');
REPLACE INTO entry_words_docsize VALUES (9,X'0400');
REPLACE INTO entry_words_docsize VALUES (10,X'0700');
REPLACE INTO entry_words_docsize VALUES (11,X'0600');
REPLACE INTO entry_words_docsize VALUES (12,X'0700');
REPLACE INTO entry_words_docsize VALUES (13,X'0400');
REPLACE INTO entry_words_docsize VALUES (14,X'0400');
REPLACE INTO entry_words_docsize VALUES (15,X'0400');
REPLACE INTO entry_words_docsize VALUES (16,X'0618');
REPLACE INTO entry_words_docsize VALUES (17,X'0613');
REPLACE INTO entry_words_docsize VALUES (18,X'0616');
REPLACE INTO entry_words_docsize VALUES (19,X'0460');
REPLACE INTO entry_words_docsize VALUES (20,X'044C');
REPLACE INTO entry_words_docsize VALUES (21,X'0477');
REPLACE INTO entry_words_docsize VALUES (22,X'068D5C');
REPLACE INTO entry_words_docsize VALUES (23,X'0200');
REPLACE INTO entry_words_docsize VALUES (24,X'0004');
REPLACE INTO entry_words_docsize VALUES (25,X'0002');
REPLACE INTO entry_words_docsize VALUES (26,X'000B');
REPLACE INTO entry_words_docsize VALUES (27,X'0009');
REPLACE INTO entry_words_docsize VALUES (28,X'02815A');
REPLACE INTO entry_words_docsize VALUES (29,X'068C6D');
REPLACE INTO entry_words_docsize VALUES (30,X'0009');
REPLACE INTO entry_words_docsize VALUES (31,X'0009');
REPLACE INTO entry_words_docsize VALUES (32,X'0300');
REPLACE INTO entry_words_docsize VALUES (33,X'0300');
REPLACE INTO entry_words_docsize VALUES (34,X'0300');
REPLACE INTO entry_words_docsize VALUES (35,X'0200');
REPLACE INTO entry_words_docsize VALUES (36,X'0004');
REPLACE INTO entry_words_docsize VALUES (37,X'0200');
REPLACE INTO entry_words_docsize VALUES (38,X'0400');
REPLACE INTO entry_words_docsize VALUES (39,X'0200');
REPLACE INTO entry_words_docsize VALUES (40,X'0606');
REPLACE INTO entry_words_docsize VALUES (41,X'0606');
REPLACE INTO entry_words_docsize VALUES (42,X'0606');
REPLACE INTO entry_words_docsize VALUES (43,X'0234');
REPLACE INTO entry_words_docsize VALUES (44,X'068538');
REPLACE INTO entry_words_docsize VALUES (45,X'068D40');
REPLACE INTO entry_words_docsize VALUES (46,X'000E');
REPLACE INTO entry_words_docsize VALUES (47,X'0007');
REPLACE INTO entry_words_docsize VALUES (48,X'06814D');
REPLACE INTO entry_words_docsize VALUES (49,X'0200');
REPLACE INTO entry_words_config VALUES ('version',4);
REPLACE INTO entry_counts VALUES ('chapter',6);
REPLACE INTO entry_counts VALUES ('item',24);
REPLACE INTO entry_counts VALUES ('report',10);
REPLACE INTO entry_counts VALUES ('ruling',9);
REPLACE INTO trials VALUES (1,'speed','{"prediction":"The second script counts more.","falsifier":"It is not ahead in five rounds.","expect":{"arm":"b","is":"higher","than":"a","measure":"figure","label":"count","chance":0.05},"tasks":[["one",{"brief":"Count.","checks":[],"requires":[],"effects":[],"key":[],"kind":"document"}]],"arms":[["a",{"run":"echo count 1"}],["b",{"run":"echo count 2"}]],"repeats":5,"cap":300000,"timeoutMs":1800000}','item-16','{"kind":"git","branch":"main","commit":"081da2587cc53006d5b6f6f7ab0439e45c307a8d","prefix":""}',22,1798520610688);
REPLACE INTO cells VALUES ('commission-7','trial-1','one',1,'a');
REPLACE INTO cells VALUES ('commission-8','trial-1','one',1,'b');
REPLACE INTO cells VALUES ('commission-9','trial-1','one',2,'b');
REPLACE INTO cells VALUES ('commission-10','trial-1','one',2,'a');
REPLACE INTO cells VALUES ('commission-11','trial-1','one',3,'a');
REPLACE INTO cells VALUES ('commission-12','trial-1','one',3,'b');
REPLACE INTO cells VALUES ('commission-13','trial-1','one',4,'b');
REPLACE INTO cells VALUES ('commission-14','trial-1','one',4,'a');
REPLACE INTO cells VALUES ('commission-15','trial-1','one',5,'a');
REPLACE INTO cells VALUES ('commission-16','trial-1','one',5,'b');
REPLACE INTO trial_corrections VALUES (1,'trial-1','The counts are made up.',NULL,1798520627682);
REPLACE INTO papers VALUES ('commission-1022.1','chapter-1022.1.1');
REPLACE INTO papers VALUES ('commission-17.1','chapter-17.1.1');
REPLACE INTO papers VALUES ('commission-17.2','chapter-17.2.1');
REPLACE INTO papers VALUES ('commission-5.1','chapter-5.1.1');
REPLACE INTO papers VALUES ('commission-6.1','chapter-6.1.1');
REPLACE INTO papers VALUES ('commission-6.2','chapter-6.2.1');
REPLACE INTO clock_jumps VALUES (1,1832731200000,1801195200000,1,1801195200000,1);
REPLACE INTO corrected_times VALUES ('attempts.finished_at','slot-1132.1',1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('attempts.started_at','slot-1132.1',1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',524,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',525,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',526,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',527,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',528,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',529,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',530,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',531,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',532,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',533,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',534,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',535,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',536,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',537,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',538,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',539,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',540,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',541,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',542,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',543,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',544,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',545,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',546,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',547,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',548,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',549,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',550,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',551,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',552,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',553,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',554,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',555,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',556,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',557,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',558,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',559,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',560,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',561,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',562,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',563,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',564,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',565,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',566,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',567,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',568,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',569,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',570,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',571,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',572,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',573,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',574,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',575,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',576,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',577,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',578,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',579,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',580,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',581,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',582,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',583,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',584,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',585,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',586,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',587,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',588,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',589,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',590,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',591,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',592,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',593,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',594,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',595,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',596,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',597,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',598,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',599,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',600,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',601,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',602,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',603,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',604,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',605,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',606,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',607,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',608,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',609,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',610,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',611,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',612,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',613,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',614,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',615,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',616,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',617,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',618,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',619,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',620,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',621,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',622,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',623,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',624,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',625,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',626,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',627,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',628,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',629,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',630,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',631,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',632,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',633,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',634,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',635,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',636,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',637,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',638,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',639,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',640,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',641,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',642,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',643,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',644,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',645,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',646,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',647,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',648,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',649,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',650,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',651,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',652,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',653,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',654,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',655,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',656,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',657,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',658,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',659,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',660,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',661,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',662,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',663,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',664,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',665,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',666,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',667,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',668,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',669,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',670,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',671,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',672,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',673,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',674,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',675,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',676,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',677,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',678,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',679,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',680,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',681,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',682,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',683,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',684,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',685,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',686,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',687,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',688,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',689,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',690,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',691,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',692,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',693,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',694,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',695,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',696,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',697,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',698,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',699,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',700,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',701,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',702,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',703,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',704,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',705,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',706,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',707,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',708,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',709,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',710,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',711,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',712,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',713,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',714,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',715,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',716,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',717,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',718,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',719,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',720,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',721,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',722,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',723,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',724,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',725,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',726,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',727,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',728,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',729,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',730,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',731,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',732,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('events.at',733,1,1832731200000,1801195200000);
REPLACE INTO corrected_times VALUES ('jobs.since','export',1,1832725800000,1801191600000);
REPLACE INTO clock_gaps VALUES (1800500400000,1801191600000);
REPLACE INTO checkbacks VALUES ('change-1',3,'unknown','Its probe examined 0, and could not tell: no text file matches **/*.js.','A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-1',14,'unknown','Its probe examined 0, and could not tell: no text file matches **/*.js.','A probe sees the letter of a ruling, and not its intent. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-2',3,'unknown',NULL,'The ruling was revoked, so there is nothing to hold. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-2',14,'unknown',NULL,'The ruling was revoked, so there is nothing to hold. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-3',3,'drifted','steward.yaml was read again, and has actions, watch and notify as before the edit.','That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-3',14,'drifted','steward.yaml was read again, and has actions, watch and notify as before the edit.','That shows whether the edit stands, and not whether it helped. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-4',3,'holds','The check “true” exited with status 0.','It shows only what that check covers, at that moment. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-4',14,'holds','The check “true” exited with status 0.','It shows only what that check covers, at that moment. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-5',3,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-5',14,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-6',3,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-6',14,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-7',3,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-7',14,'drifted','constitution.md was compared with what you ratified, and says something else.','That compares wording, and does not show that the clause does any good. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-8',3,'unknown','It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d.','That is no evidence either way. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-8',14,'unknown','It could not be measured: git diff-tree failed: fatal: bad object 081da2587cc53006d5b6f6f7ab0439e45c307a8d.','That is no evidence either way. It was made late, 22 days after the change.',1800500400000,0);
REPLACE INTO checkbacks VALUES ('change-9',3,'unknown',NULL,'A later edit, or a new version of Steward, has changed those settings. It was made late, 9 days after the change.',1801191600000,0);
REPLACE INTO checkbacks VALUES ('change-1010',3,'holds','steward.yaml was read again, and still has the edit.','That shows whether the edit stands, and not whether it helped. It was made late, 8 days after the change.',1801191600000,0);
REPLACE INTO checkbacks VALUES ('change-1011',3,'unknown',NULL,'The ruling has no probe, so nothing shows whether it is kept. It was made late, 8 days after the change.',1801191600000,0);
REPLACE INTO used_numbers VALUES ('action_runs',1001);
REPLACE INTO used_numbers VALUES ('cards',1012);
REPLACE INTO used_numbers VALUES ('changes',1009);
REPLACE INTO used_numbers VALUES ('commissions',1018);
REPLACE INTO used_numbers VALUES ('findings',1011);
REPLACE INTO used_numbers VALUES ('handoffs',1002);
REPLACE INTO used_numbers VALUES ('items',1017);
REPLACE INTO used_numbers VALUES ('mandates',1001);
REPLACE INTO used_numbers VALUES ('merges',1001);
REPLACE INTO used_numbers VALUES ('notices',1005);
REPLACE INTO used_numbers VALUES ('reports',1006);
REPLACE INTO used_numbers VALUES ('rulings',1006);
REPLACE INTO used_numbers VALUES ('slots',1022);
REPLACE INTO used_numbers VALUES ('trials',1001);
REPLACE INTO used_numbers VALUES ('generations',1011);
REPLACE INTO stated_spend VALUES ('shared',5.0,1800496800000);
REPLACE INTO charges_in_ledger VALUES ('earlier-scripted-a','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('proof-3bddf27d-547b-4e14-81b7-73d50ee7ad01','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-5.1','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('proof-6f09c58e-5341-40a2-b27e-e73c8316b64c','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-6.1','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-6.2','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('proof-164a75e1-a650-48c8-b698-a44d28978b45','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('proof-8ec33ed5-982c-4ab4-afa8-77fc54b3af6b','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('proof-85b330b9-b298-4849-a0aa-9c40ea15de85','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-17.1','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-17.2','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('commission-1022.1','2751007108eec3c1');
REPLACE INTO charges_in_ledger VALUES ('classify-48e94b9f-23e1-427a-9736-36283f950908','2751007108eec3c1');
REPLACE INTO waiting_changes VALUES ('commission-2.1','b4865281f71c94ae20b6365bb689e6e97f364fb4 e6cf321a5d234013b7438628ad95f8f96a339444',NULL,'[]');
REPLACE INTO waiting_changes VALUES ('commission-18.1','3fecfe8b861a40f1826c82d9975d44ab385923b3 e6cf321a5d234013b7438628ad95f8f96a339444',NULL,'[]');
REPLACE INTO waiting_changes VALUES ('commission-1019.1','a8be099598ff97f52bfdd7772740693e89678ea0 e6cf321a5d234013b7438628ad95f8f96a339444','{"branch":"main","tip":"e6cf321a5d234013b7438628ad95f8f96a339444","conflicts":[],"merged":{"commit":"89934e1b8b9d6b30ab0329a54d7e219ccd318e50","tree":"6da019ec417deb9c19b6fb304313024e72379517"},"definition":"785c7d6f7126d187805bc994ace5bc55f5f76736a21c51ad1d9d20a1d47235b4","checks":[{"type":"check","name":"true","on":"candidate","tree":"6da019ec417deb9c19b6fb304313024e72379517","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"result":"holds","cause":null,"round":1}','[]');
REPLACE INTO waiting_changes VALUES ('commission-1020.1','0466b5d2e40e3094bcd6554142c250aee1ffc3f3 e6cf321a5d234013b7438628ad95f8f96a339444','{"branch":"main","tip":"e6cf321a5d234013b7438628ad95f8f96a339444","conflicts":[],"merged":{"commit":"7d5f3d15e6477767a172635f8b8aa87270bc0d29","tree":"cc2fe0b9451305f050980357e2f7cd26c220023f"},"definition":"785c7d6f7126d187805bc994ace5bc55f5f76736a21c51ad1d9d20a1d47235b4","checks":[{"type":"check","name":"true","on":"candidate","tree":"cc2fe0b9451305f050980357e2f7cd26c220023f","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"result":"holds","cause":null,"round":1}','["commission-1021.1"]');
REPLACE INTO waiting_changes VALUES ('commission-1021.1','d8bf6bd5e9d4ddeb5d865f7094adbd571ad1b3e9 e6cf321a5d234013b7438628ad95f8f96a339444','{"branch":"main","tip":"e6cf321a5d234013b7438628ad95f8f96a339444","conflicts":[],"merged":{"commit":"a393154bff525f3fd313b578fe40446cadbcb5f7","tree":"11d6050e157b39413bb1925e0d091a471a2b630b"},"definition":"785c7d6f7126d187805bc994ace5bc55f5f76736a21c51ad1d9d20a1d47235b4","checks":[{"type":"check","name":"true","on":"candidate","tree":"11d6050e157b39413bb1925e0d091a471a2b630b","run":"true","ending":{"kind":"exited","code":0},"stdout":"","stderr":"","ms":0,"hint":null}],"result":"holds","cause":null,"round":1}','["commission-1020.1"]');
REPLACE INTO pushes VALUES (1,'commission-1019','commission-1019.1','ruling-1007',NULL,0,0,'{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null}','published','steward/1019-raise-a','a8be099598ff97f52bfdd7772740693e89678ea0',0,1800496800000,NULL,NULL,1800496800000);
REPLACE INTO pushes VALUES (2,'commission-1020','commission-1020.1',NULL,'publish',0,0,'{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null}','intended',NULL,NULL,0,NULL,'{"kind":"unfinished","cause":"The rate limit of github.localhost is reached. Try again later"}',1801197000000,1801195200000);
REPLACE INTO pushes VALUES (3,'commission-1021','commission-1021.1',NULL,'publish',0,0,'{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null}','intended',NULL,NULL,0,NULL,'{"kind":"unfinished","cause":"The rate limit of github.localhost is reached. Try again later"}',1801197000000,1801195200000);
REPLACE INTO pushes VALUES (4,'commission-1023','commission-1023.1',NULL,'publish',0,0,'{"base":"main","baseRemote":"origin","baseBranch":"main","headRemote":"origin","baseAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","headAddress":"/tmp/st-FeY9tc/w-7OVCFd/author/project-b0400880.git","whyNoForge":null}','intended',NULL,NULL,0,NULL,'{"kind":"unfinished","cause":"The rate limit of github.localhost is reached. Try again later"}',1801197000000,1801195200000);
REPLACE INTO sync_entries VALUES (1,'ff2c7a36611a414dac7f4a64','{"format":1,"ruling":{"id":"ruling-1","text":"Prices are whole cents","choice":"Prices are whole cents","warrant":"author","at":1798520610951,"items":[],"settles":[],"provision":null,"probe":{"forbid":{"pattern":"toFixed","globs":["**/*.js"]},"check":null}},"replaces":[],"origin":"vm/w-NM31t4-ebb7","pinned":true,"because":null}','held','ruling-1');
REPLACE INTO sync_entries VALUES (2,'af0a99a508222795302dba6d','{"format":1,"ruling":{"id":"ruling-2","text":"Old rule","choice":"Old rule","warrant":"author","at":1798520611209,"items":[],"settles":[],"provision":null,"probe":null},"replaces":[],"origin":"vm/w-NM31t4-ebb7","pinned":false,"because":null}','held','ruling-2');
REPLACE INTO sync_entries VALUES (3,'daa4840ee8c3dd52bcc88858','{"format":1,"ruling":null,"replaces":["af0a99a508222795302dba6d"],"origin":"vm/w-NM31t4-ebb7","pinned":false,"because":null}','held',NULL);
REPLACE INTO sync_entries VALUES (4,'f8075e0f7261a658085540af','{"format":1,"ruling":{"id":"ruling-1","text":"This allows network for the job export","choice":"This allows network for the job export","warrant":"author","at":1800500400000,"items":[],"settles":[],"provision":{"decision":"allow","effect":"network","kinds":[],"jobs":["export"],"hosts":[],"item":null,"commission":null,"declaredOnly":false},"probe":null},"replaces":[],"origin":"vm/w-5buPhn-b193","pinned":false,"because":null}','held','ruling-1009');
REPLACE INTO pull_requests VALUES (1,'commission-1019','origin','main','origin','steward/1019-raise-a',1,'http://github.localhost/author/project-b0400880/pull/1','open','pass','commission-1019.1','a8be099598ff97f52bfdd7772740693e89678ea0',1800496800000,'{"pushedCommit":"a8be099598ff97f52bfdd7772740693e89678ea0","isDraft":false,"review":null,"reviewers":[],"feedback":[{"kind":"comment","key":"comment/comment-3000000002/1f9a8633b4c7","name":"writer:","text":"Why 2?"}],"skipped":{"outsiders":0,"unknown":0,"bots":0,"settled":0}}',1801191600000,'The rate limit of github.localhost is reached. Try again later.',1801197000000,1800500400000,'you',1800496800000);
CREATE INDEX pushes_by_commission ON pushes (commission);
CREATE UNIQUE INDEX one_pending_push ON pushes (commission) WHERE state IN ('intended', 'built', 'pushed');
CREATE INDEX sync_entries_by_ruling ON sync_entries (ruling);
CREATE INDEX events_by_type ON events (type, id);
CREATE INDEX detector_runs ON events (data ->> 'name', id) WHERE type = 'detector.ran';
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
CREATE INDEX commissions_by_state ON commissions (state);
CREATE INDEX commissions_by_item ON commissions (item);
CREATE INDEX slots_by_job ON slots (job);
CREATE INDEX slots_by_state ON slots (state, job, origin);
CREATE INDEX wrapped_slots ON slots (at, job) WHERE origin = 'wrapped';
CREATE INDEX attempts_by_state ON attempts (state);
CREATE UNIQUE INDEX one_attempt_in_flight ON attempts (commission) WHERE state IN ('queued', 'started', 'finished');
CREATE INDEX verdicts_by_attempt ON verdicts (attempt);
CREATE UNIQUE INDEX one_open_card_per_subject ON cards (subject) WHERE state = 'open';
CREATE INDEX cards_by_subject ON cards (subject);
CREATE INDEX rulings_by_card ON rulings (card);
CREATE INDEX standing_rulings ON rulings (n) WHERE stands;
CREATE INDEX merges_by_commission ON merges (commission);
CREATE UNIQUE INDEX one_merge_in_hand ON merges (commission) WHERE state IN ('intended', 'built');
CREATE INDEX action_runs_by_state ON action_runs (state);
CREATE INDEX findings_by_state ON findings (state);
CREATE INDEX open_findings ON findings (detector, key, state) WHERE state <> 'resolved';
CREATE INDEX findings_by_item ON findings (item);
CREATE INDEX findings_by_card ON findings (card) WHERE card IS NOT NULL;
CREATE INDEX notices_by_state ON notices (state);
CREATE UNIQUE INDEX each_slot_once ON slots (job, era, at) WHERE origin = 'schedule';
CREATE INDEX items_by_ref_or_title ON items (coalesce(ref, title) COLLATE NOCASE);
CREATE INDEX unspaced_entries ON entries (n) WHERE octet_length(title || text) > length(title || text) AND (
  instr(CAST(title || text AS BLOB), x'e0') OR instr(CAST(title || text AS BLOB), x'e1')
  OR instr(CAST(title || text AS BLOB), x'e3') OR instr(CAST(title || text AS BLOB), x'e4')
  OR instr(CAST(title || text AS BLOB), x'e5') OR instr(CAST(title || text AS BLOB), x'e6')
  OR instr(CAST(title || text AS BLOB), x'e7') OR instr(CAST(title || text AS BLOB), x'e8')
  OR instr(CAST(title || text AS BLOB), x'e9') OR instr(CAST(title || text AS BLOB), x'ea')
  OR instr(CAST(title || text AS BLOB), x'eb') OR instr(CAST(title || text AS BLOB), x'ec')
  OR instr(CAST(title || text AS BLOB), x'ed') OR instr(CAST(title || text AS BLOB), x'ef'));
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER verdicts_no_update BEFORE UPDATE ON verdicts BEGIN SELECT RAISE(ABORT, 'verdicts are append-only'); END;
CREATE TRIGGER verdicts_no_delete BEFORE DELETE ON verdicts BEGIN SELECT RAISE(ABORT, 'verdicts are append-only'); END;
CREATE TRIGGER rulings_no_update BEFORE UPDATE ON rulings BEGIN SELECT RAISE(ABORT, 'rulings are append-only'); END;
CREATE TRIGGER rulings_no_delete BEFORE DELETE ON rulings BEGIN SELECT RAISE(ABORT, 'rulings are append-only'); END;
CREATE TRIGGER ruling_ends_no_update BEFORE UPDATE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;
CREATE TRIGGER ruling_ends_no_delete BEFORE DELETE ON ruling_ends BEGIN SELECT RAISE(ABORT, 'ruling_ends are append-only'); END;
CREATE TRIGGER ratifications_no_update BEFORE UPDATE ON ratifications BEGIN SELECT RAISE(ABORT, 'ratifications are append-only'); END;
CREATE TRIGGER ratifications_no_delete BEFORE DELETE ON ratifications BEGIN SELECT RAISE(ABORT, 'ratifications are append-only'); END;
CREATE TRIGGER corrections_no_update BEFORE UPDATE ON corrections BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
CREATE TRIGGER corrections_no_delete BEFORE DELETE ON corrections BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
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
CREATE TRIGGER checkbacks_no_update BEFORE UPDATE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;
CREATE TRIGGER checkbacks_no_delete BEFORE DELETE ON checkbacks BEGIN SELECT RAISE(ABORT, 'checkbacks are append-only'); END;
