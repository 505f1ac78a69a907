import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { liesWithin } from '../paths.js';
import { shellLine } from '../text/text.js';
import type { Sandbox } from './sandbox.js';

/** This sandbox starts from everything being readable, so the places where people keep things are taken away. */
const PERSONAL = ['/Users', '/Volumes', '/home', '/root', '/mnt', '/media', '/srv', '/tmp', '/var/tmp', '/var/folders'];

/**
 * The sandbox for macOS, which also works on Linux. Its proxy is never started: the network is wholly off or wholly
 * on, and neither needs one.
 */
export const sandboxRuntime: Sandbox = {
  name: 'sandbox-runtime',
  async wrap(argv, _cwd, { read, write, hide, network }) {
    const { SandboxManager } = await import('@anthropic-ai/sandbox-runtime');
    // On Linux it runs a helper from its own package, inside the sandbox.
    const helpers = dirname(createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime/package.json'));
    const personal = PERSONAL.filter((path) => existsSync(path)).map((path) => realpathSync(path));
    // Here a denial to write always wins, so one that has a writable path beneath it cannot be expressed.
    const denyWrite = [...read, ...hide].filter(
      (path) => write.some((outer) => liesWithin(outer, path)) && !write.some((inner) => liesWithin(path, inner)),
    );
    // On Linux, a readable folder is mounted over the writable ones in it, unless each is denied and allowed again.
    const buried =
      process.platform === 'linux' ? write.filter((path) => read.some((outer) => liesWithin(outer, path))) : [];
    const filesystem = {
      denyRead: [...personal, ...hide, ...buried],
      allowRead: [helpers, ...read, ...write],
      allowWrite: write,
      denyWrite,
    };

    // It points TMPDIR at a folder of its own.
    const command = `TMPDIR="$HOME" exec ${shellLine(argv)}`;
    const offline = network ? {} : { network: { allowedDomains: [], deniedDomains: [] } };
    return ['/bin/sh', '-c', await SandboxManager.wrapWithSandbox(command, '/bin/sh', { filesystem, ...offline })];
  },
};
