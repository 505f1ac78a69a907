import { existsSync } from 'node:fs';
import { liesWithin } from '../paths.js';
import type { Envelope } from './sandbox.js';
import { SYSTEM_PATHS } from './toolchains.js';

export type Refusal = 'write' | 'network' | 'read' | 'repository';

const NO_WRITING = /read-only file system|\bEROFS\b|operation not permitted/i;
const NO_NETWORK =
  /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED)\b|network is unreachable|connection refused|(could not|couldn't|unable to) (resolve|connect)|failed to connect|name resolution|fetch failed/i;
const NOT_FOUND = /\bENOENT\b|no such file|not found|cannot (find|open)|directory nonexistent/i;

/**
 * Which of the sandbox's limits a failed command seems to have met, going by what it printed. It is a hint for the
 * author, and decides nothing. `original` is the folder that the command's own is a copy of.
 */
export function likelyRefusal(output: string, envelope: Envelope, cwd: string, original: string): Refusal | null {
  const end = output.slice(-8000);
  if (NO_WRITING.test(end)) return 'write';
  if (!envelope.network && NO_NETWORK.test(end)) return 'network';

  const seen = [...SYSTEM_PATHS, ...envelope.read, ...envelope.write];
  const isUnseen = (word: string): boolean => {
    if (word.startsWith('/'))
      return existsSync(word) && !seen.some((path) => liesWithin(path, word) || liesWithin(word, path));
    return existsSync(`${original}/${word}`) && !existsSync(`${cwd}/${word}`);
  };
  const complaints = end.split('\n').filter((line) => NOT_FOUND.test(line));
  if (complaints.some((line) => /(cannot|can't) create/i.test(line) && line.includes(' /'))) return 'write';
  if (complaints.some((line) => line.match(/[^\s'"`‘’:,()]+/g)?.some(isUnseen))) return 'read';
  return /not a git repository/i.test(end) ? 'repository' : null;
}
