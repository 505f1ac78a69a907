import { escapeRegex } from './text.js';

const TEMPORARY_FOLDERS = ['/tmp', '/var/tmp', '/var/folders', '/private/tmp', '/private/var'];
/** A web address's path can begin in the same way, as in `GET /home/feed`. */
const USUAL_FOLDERS = ['/home', '/Users', '/root', '/srv', '/mnt', '/opt'];

/** A path in the workspace becomes relative, and any other path of this machine keeps only its last name. */
export function withoutLocalPaths(text: string, root: string, home: string, exists: (path: string) => boolean): string {
  const surelyLocal = [root, home, ...TEMPORARY_FOLDERS].filter(({ length }) => length > 1);
  const folders = [...surelyLocal, ...USUAL_FOLDERS].map(escapeRegex);
  const path = new RegExp(`(?<![\\w.-])(?:${folders.join('|')})(?![\\w-])(?:/[^\\s'"\`)\\]>,;]*)?`, 'g');
  return text.replace(path, (found) => {
    if (found.startsWith(`${root}/`) && !found.startsWith(`${root}/.git`)) return found.slice(root.length + 1);
    if (found === root || found === home) return found === root ? '.' : '~';
    const names = found.split('/').filter(Boolean);
    const isLocal =
      surelyLocal.some((folder) => found.startsWith(folder)) ||
      (names.length > 1 && exists(`/${names[0]}/${names[1]?.replace(/[.:]+$/, '')}`));
    if (!isLocal) return found;
    // The name after /home is a person's.
    return names.length > 2 ? `…/${names.at(-1)}` : '…';
  });
}
