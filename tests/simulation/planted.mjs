/**
 * Bugs that the simulator must find. Each replaces some text in a file of dist, and breaks one invariant. The test's search
 * begins at the seed `soonest`, which only saves time.
 */
export const BUGS = {
  'no-fence': {
    file: 'store/store.js',
    text: 'this.fence?.();',
    replacement: '',
    breaks: 'one writer',
    soonest: 9,
  },
  'second-claim': {
    file: 'orchestrator/requests.js',
    text: "attempt?.state === 'queued' &&",
    replacement: "['queued', 'started'].includes(attempt?.state) &&",
    breaks: 'nothing runs twice',
    soonest: 6,
  },
  'unavailable-passes': {
    file: 'core/records/receipt.js',
    text: "return 'unavailable';",
    replacement: "return 'pass';",
    breaks: 'no pass without evidence',
    soonest: 4,
  },
  'any-model': {
    file: 'orchestrator/gates/gate.js',
    text: 'provenanceReasons(wanted, receipts)',
    replacement: '[]',
    breaks: 'no pass without evidence',
    soonest: 9,
  },
  'no-reservations': {
    file: 'orchestrator/budget/standing.js',
    text: 'reservations ? window.reserved : 0',
    replacement: '0',
    breaks: 'no budget is overshot',
    soonest: 6,
  },
  'answer-untold': {
    file: 'orchestrator/assignment.js',
    text: '...{ ...bundle, ...law,',
    replacement: '...{ ...bundle, ...law, answers: [], rulingsTold: (law.rulings = []),',
    breaks: 'no answer is lost',
    soonest: 3,
  },
  'no-admission': {
    file: 'orchestrator/dispatch.js',
    text: '!admitCommission(store, getCommission(store, id))',
    replacement: 'false',
    breaks: 'nothing is done without authority',
    soonest: 1,
  },
  'no-reaping': {
    file: 'orchestrator/pass.js',
    text: 'reapDeadWorkers(store, this.heartbeats)',
    replacement: 'null',
    breaks: 'all comes to rest',
    soonest: 2,
  },
};

let planted;

/** These two are module hooks, which plant one bug as its file is loaded. */
export function initialize(name) {
  planted = BUGS[name];
}

export async function load(url, context, next) {
  const { file, text, replacement } = planted;
  const loaded = await next(url, context);
  if (!url.endsWith(`/dist/${file}`)) return loaded;
  if (!String(loaded.source).includes(text)) throw new Error(`${file} no longer holds: ${text}`);
  return { ...loaded, source: String(loaded.source).replace(text, replacement) };
}
