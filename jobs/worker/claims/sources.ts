import { citedEntries, citedUrls, comparableUrl } from '../../../core/records/citations.js';
import type { Location } from '../../../core/records/claims.js';
import { chapterPrefixOf } from '../../../core/records/entry.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { AttemptContext } from '../attempt-context.js';
import { readableText } from './page-text.js';

/** A text that may be quoted, other than a file. */
export interface Source {
  location: Location;
  text: string;
  /** What the model itself wrote that could have come back in the text. */
  written: string;
}

/** A command that may have put the model's words in a file, for a later command to print. */
const WRITES = /(?<![=-])>(?!&|\s*\/dev\/null)|\btee\b|\s-i\b|write|append|\b(?:patch|apply|commit|mkdir|touch)\b/i;

/** The pages, commands, events and records that one model was shown. */
export class Sources {
  private readonly pages = new Map<string, string>();
  private readonly runs: { command: string; output: string }[] = [];

  constructor(
    private readonly order: CommissionOrder,
    private readonly context: Pick<AttemptContext, 'records' | 'redactor'>,
  ) {}

  /** The reviewer is shown parts of these pages, so it may quote them. It numbers its own commands. */
  forReviewer(): Sources {
    const sources = new Sources(this.order, this.context);
    for (const [url, text] of this.pages) sources.addPage(url, text);
    return sources;
  }

  /** Call it for each command, in order, so that their numbers are those that the model was given. */
  addRun(command: string, output: string): void {
    this.runs.push({ command, output });
  }

  /** A long page comes in parts, and each is added. */
  addPage(url: string, text: string): void {
    const key = comparableUrl(url);
    this.pages.set(key, (this.pages.get(key) ?? '') + text);
  }

  /** True if a command or an event showed these words, and the model did not write them first. */
  showed(words: string): boolean {
    return [...this.runSources(), ...this.eventSources()].some(
      ({ text, written }) => text.includes(words) && !written.includes(words),
    );
  }

  /**
   * The texts to search for a quotation from `place`, or why there are none. Null if `place` can only be a file. A model
   * can miscount its commands, so the other commands follow the one that it names.
   */
  async at(place: string): Promise<Source[] | { fault: string } | null> {
    const [url] = citedUrls(place);
    if (url) return this.pageSources(url);
    const [, kind, number] = /^\[?(run|event)[ -]?#?(\d+)\]?(?:$|[\s:,])/i.exec(place) ?? [];
    if (kind?.toLowerCase() === 'run') {
      const runs = this.runSources();
      const named = runs[Number(number) - 1];
      return named ? [named, ...runs.filter((run) => run !== named)] : { fault: `there was no run ${number}` };
    }
    if (kind) {
      const events = this.eventSources(Number(number));
      return events.length > 0 ? events : { fault: `it was not shown event ${number}` };
    }
    const [, id] = /^\[?([\w.-]+)\]?(?::\d+)?$/.exec(place.toLowerCase()) ?? [];
    return id && citedEntries(`[${id}]`).includes(id) ? this.recordSources(id) : null;
  }

  private runSources(): Source[] {
    let inFiles = '';
    return this.runs.map(({ command, output }, index) => {
      const written = `${inFiles}\n${command}`;
      if (WRITES.test(command)) inFiles = written;
      return { location: { kind: 'run', number: index + 1, command }, text: output, written };
    });
  }

  private eventSources(only?: number): Source[] {
    const { material = [], events = [] } = this.order.assignment ?? {};
    const names = events.filter((id) => id === (only ?? id)).map((id) => `event ${id}`);
    return material
      .filter(({ source }) => names.includes(source))
      .map(({ source, text }) => textSource(source, this.context.redactor.redact(text), ''));
  }

  private pageSources(url: string): Source[] | { fault: string } {
    const page = this.pages.get(url);
    if (page === undefined) return { fault: 'that page was not fetched in this attempt' };
    // A search page repeats the query. So can an agent's command, beside the page that it fetches.
    const query = URL.canParse(url) ? [...new URL(url).searchParams.values()] : [];
    const fetching = this.runs.map(({ command }) => command).filter((command) => citedUrls(command).includes(url));
    const written = [...query, ...fetching.map((command) => command.replace(/https?:\/\/\S+/g, ' '))].join('\n');
    return [page, readableText(page)].map((text) => textSource(url, text, written));
  }

  private async recordSources(id: string): Promise<Source[] | { fault: string }> {
    const { item, commission, assignment } = this.order;
    if (id === item || id.startsWith(chapterPrefixOf(commission)))
      return { fault: 'the work’s own item and chapters are no source' };
    const ruling = assignment?.rulings.find((given) => given.id === id);
    if (ruling) return [textSource(id, ruling.text, '')];
    const entry = await this.context.records.open(id).catch(() => null);
    if (!entry) return { fault: `there is no ${id} that it could recall` };
    const { kind, title, text } = entry;
    if (kind !== 'artifact') return [textSource(id, `${title}\n${text}`, '')];
    // An artifact is the output of the tool call that its title names.
    const written = [title, ...this.runs.map(({ command }) => command).filter((command) => WRITES.test(command))];
    return [textSource(id, text ?? '', written.join('\n'))];
  }
}

function textSource(source: string, text: string, written: string): Source {
  return { location: { kind: 'text', source }, text, written };
}
