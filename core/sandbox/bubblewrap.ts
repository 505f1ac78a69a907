import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { liesWithin } from '../paths.js';
import { allProcesses, kernelRecord } from '../process/identity.js';
import type { Envelope, Sandbox } from './sandbox.js';
import { SYSTEM_PATHS } from './toolchains.js';

/** File modes keep these from a user's commands, but not from root's. */
const SYSTEM_SECRETS = ['/etc/shadow', '/etc/shadow-', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private', '/etc/redis'];

type Access = 'hide' | 'read' | 'write';

/**
 * Linux's sandbox. It starts from an empty root and mounts only what is needed: under a read-only copy of the whole
 * root, every unix socket on the machine would still answer.
 */
export const bubblewrap: Sandbox = {
  name: 'bubblewrap',
  async wrap(argv, cwd, envelope) {
    const mounts = mountsFor(envelope);
    const blanks = mounts.filter(([path, access]) => access === 'hide' && lstatSync(path).isDirectory());
    return [
      ...['bwrap', '--unshare-all', '--cap-drop', 'ALL', '--new-session', '--die-with-parent'],
      ...(envelope.network ? ['--share-net'] : []),
      ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--ro-bind-try', '/sys', '/sys'],
      ...mounts.flatMap(([path, access]) => mount(path, access)),
      // Last, since mount points are made in these. A write to one must fail, and not seem to work and then vanish.
      ...[...blanks.map(([path]) => path), '/'].flatMap((path) => ['--remount-ro', path]),
      ...['--chdir', cwd, '--', ...argv],
    ];
  },
  /** SIGTERM to bwrap itself would end everything at once, with no chance to clean up. Its child leads the inner group. */
  terminate(pid) {
    const inner = allProcesses().find((other) => kernelRecord(other)?.parent === pid);
    try {
      return inner !== undefined && process.kill(-inner, 'SIGTERM');
    } catch {
      return false;
    }
  },
};

/** Outermost first, and without those that would change nothing. */
function mountsFor({ read, write, hide, network }: Envelope): [string, Access][] {
  const resolver = network && existsSync('/etc/resolv.conf') ? [realpathSync('/etc/resolv.conf')] : [];
  const secrets = process.getuid?.() === 0 ? SYSTEM_SECRETS : [];
  // /tmp itself is private and writable. The folders in it that merely lead to a mount must not be.
  const approaches = new Set([...read, ...write].flatMap((path) => /^\/tmp\/[^/]+(?=\/)/.exec(path) ?? []));
  const wanted = new Map<string, Access>();
  const want = (access: Access, paths: string[]): void => {
    for (const path of paths) if (existsSync(path)) wanted.set(path, access);
  };
  want('hide', [...approaches, ...secrets, ...hide]);
  want('read', [...SYSTEM_PATHS, ...resolver, ...read]);
  want('write', write);

  const mounts: [string, Access][] = [];
  for (const [path, access] of [...wanted].sort(([a], [b]) => a.length - b.length)) {
    const around = mounts.findLast(([outer]) => liesWithin(outer, path))?.[1] ?? 'hide';
    // A link that can be seen already leads to its target, which has a mount of its own.
    const isSeenLink = around !== 'hide' && realpathSync.native(path) !== path;
    if ((access !== around || approaches.has(path)) && !isSeenLink) mounts.push([path, access]);
  }
  return mounts;
}

function mount(path: string, access: Access): string[] {
  const stats = lstatSync(path);
  if (access === 'hide') return stats.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  if (stats.isSymbolicLink() && SYSTEM_PATHS.includes(path)) return ['--symlink', readlinkSync(path), path];
  return [access === 'write' ? '--bind' : '--ro-bind', path, path];
}
