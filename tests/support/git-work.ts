import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { addRuling } from '../../decisions/add-ruling.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import { requestMerge } from '../../orchestrator/merge/order.js';
import { mergesOf } from '../../store/merges.js';
import { git, write } from './files.js';
import { commission, outcomeOf, runTick } from './session.js';

/** Runs a command as a change, to its verdict. `why` is the verdict's reasons, and `printed` the command's output. */
export async function work(session, run, terms = {}) {
  const id = commission(session, run, { checks: ['true'], urgent: true, ...terms });
  await runTick(session);
  return resultOf(session, id);
}

export function resultOf(session, id) {
  const { state, attempt } = outcomeOf(session, id);
  const { outcome, verdict, branch } = attempt;
  return {
    id,
    state,
    branch,
    why: verdict.reasons.map(({ message }) => message).join('; '),
    changed: outcome.changes?.files.map(({ path }) => path),
    printed: outcome.receipts.find(({ type }) => type === 'command')?.stdout,
    kept: join(session.workspace.worker, 'kept', attempt.id),
  };
}

/** Returns `merged`, or why the work was not. */
export async function merge({ store, workspace, config }, { id }) {
  requestMerge(store, id, false);
  await carryOutMerges(store, workspace, config, new AbortController().signal);
  const { state, fault } = mergesOf(store, id).at(-1);
  return fault?.cause ?? state;
}

/** The content of every object in a repository, reachable or not. */
export function allObjects(root) {
  return git(root, 'cat-file', '--batch-all-objects', '--batch');
}

export function sh(root, script) {
  return execFileSync('/bin/sh', ['-ec', script], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Writes files in the home folder, for one test. */
export function inHome(files) {
  write(process.env.HOME, files);
  onTestFinished(() => {
    for (const path of Object.keys(files)) rmSync(join(process.env.HOME, path), { force: true });
  });
}

export function forbid({ store }, pattern) {
  const probe = { forbid: { pattern, globs: ['**'] }, check: null };
  addRuling(store, { text: `No ${pattern}`, item: null, topic: null, probe, supersedes: null });
}
