import { createInterface } from 'node:readline/promises';
import { StewardError } from '../../../core/errors.js';
import type { KnownEntry } from '../../../core/records/sync-entry.js';
import { count, listOf, pluralize, someOf } from '../../../core/text/words.js';
import { previewSync, type SyncPreview, type SyncResult, syncRulings } from '../../usecases/sync-rulings.js';
import type { Invocation } from '../invocation.js';
import { fields, indented, paragraphs, wrapParagraph } from '../layout.js';
import type { Output } from '../output.js';

interface SyncOptions {
  dryRun?: boolean;
  remote?: string;
  as?: string;
  askAgain?: boolean;
}

export async function sync(invocation: Invocation, options: SyncOptions): Promise<Output> {
  const { session, progress } = invocation;
  const preview = await previewSync(session, options);
  const { remote, address, name, ref } = preview.destination;
  const common = { remote, address, as: name, ref, staying: preview.staying };
  if (options.dryRun) {
    return {
      json: { ...common, dryRun: true, wouldSend: preview.entries.map(entryJson) },
      text: paragraphs(notice(preview), listEntries(preview), listStaying(preview), 'Nothing was sent or fetched.'),
    };
  }
  if (preview.isNew) {
    progress.done(`${notice(preview)}\n`);
    const canAsk = process.stdin.isTTY && process.stderr.isTTY && !invocation.flags.json;
    if (canAsk) await confirm(preview);
  }
  const result = await syncRulings(session, preview, options.askAgain ?? false, progress, invocation.signal);
  const { sent, received, skipped, cards, ended, unknownItems } = result;
  return {
    json: { ...common, dryRun: false, sent: sent.length, received, skipped, cards, ended, unknownItems },
    text: paragraphs(sayResult(preview, result), listStaying(preview)),
  };
}

function notice({ destination: { remote, address, name } }: SyncPreview): string {
  return wrapParagraph(
    `Your rulings go to ${remote} (${address}), for the clones that sync as ${name}. Whoever can read that remote can read them, with the names of this machine and folder. What has been sent stays there after you revoke it.`,
  );
}

async function confirm({ entries }: SyncPreview): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const question = `Send ${sayCounts(entries)}, and fetch those of your other clones? [y/N] `;
  const answer = await Promise.race([terminal.question(question).catch(() => ''), closed]);
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim()))
    throw new StewardError('refused', 'Nothing was sent or fetched. --dry-run shows what would leave.');
}

function sayCounts(entries: readonly KnownEntry[]): string {
  const revocations = entries.filter(({ ruling }) => ruling === null).length;
  const rulings = entries.length - revocations;
  if (revocations === 0) return count(rulings, 'ruling');
  return `${rulings > 0 ? `${count(rulings, 'ruling')} and ` : ''}${count(revocations, 'revocation')}`;
}

function sayResult({ destination: { remote, name } }: SyncPreview, result: SyncResult): string {
  const { sent, received, skipped, cards, ended, unknownItems, otherNames } = result;
  const lines = [
    sent.length + received === 0
      ? `Nothing new, here or on ${remote}.`
      : `Sent ${sent.length > 0 ? sayCounts(sent) : 'nothing'} to ${remote}, and received ${received > 0 ? count(received, 'change') : 'nothing'}.`,
    ended.length > 0 && `Another clone took back what ${someOf(ended, 5)} allowed, so that has ended here too.`,
    cards.length > 0 && `What has arrived changes nothing until you answer ${listOf(cards)}: steward card review`,
    unknownItems.length > 0 &&
      `Some rulings wait until this clone has read their ${pluralize(unknownItems.length, 'item')}: ${someOf(unknownItems, 5)}.`,
    skipped.malformed > 0 && `Skipped ${count(skipped.malformed, 'line')} that could not be read.`,
    skipped.newer > 0 &&
      `Skipped ${count(skipped.newer, 'line')} from a newer Steward. Update this one, and sync again.`,
    skipped.secret > 0 &&
      `Skipped ${count(skipped.secret, 'line')} with a secret in it. That secret is on ${remote}: replace it.`,
    otherNames > 0 &&
      `${remote} also has rulings under ${count(otherNames, 'other name')}, which were not read. If your other clone does not sync as ${name}, give its name with --as.`,
  ];
  return lines.flatMap((line) => (line ? wrapParagraph(line) : [])).join('\n');
}

function listEntries({ entries }: SyncPreview): string {
  if (entries.length === 0) return 'There is nothing to send.';
  const rows = entries.map(({ local, title, note }): [string, string] => [local ?? '-', `${title}\n  ${note}`]);
  return `It would send whichever of these the remote lacks:\n${indented(fields(rows))}`;
}

function listStaying({ staying }: SyncPreview): string | false {
  const rows = staying.map(({ ruling, because }): [string, string] => [ruling, because]);
  return rows.length > 0 && `These stay in this clone:\n${indented(fields(rows))}`;
}

function entryJson({ local, ruling, origin, pinned, because }: KnownEntry): object {
  if (!ruling) return { kind: 'revocation', origin, because };
  const { text, warrant: by, items, provision, probe } = ruling;
  return { kind: 'ruling', id: local, text, by, origin, items, provision, probe, pinned };
}
