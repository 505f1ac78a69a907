import { randomUUID } from 'node:crypto';

/** The result of a form submission, shown once on the next page. */
export interface FlashMessage {
  text: string;
  failed: boolean;
  /** The id of the form that was sent. */
  form: string;
  /** What the author typed and ticked in a form that was refused, so that the form can show it again. */
  fields: FormData | null;
}

const MAX_MESSAGES = 20;

/** Messages are kept on the server and not in the URL, so that a link cannot put text on a page. */
export class FlashStore {
  private readonly messages = new Map<string, FlashMessage>();

  /** Returns the key to pass to `take`. */
  add(flash: FlashMessage): string {
    const key = randomUUID();
    for (const old of [...this.messages.keys()].slice(0, -MAX_MESSAGES)) this.messages.delete(old);
    this.messages.set(key, flash);
    return key;
  }

  take(key = ''): FlashMessage | null {
    const flash = this.messages.get(key) ?? null;
    this.messages.delete(key);
    return flash;
  }
}
