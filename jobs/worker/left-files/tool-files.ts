/** Tells the caches and working files of ordinary tools from files that a command meant to keep. */

import type { Stats } from 'node:fs';
import { basename } from 'node:path';
import { globMatcher } from '../../../core/text/globs.js';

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

/** Whether a file or a whole folder is a tool's own. `path` is relative to the home or temporary folder. */
export function isToolFile(path: string, stats: Stats, isInHome: boolean): boolean {
  if (isInHome) return isToolFileInHome(path);
  return path === basename(path) && (isToolFileInTemporaryFolder(path) || isFromMktemp(path, stats));
}

/**
 * mktemp and its relatives make a private file or folder whose name ends in random characters. Nobody can look for a
 * result under such a name. A date or a word is not random, and when in doubt the name counts as chosen.
 */
function isFromMktemp(name: string, { mode }: Stats): boolean {
  const isPrivate = (mode & 0o077) === 0;
  if (!isPrivate || /20\d\d-?[01]\d/.test(name)) return false;
  if (/^tmp(\.\w{6,}|\w{8})(\.\w+)?$/.test(name)) return true;
  const endings = [name, name.replace(/(\.[a-z\d]+)+$/, '')].map((stem) => /[._-](\w{6,12})$/.exec(stem)?.[1] ?? '');
  return endings.some((ending) => MIXED_CHARACTERS.test(ending) && !WORDS.test(ending));
}
