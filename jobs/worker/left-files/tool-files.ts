/** Tells the caches and working files of ordinary tools from files that a command meant to keep. */

import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { globMatcher } from '../../../core/text/globs.js';
import type { ScratchFolder } from '../scratch-folders.js';

/** The folders in a home folder where each program has a folder of its own. */
export const SHARED_HOME_FOLDERS = ['.config', '.local/share', '.local/state', 'Library/Application Support'];

const TOOLS_IN_SHARED_FOLDERS = [
  ...['go', 'git', 'gh', 'pip', 'uv', 'virtualenv', 'pipx', 'pypoetry', 'pdm', 'hatch', 'jupyter', 'matplotlib'],
  ...['configstore', 'pnpm', 'yarn', '*-nodejs', 'gem', 'composer', 'NuGet', 'mise', 'helm', 'gcloud', 'procps'],
  ...['chromium', 'google-chrome*', 'libreoffice', 'pki', 'pulse', 'lesshst', 'wget', 'nvim', 'fish'],
];

const isToolFileInHome = globMatcher([
  ...['.*cache*', 'Library/{Caches,Logs,Preferences}', '.*_history', '.*.{lock,pid}', '*.{lock,pid}'],
  ...['.npm', '.npmrc', '.yarn', '.yarnrc', '.pnpm*', '.bun', '.deno', '.node-gyp', '.nvm', '.volta', '.asdf'],
  ...['.local/{bin,lib}', '.pyenv', '.conda', '.ipython', '.jupyter', '.matplotlib', '.keras'],
  ...['.cargo', '.rustup', 'go/{pkg,bin}', '.m2', '.gradle', '.ivy2', '.sbt', '.java', '.kotlin', '.android'],
  ...['.gem', '.bundle', '.composer', '.cpan', '.cpanm', '.hex', '.mix', '.nuget', '.dotnet', '.pub-cache'],
  ...['.gitconfig', '.subversion', '.ssh/known_hosts*', '.gnupg', '.pki', '.rnd', '.dbus', '.fontconfig', '.mozilla'],
  ...['.wget-hsts', '.lesshst', '.viminfo', '.parallel', '.docker', '.terraform.d', '.ansible', '.azure', '.gsutil'],
  ...['.kube/*cache', '.aws/*/cache'],
  ...SHARED_HOME_FOLDERS.flatMap((folder) => TOOLS_IN_SHARED_FOLDERS.map((tool) => `${folder}/${tool}`)),
]);

const isToolFileInTemporaryFolder = globMatcher([
  ...['*-cache', '*-cache-*', '.*cache*', '*.{lock,lck,pid,tmp}', '.*-lock', 'sem.*'],
  ...['npm-[0-9]*', 'yarn--*', 'xfs-*', 'jest', 'jest_*', 'tsx-*', 'playwright*profile-*', 'puppeteer*profile-*'],
  ...['pytest-of-*', 'pip-{build,install,unpack,target,req,ephem}-*', 'go-build*', 'go-link-*'],
  ...['hsperfdata_*', 'jansi-*', 'jna-*', '.org.chromium.*'],
]);

const MIXED_CHARACTERS = /[^_][A-Z]|\d[a-z]/;
/** Such as `fullDump`, `siteDB`, `s3backup` and `BACKUP`. */
const WORDS = /^([A-Za-z][a-z]{3,}([A-Z][a-z]{2,}|[A-Z]{2,})|[a-z]+\d[a-z]{4,}|[A-Z_]+)$/;

/** Whether a file or a whole folder is a tool's own. `path` is relative to `folder`. */
export function isToolFile(folder: ScratchFolder, path: string, stats: Stats): boolean {
  if (folder.name === '~') return isToolFileInHome(path);
  if (path !== basename(path) || isNamedAsBackup(path)) return false;
  return isToolFileInTemporaryFolder(path) || isFromMktemp(join(folder.path, path), stats);
}

/** Backups are often private, and named after a commit, a host or a cache. So a part of the name may look like a tool's. */
function isNamedAsBackup(name: string): boolean {
  if (/^tmp[.\w]|\.(lock|lck|pid)$/.test(name)) return false;
  return /backup|dump|snapshot|\.(tar|t?gz|bz2|xz|zst|zip|7z|bundle|sql|sqlite3?|r?db|bak|gpg|age)$/i.test(name);
}

/**
 * mktemp and its relatives make a private file or folder whose name ends in random characters. Nobody can look for a
 * result under such a name. A date or a word is not random, and when in doubt the name counts as chosen.
 */
function isFromMktemp(path: string, stats: Stats): boolean {
  const name = basename(path);
  if (!isPrivate(stats) || /20\d\d-?[01]\d/.test(name)) return false;
  if (/^tmp(\.\w{6,}|\w{8})(\.\w+)?$/.test(name)) return true;
  // Python's random characters could be a chosen name, such as `dump_001`. A umask would have made its files private too.
  if (stats.isDirectory() && /[._-](?![a-z]{8})[a-z\d_]{8}$/.test(name) && holdsPublicFile(path)) return true;
  const endings = [name, name.replace(/(\.[a-z\d]+)+$/, '')].map((stem) => /[._-](\w{6,12})$/.exec(stem)?.[1] ?? '');
  return endings.some((ending) => MIXED_CHARACTERS.test(ending) && !WORDS.test(ending));
}

function isPrivate({ mode }: Stats): boolean {
  return (mode & 0o077) === 0;
}

function holdsPublicFile(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => !isPrivate(lstatSync(join(folder, name))));
  } catch {
    return false;
  }
}
