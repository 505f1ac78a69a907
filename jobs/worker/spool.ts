import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { makeFolder } from '../../core/paths.js';
import { Request } from '../queue/protocol.js';

export type OutcomeRequest = Extract<Request, { type: 'outcome' }>;

/** Outcomes on disk, from the moment that the work ends until the holder has committed them. */
export class Spool {
  private readonly folder: string;

  constructor(home: string) {
    this.folder = join(home, 'outcomes');
  }

  /** It waits for the disk in another thread, so that other attempts go on meanwhile. */
  async keep(request: OutcomeRequest): Promise<void> {
    const path = this.pathOf(request);
    const partial = `${path}.${process.pid}.partial`;
    try {
      makeFolder(this.folder);
      await writeFile(partial, JSON.stringify(request), { flush: true, mode: 0o600 });
      renameSync(partial, path);
    } catch {
      // The disk is full. The outcome can still be delivered from memory.
      await rm(partial, { force: true }).catch(() => {});
    }
  }

  drop(request: OutcomeRequest): void {
    rmSync(this.pathOf(request), { force: true });
  }

  pending(): OutcomeRequest[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name.endsWith('.json')) : [];
    return names.flatMap((name) => {
      try {
        const request = Request.parse(JSON.parse(readFileSync(join(this.folder, name), 'utf8')));
        return request.type === 'outcome' ? request : [];
      } catch {
        // Another worker has just delivered it, or the file is damaged. If it is damaged, its attempt ends as unknown
        // and is reported.
        return [];
      }
    });
  }

  private pathOf({ attempt }: OutcomeRequest): string {
    return join(this.folder, `${attempt}.json`);
  }
}
