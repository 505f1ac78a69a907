import { randomUUID } from 'node:crypto';

/** What came of a form, for the page that it leads to. */
export interface Flash {
  text: string;
  failed: boolean;
}

const MOST_KEPT = 20;

/** Held here and not in the address, so that no link can put words on a page. */
export class Flashes {
  private readonly kept = new Map<string, Flash>();

  /** Returns the key to fetch it by. */
  put(flash: Flash): string {
    const key = randomUUID();
    for (const old of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(old);
    this.kept.set(key, flash);
    return key;
  }

  take(key = ''): Flash | null {
    const flash = this.kept.get(key) ?? null;
    this.kept.delete(key);
    return flash;
  }
}
