import { escapeRegex } from '../../../core/text/text.js';

const LOCAL_FOLDERS = [
  '/home',
  '/Users',
  '/root',
  '/tmp',
  '/private',
  '/var/folders',
  '/var/tmp',
  '/srv',
  '/mnt',
  '/opt',
];

/** A path in the workspace becomes relative, and any other path of this machine keeps only its last name. */
export function withoutLocalPaths(text: string, root: string, home: string): string {
  const folders = [root, home, ...LOCAL_FOLDERS].filter(({ length }) => length > 1).map(escapeRegex);
  const path = new RegExp(`(?<![\\w.-])(?:${folders.join('|')})(?![\\w-])(?:/[^\\s'"\`)\\]>,;]*)?`, 'g');
  return text.replace(path, (found) => {
    if (found.startsWith(`${root}/`) && !found.startsWith(`${root}/.git`)) return found.slice(root.length + 1);
    if (found === root || found === home) return found === root ? '.' : '~';
    const names = found.split('/').filter(Boolean);
    // The name after /home is a person's.
    return names.length > 2 ? `…/${names.at(-1)}` : '…';
  });
}
