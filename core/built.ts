import { createRequire } from 'node:module';

/**
 * The full path of one of Steward's programs. `name` is relative to `dist`. The result is the same whether the caller
 * runs from source, from the build or from the bundled CLI.
 */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#built/${name}`);
}
