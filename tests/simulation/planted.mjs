/**
 * Bugs that the simulator must find. Each replaces some text in a file of dist, and breaks one invariant. `foundBy` is the
 * seed that last found it, and `needs` is what the layout of such a seed must have.
 */
export const BUGS = {
  'no-fence': {
    file: 'store/store.js',
    text: 'this.checkLease();',
    replacement: '',
    breaks: 'one writer',
    foundBy: 2,
  },
  'second-claim': {
    file: 'orchestrator/runtime/worker-requests.js',
    text: "attempt?.state === 'queued' &&",
    replacement: "['queued', 'started'].includes(attempt?.state) &&",
    breaks: 'nothing runs twice',
    foundBy: 4,
  },
  'unavailable-passes': {
    file: 'core/records/receipt.js',
    text: "return 'unavailable';",
    replacement: "return 'pass';",
    breaks: 'no pass without evidence',
    foundBy: 1,
  },
  'any-model': {
    file: 'orchestrator/gates/gate.js',
    text: 'provenanceReasons(wanted, receipts)',
    replacement: '[]',
    breaks: 'no pass without evidence',
    foundBy: 2,
  },
  'no-reservations': {
    file: 'orchestrator/budget/usage.js',
    text: 'reservations ? window.reserved : 0',
    replacement: '0',
    breaks: 'no budget is overshot',
    foundBy: 2,
  },
  'answer-untold': {
    file: 'orchestrator/dispatch/assignment.js',
    text: '...promptRules,',
    replacement: '...promptRules, answers: [], rulingsTold: (promptRules.rulings = []),',
    breaks: 'no answer is lost',
    foundBy: 2,
  },
  'no-admission': {
    file: 'orchestrator/dispatch/commissions.js',
    text: '!admitCommission(store, getCommission(store, id))',
    replacement: 'false',
    breaks: 'nothing is done without authority',
    foundBy: 1,
  },
  'no-reaping': {
    file: 'orchestrator/runtime/pass.js',
    text: 'reapDeadWorkers(store, workers.heartbeats)',
    replacement: 'null',
    breaks: 'all comes to rest',
    foundBy: 1,
  },
  'wrong-tree-checked': {
    file: 'orchestrator/merge/check.js',
    text: 'await runAt(order, merged)',
    replacement: 'await runAt(order, tip)',
    breaks: 'what lands is what was judged',
    needs: 'hasRepository',
    foundBy: 40,
  },
  'green-is-proof': {
    file: 'orchestrator/gates/checks.js',
    text: 'checks.some(({ redWithout }) => redWithout)',
    replacement: 'true',
    breaks: 'no proof without a red run',
    needs: 'hasRepository',
    foundBy: 20,
  },
  'own-budget': {
    file: 'orchestrator/budget/seat-record.js',
    text: 'if (!sharing)',
    replacement: 'if (true)',
    breaks: 'no budget is overshot',
    needs: 'sharedBy',
    foundBy: 12,
  },
};

const DIST = new URL('../../dist/', import.meta.url).href;

let planted;

/** These two are module hooks, which plant one bug as its file is loaded. */
export function initialize(name) {
  planted = BUGS[name];
}

export async function load(url, context, next) {
  const { file, text, replacement } = planted;
  const loaded = await next(url, context);
  if (!url.startsWith(DIST)) return loaded;
  const source = withPreloadedImports(String(loaded.source), url);
  if (url !== DIST + file) return { ...loaded, source };
  if (!source.includes(text)) throw new Error(`${file} no longer holds: ${text}`);
  return { ...loaded, source: source.replace(text, replacement) };
}

/** With hooks, each `import()` waits for their thread, even for a loaded module, and a seed would not run the same way twice. */
function withPreloadedImports(source, url) {
  return source.replace(/\bimport\('([^']+)'\)/g, (call, path) => {
    const name = path.startsWith('.') ? new URL(path, url).href : path;
    return `Promise.resolve(globalThis.preloaded.get(${JSON.stringify(name)}) ?? ${call})`;
  });
}
