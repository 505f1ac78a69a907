/**
 * What a set-up fetches is kept in one cache, so that it is fetched once. Only a command with the network may write
 * there. Checks and the work get copies, because later set-ups run what is in the real cache.
 */

import { dirname, join } from 'node:path';
import { shellLine } from '../../../core/text/text.js';
import { writeCargoSettings } from '../cargo-settings.js';
import { withoutLogins } from '../logins.js';
import { CERTIFICATE_VARIABLES, PROXY_VARIABLES, REGISTRY_VARIABLES, variablesMatching } from '../registries.js';

/** The folder in the cache where pip finds packages while it has no network. Its own cache is of no use then. */
export const WHEELS_FOLDER = 'wheels';

/**
 * Where tools keep their downloads in a home folder. During a set-up each is a link into the cache. So a tool sees the
 * same path in the set-up and in the check, and some record it.
 */
const DOWNLOADS = [
  { inHome: '.cargo/registry/index', inCache: 'cargo/index', isReadByChecks: true },
  { inHome: '.cargo/registry/cache', inCache: 'cargo/crates', isReadByChecks: true },
  { inHome: '.cargo/git/db', inCache: 'cargo/git', isReadByChecks: true },
  { inHome: 'go/pkg/mod/cache/download', inCache: 'go-modules', isReadByChecks: true },
  { inHome: '.yarn/berry/cache', inCache: 'yarn-berry', isReadByChecks: true },
  // Corepack chooses this place in the cache itself.
  { inHome: '.cache/node/corepack', inCache: 'node/corepack', isReadByChecks: true },
  { inHome: '.local/share/pnpm/store', inCache: 'pnpm-store', isReadByChecks: false },
];

/** Two set-ups may run at once, and cargo keeps the lock for its downloads outside their folders. */
const CARGO_LOCK = { inHome: '.cargo/.package-cache', inCache: 'cargo/lock' };

/** These make package managers use what they have fetched already, where they would wait for their registry. */
const OFFLINE_VARIABLES = {
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  pnpm_config_offline: 'true',
  YARN_ENABLE_NETWORK: 'false',
  PIP_NO_INDEX: '1',
  UV_OFFLINE: '1',
  // `uv venv` would refuse to replace the environment that the first run made.
  UV_VENV_CLEAR: '1',
  CARGO_NET_OFFLINE: 'true',
  GOPROXY: 'off',
};

/** A shell script, to be run in the sandbox: a link that it meets may have been put there by the work. */
export interface CachedCommand {
  script: string;
  env: NodeJS.ProcessEnv;
}

/** `command`, filling the cache from the author's registries. It leaves in `home` what a check will need. */
export function fillingCache(command: string, cache: string, home: string): CachedCommand {
  const copies = DOWNLOADS.filter(({ isReadByChecks }) => isReadByChecks).map(({ inHome, inCache }) =>
    shellLine(['cp', '-Rp', join(cache, inCache), join(home, inHome)]),
  );
  const lines = [
    ...linkDownloads(cache, home),
    writeCargoSettings(),
    shellLine(['/bin/sh', '-c', command]),
    'status=$?',
    removeDownloads(home),
    ...copies,
    'exit $status',
  ];
  const settings = variablesMatching(REGISTRY_VARIABLES, PROXY_VARIABLES, CERTIFICATE_VARIABLES);
  return { script: lines.join('\n'), env: { ...settings, ...cacheVariables(cache), ...copyingVariables(command) } };
}

/** `command`, on a copy of the cache. It may run the work's code, so it is given no login. */
export function fromCopyOfCache(command: string, cache: string, home: string): CachedCommand {
  const copy = join(home, 'package-cache');
  const lines = [`${shellLine(['cp', '-Rp', cache, copy])} 2>/dev/null`, ...linkDownloads(copy, home), command];
  const env = {
    // Caches are keyed by the registry's address.
    ...withoutLogins(variablesMatching(REGISTRY_VARIABLES)),
    ...cacheVariables(copy),
    ...OFFLINE_VARIABLES,
    PIP_FIND_LINKS: join(copy, WHEELS_FOLDER),
  };
  return { script: lines.join('\n'), env };
}

/** With no sandbox, uv and pnpm would install hard links, and a write to one would change the cache. */
function copyingVariables(command: string): NodeJS.ProcessEnv {
  const method = 'clone-or-copy';
  const forPnpm = { npm_config_package_import_method: method, pnpm_config_package_import_method: method };
  // npm warns of a setting that it does not know.
  return { UV_LINK_MODE: 'copy', ...(/\bpnpm\b/.test(command) && forPnpm) };
}

function cacheVariables(cache: string): NodeJS.ProcessEnv {
  return {
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, 'npm'),
    // Only the archives. A Python is unpacked in the home folder, where the check finds it.
    UV_PYTHON_CACHE_DIR: join(cache, 'uv-pythons'),
    // Poetry would make its environment in the cache, which no check can see.
    POETRY_VIRTUALENVS_IN_PROJECT: 'true',
  };
}

function linkDownloads(cache: string, home: string): string[] {
  const folders = DOWNLOADS.flatMap(({ inHome, inCache }) => [join(cache, inCache), dirname(join(home, inHome))]);
  return [
    shellLine(['mkdir', '-p', ...folders]),
    removeDownloads(home),
    ...[...DOWNLOADS, CARGO_LOCK].map(({ inHome, inCache }) =>
      shellLine(['ln', '-s', join(cache, inCache), join(home, inHome)]),
    ),
  ];
}

function removeDownloads(home: string): string {
  return shellLine(['rm', '-rf', ...[...DOWNLOADS, CARGO_LOCK].map(({ inHome }) => join(home, inHome))]);
}
