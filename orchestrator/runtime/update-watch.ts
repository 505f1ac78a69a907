import { readFileSync } from 'node:fs';
import { builtFile } from '../../core/built.js';

/**
 * Detects that another build of Steward has replaced the running build, which then cannot load any more of its own
 * code. The CLI's entry file names the other files by their digests, so it changes whenever any of them does.
 */
export class UpdateWatch {
  private readonly path = builtFile('bin/steward.cjs');
  private readonly running = readFileSync(this.path);

  get isUpdated(): boolean {
    try {
      return !readFileSync(this.path).equals(this.running);
    } catch {
      // A build is under way, and may write the same file again.
      return false;
    }
  }
}
