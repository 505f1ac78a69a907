import { readFileSync } from 'node:fs';
import { builtFile } from '../../core/built.js';

/**
 * Tells when another build of Steward has taken the place of the one that is running, which can then load no more of itself.
 * The CLI's first file names the others by their digests, so it changes whenever one of them does.
 */
export class UpdateWatch {
  private readonly path = builtFile('bin/steward.cjs');
  private readonly running = readFileSync(this.path);

  get isUpdated(): boolean {
    try {
      return !readFileSync(this.path).equals(this.running);
    } catch {
      // A build is under way, and may well put back the same.
      return false;
    }
  }
}
