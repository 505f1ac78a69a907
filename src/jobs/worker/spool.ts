import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../core/paths.js';
import { Request } from '../queue/protocol.js';

export type OutcomeRequest = Extract<Request, { type: 'outcome' }>;

/** Outcomes on disk, from the moment that the work ends until the holder has committed them. */
export class Spool {
  constructor(private readonly folder: string) {}

  keep(request: OutcomeRequest): void {
    writeWhole(this.pathOf(request), JSON.stringify(request));
  }

  drop(request: OutcomeRequest): void {
    rmSync(this.pathOf(request), { force: true });
  }

  pending(): OutcomeRequest[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name.endsWith('.json')) : [];
    return names
      .map((name) => Request.parse(JSON.parse(readFileSync(join(this.folder, name), 'utf8'))))
      .filter((request) => request.type === 'outcome');
  }

  private pathOf({ attempt }: OutcomeRequest): string {
    return join(this.folder, `${attempt}.json`);
  }
}
