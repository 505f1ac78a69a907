import { BY_COMMAND } from '../../core/records/commission.js';

export const CLEAN = { type: 'scan', found: [] };

export const NO_TESTS_CHANGED = {
  type: 'check-plan',
  tests: [],
  isAllTests: false,
  text: '',
  suppliedChecks: [],
  notInstalled: [],
  staleLockfiles: [],
};

export function anOrder({ terms = {}, ...order } = {}) {
  return {
    for: 'commission',
    attempt: 'commission-1.1',
    commission: 'commission-1',
    item: 'item-1',
    title: 'Some work',
    terms: {
      ...BY_COMMAND,
      kind: 'document',
      run: 'echo done',
      checks: [],
      evidence: [],
      requires: [],
      effects: [],
      timeoutMs: 60_000,
      ...terms,
    },
    base: { kind: 'folder' },
    assignment: null,
    submission: null,
    carried: null,
    blind: false,
    keyEnvs: [],
    sandbox: 'auto',
    link: [],
    setup: null,
    protect: ['steward.yaml'],
    tests: [],
    forbids: [],
    at: 0,
    ...order,
  };
}

export function ran(code = 0, stdout = '') {
  return { run: 'true', ending: { kind: 'exited', code }, stdout, stderr: '', ms: 1, hint: null };
}

export function anOutcome(outcome = {}) {
  return {
    status: 'completed',
    fault: null,
    containment: 'advisory',
    receipts: [{ type: 'command', ...ran(0, 'done') }, CLEAN],
    changes: { files: [], candidate: null },
    ...outcome,
  };
}

export const NO_FILES = { bundle: null, evidence: [] };
