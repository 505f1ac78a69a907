import { upstreamOfBase } from '../../core/git/base-branch.js';
import { findRepository } from '../../core/git/git.js';
import { pushRemoteOf } from '../../core/git/remote.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { ForgeError } from '../../orchestrator/forge/forge.js';
import { forgeFor } from '../../orchestrator/forge/forge-for.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';

export async function hasForgeToTry({ workspace: { root }, config }: OpenWorkspace): Promise<boolean> {
  if (config.forge) return true;
  return (await findRepository(root).catch(() => null)) !== null && (await upstreamOfBase(root, config.base)) !== null;
}

/** Only reads from the forge. */
export async function tryForge(
  { workspace: { root }, config, store }: OpenWorkspace,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  const upstream = await upstreamOfBase(root, config.base);
  if (!upstream) return fail('the base is on no remote', 'Add a remote, or remove "forge" from steward.yaml');
  const { remote, branch } = upstream;
  const now = (): number => store.clock.now();
  const { forge, why } = await forgeFor({ config, root, redactor: redactorFor(root), remote, now, signal });
  // The author who named no forge may want none.
  const notWorking = config.forge ? 'fail' : 'off';
  if (!forge) return { result: notWorking, ...splitAdvice(why) };

  const pushRemote = (await pushRemoteOf(root, branch)) ?? remote;
  try {
    if (await forge.canPush(pushRemote)) return pass(`the login works, and its account may push to ${pushRemote}`);
    return {
      result: notWorking,
      detail: `the login works, but its account may not push to ${pushRemote}`,
      fix: 'Get write access, or add your fork as a remote and name it in git’s remote.pushDefault',
    };
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    const willPass = error.fault === 'unreachable' || error.fault === 'rate-limit';
    return { result: willPass && config.forge ? 'unavailable' : notWorking, ...splitAdvice(error.message) };
  }
}

/** The last sentence of these messages says what to do. */
function splitAdvice(message: string): Pick<DiagnosticResult, 'detail' | 'fix'> {
  const [, detail = message.replace(/\.$/, ''), fix = 'See docs/forges.md'] =
    /^(.*)\. ([A-Z].*[^)])\.$/.exec(message) ?? [];
  return { detail, fix };
}
