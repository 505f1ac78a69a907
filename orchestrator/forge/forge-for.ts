import which from 'which';
import type { Config } from '../../core/config/schema.js';
import { reloadVariables } from '../../core/secrets/env-file.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { valuesOf } from '../../core/secrets/workspace-secrets.js';
import { MINUTE } from '../../core/time/duration.js';
import { workspaceAt } from '../../core/workspace.js';
import { addressesOf, addressOn, hostnameOf, type RepositoryAddress } from './adapters/address.js';
import { ForgeApi } from './adapters/api.js';
import { GH_TOKEN_VARIABLES, ghTransport } from './adapters/gh-transport.js';
import { GiteaForge } from './adapters/gitea.js';
import { giteaTransport } from './adapters/gitea-transport.js';
import { GitHubForge } from './adapters/github.js';
import type { Forge } from './forge.js';

export interface ForgeAccess {
  config: Pick<Config, 'forge'>;
  root: string;
  redactor: Redactor;
  /** The remote of the base, whose repository takes the pull requests. */
  remote: string;
  /** The clock that `retryAt` is given by. */
  now: () => number;
  signal?: AbortSignal | undefined;
  /** For each request. */
  timeoutMs?: number;
}

/** `why` is for the author: what is missing, and what to do. */
export type FoundForge = { forge: Forge; why: null } | { forge: null; why: string };

/** Uses no network. A login that does not work is found by the first call. */
export async function forgeFor(access: ForgeAccess): Promise<FoundForge> {
  const { config, root, remote, now, signal, timeoutMs = MINUTE } = access;
  const settings = config.forge;
  const addresses = await addressesOf(root, remote, 'fetch');
  const url = settings?.url ?? gitHubUrlOf(addresses, settings !== undefined);
  if (addresses.length === 0) return none(`The remote ${remote} is not on a forge, so it takes no pull requests.`);
  if (!url)
    return none(`The remote ${remote} is not on github.com. To open pull requests, set "forge" in steward.yaml.`);

  const hostname = hostnameOf(new URL(url).hostname);
  const address = addressOn(hostname, addresses);
  if (!address) return none(`The remote ${remote} is not on ${hostname}. Correct "forge.url" in steward.yaml.`);
  const repository = { ...address, hostname };

  reloadVariables(workspaceAt(root).env, settings?.type === 'gitea' ? [settings.tokenEnv] : GH_TOKEN_VARIABLES);
  if (settings?.type === 'gitea') {
    if (address.isHttps && new URL(url).protocol === 'http:')
      return none(
        `The remote ${remote} uses https, but the token would go over http. Correct "forge.url" in steward.yaml.`,
      );
    const redactor = access.redactor.with(valuesOf([settings.tokenEnv]));
    const api = new ForgeApi(giteaTransport(url, settings.tokenEnv, timeoutMs, signal), redactor, now);
    return { forge: new GiteaForge(api, root, repository), why: null };
  }
  if (!(await which('gh', { nothrow: true })))
    return none('Pull requests on GitHub need gh. Install it, and run "gh auth login".');
  const api = new ForgeApi(ghTransport(url, access.redactor, timeoutMs, signal), access.redactor, now);
  return { forge: new GitHubForge(api, root, repository), why: null };
}

/** Another host than github.com is taken for a GitHub only if the author says so, since gh may send it a token. */
function gitHubUrlOf(addresses: readonly RepositoryAddress[], isSaidToBeGitHub: boolean): string | null {
  const address = addresses.find(({ hostname }) => hostname === 'github.com') ?? (isSaidToBeGitHub && addresses[0]);
  return address ? `https://${address.hostname}` : null;
}

function none(why: string): FoundForge {
  return { forge: null, why };
}
