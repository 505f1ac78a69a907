import { orderExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { git, repository } from './files.js';
import { anOrder } from './orders.js';
import { open } from './session.js';

/** Prints something new each time that it really runs, so the different outputs count the runs. */
export const STAMP = 'od -An -N8 -tx8 /dev/urandom';

/** How many times the checks and the set-up really ran, if each ends with `STAMP` and the check first prints the set-up's. */
export function countRuns(receipts) {
  const lines = (type) =>
    receipts.filter((receipt) => receipt.type === type).map(({ stdout }) => stdout.trim().split(/\s+/));
  const checks = lines('check');
  const setups = [...lines('setup').map((words) => words.at(-1)), ...checks.map(([first]) => first)];
  return { checks: new Set(checks.map((words) => words.at(-1))).size, setups: new Set(setups).size };
}

/** A repository, and a function that runs one attempt on its main branch, as a worker would. */
export function attempts(files = {}, shared = {}) {
  const root = repository({ 'deps.txt': 'one\n', 'src/code': 'old\n', '.gitignore': 'out\n', ...files });
  const { workspace, clock } = open(root);
  const folders = localFolders(workspace);
  const execute = orderExecutor(folders, clock, gate);
  let number = 0;
  const orderWith = (own = {}) => {
    const { run = 'echo new > added', check = STAMP, junit, terms, signal: _, ...settings } = { ...shared, ...own };
    const base = { kind: 'git', branch: 'main', prefix: '', commit: git(root, 'rev-parse', 'main') };
    const commission = `commission-${++number}`;
    const checks = [{ name: 'test', run: check, junit }];
    return anOrder({ base, commission, terms: { kind: 'change', run, checks, ...terms }, ...settings });
  };
  const attempt = async (own = {}) => {
    const order = orderWith(own);
    const { outcome } = await execute(order, own.signal ?? new AbortController().signal);
    if (outcome.status === 'broken') throw new Error(outcome.fault);
    const { receipts } = outcome;
    const on = (side) => receipts.filter((receipt) => receipt.on === side);
    const [setup, command] = ['setup', 'command'].map((type) => receipts.find((receipt) => receipt.type === type));
    const [[base], [candidate]] = [on('base'), on('candidate')];
    return { order, outcome, receipts, on, setup, command, base, candidate };
  };
  return { root, clock, folders, orderWith, attempt };
}
