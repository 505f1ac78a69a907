import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { forgeFor } from '../../orchestrator/forge/forge-for.js';
import { commit, git, repository } from './files.js';

export const NOW = Date.UTC(2026, 0, 1);
export const HEAD = { remote: 'origin', branch: 'steward/fix' };
export const TEXT = { title: 'Fix it', body: 'It was broken.' };

export function findForge(root, settings, more = {}) {
  const access = { root, remote: 'origin', redactor: redactorFor(root), now: () => NOW };
  return forgeFor({ config: { forge: settings }, ...access, ...more });
}

/** A hosted repository that has a branch with a fix, and its forge. The branch is pushed unless there is an `owner`. */
export async function hostedFix(rig, options = {}) {
  const root = repository({ 'a.txt': 'one\n' });
  const tipOfFix = () => {
    git(root, 'switch', '--create', HEAD.branch);
    commit(root, options.message ?? 'Fix it', { 'a.txt': '1\n2\n3\n4\n5\n6\n7\n' });
    git(root, 'switch', 'main');
    return git(root, 'rev-parse', HEAD.branch);
  };
  const early = options.owner ? null : tipOfFix();
  const hosted = await rig.host(root, options);
  const { forge } = await findForge(root, hosted.settings);
  return { root, hosted, forge, tip: early ?? tipOfFix() };
}

/** The error that a call fails with. */
export function faultOf(call) {
  return call.then(
    (value) => ({ value }),
    ({ fault, message, retryAt }) => ({ fault, message, retryAt }),
  );
}
