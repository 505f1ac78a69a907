import { createRequire } from 'node:module';

/** The path of one of Steward's own programs, named as it is within `dist`. It is the same from the source, the build and the bundled CLI. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#built/${name}`);
}
