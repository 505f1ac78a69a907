/** Bugs that the simulator must find: the file in dist, the text to replace, its replacement, and the invariant that breaks. */
export const BUGS = {
  'no-fence': ['store/store.js', 'this.fence?.();', '', 'one writer'],
  'second-claim': [
    'orchestrator/requests.js',
    "attempt?.state === 'queued' &&",
    "['queued', 'started'].includes(attempt?.state) &&",
    'nothing runs twice',
  ],
  'unavailable-passes': [
    'core/records/receipt.js',
    "return 'unavailable';",
    "return 'pass';",
    'no pass without evidence',
  ],
  'any-model': ['orchestrator/gates/gate.js', 'provenanceReasons(wanted, receipts)', '[]', 'no pass without evidence'],
  'no-reservations': [
    'orchestrator/budget/standing.js',
    'reservations ? window.reserved : 0',
    '0',
    'no budget is overshot',
  ],
  'answer-untold': [
    'orchestrator/assignment.js',
    '...{ ...bundle, ...law,',
    '...{ ...bundle, ...law, answers: [], rulingsTold: (law.rulings = []),',
    'no answer is lost',
  ],
  'no-admission': [
    'orchestrator/dispatch.js',
    '!admitCommission(store, getCommission(store, id))',
    'false',
    'nothing is done without authority',
  ],
  'no-reaping': ['orchestrator/pass.js', 'reapDeadWorkers(store, this.heartbeats)', 'null', 'all comes to rest'],
};

let planted;

/** These two are module hooks, which plant one bug as its file is loaded. */
export function initialize(name) {
  planted = BUGS[name];
}

export async function load(url, context, next) {
  const [file, text, replacement] = planted;
  const loaded = await next(url, context);
  if (!url.endsWith(`/dist/${file}`)) return loaded;
  if (!String(loaded.source).includes(text)) throw new Error(`${file} no longer holds: ${text}`);
  return { ...loaded, source: String(loaded.source).replace(text, replacement) };
}
