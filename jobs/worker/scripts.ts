import { posix } from 'node:path';

const INTERPRETER = /^((ba|da|z|k)?sh|source|\.|node|tsx|deno|bun|python[\d.]*|ruby|perl|php|lua|Rscript|pwsh)$/;
const PREFIX = /^(env|exec|time|nice|timeout|npx|run|then|do|if|!|\w+=.*|\d+[smh]?)$/;
/** With these flags, an interpreter only checks the file, or runs something else. */
const NON_RUNNING_FLAGS = /^(-n|-c|-m|-l|--check)$/;

/**
 * The files that a command line runs as programs, as opposed to those it only examines: `verify.sh` in
 * `sh verify.sh out.csv`, and nothing in `grep -q done notes.md`.
 */
export function scriptsRunBy(command: string): string[] {
  let folder = '.';
  return command.split(/[;&|()\n]+/).flatMap((part) => {
    const words = (part.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
    const [program, ...rest] = words.filter((word) => !PREFIX.test(word));
    if (program === 'cd') folder = posix.join(folder, rest[0] ?? '');
    if (program === undefined || program === 'cd') return [];
    if (!INTERPRETER.test(posix.basename(program))) return program.includes('/') ? posix.join(folder, program) : [];
    const script = rest.find((word) => !word.startsWith('-') || NON_RUNNING_FLAGS.test(word));
    return script === undefined || script.startsWith('-') ? [] : posix.join(folder, script);
  });
}
