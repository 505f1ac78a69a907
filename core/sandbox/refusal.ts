import { existsSync } from 'node:fs';
import { liesWithin } from '../paths.js';
import type { SandboxPolicy } from './sandbox.js';
import { SYSTEM_PATHS } from './toolchains.js';

export type Refusal = 'write' | 'replace' | 'network' | 'read' | 'repository';

const NO_WRITING = /read-only file system|\bEROFS\b|operation not permitted/i;
const MOUNT_IN_THE_WAY = /\bEBUSY\b|device or resource busy/i;
const NO_NETWORK =
  /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED)\b|network is unreachable|connection refused|(could not|couldn't|unable to) (resolve|connect)|failed to connect|name resolution|fetch failed/i;
const NOT_FOUND = /\bENOENT\b|no such file|not found|cannot (find|open)|directory nonexistent/i;

/**
 * Guesses from a failed command's output which sandbox restriction it hit. The result is only a hint for the author,
 * and decides nothing. `cwd` is a copy of the folder `original`.
 */
export function likelyRefusal(output: string, policy: SandboxPolicy, cwd: string, original: string): Refusal | null {
  const tail = output.slice(-8000);
  if (NO_WRITING.test(tail)) return 'write';
  if (MOUNT_IN_THE_WAY.test(tail)) return 'replace';
  if (!policy.network && NO_NETWORK.test(tail)) return 'network';

  const visiblePaths = [...SYSTEM_PATHS, ...policy.read, ...policy.write];
  const isHiddenPath = (word: string): boolean => {
    if (word.startsWith('/'))
      return existsSync(word) && !visiblePaths.some((path) => liesWithin(path, word) || liesWithin(word, path));
    return existsSync(`${original}/${word}`) && !existsSync(`${cwd}/${word}`);
  };
  const notFoundLines = tail.split('\n').filter((line) => NOT_FOUND.test(line));
  if (notFoundLines.some((line) => /(cannot|can't) create/i.test(line) && line.includes(' /'))) return 'write';
  if (notFoundLines.some((line) => line.match(/[^\s'"`‘’:,()]+/g)?.some(isHiddenPath))) return 'read';
  return /not a git repository/i.test(tail) ? 'repository' : null;
}
