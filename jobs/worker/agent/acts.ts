import { citedUrls } from '../../../core/records/citations.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import { count } from '../../../core/text/words.js';
import type { Account, AgentAct } from '../../../models/agents/account.js';
import type { Archive } from '../archive.js';
import { fileAt, nameOf } from '../loop/paths.js';
import type { Checkout } from '../site.js';

/** Where a shell would take a word for a program: at the start, after an operator, or as the script of `sh -c`. */
const PROGRAM = String.raw`(?:^|[;&|(\n]|\bdo\s|\bthen\s|\s-l?c\s+['"])\s*`;
const READS = new RegExp(String.raw`${PROGRAM}(?:cat|sed|head|tail|nl|less|bat|awk)\s([^|;&\n]+)`, 'g');
const FETCHES = new RegExp(String.raw`${PROGRAM}(?:curl|wget)\s([^|;\n]+)`, 'g');

/**
 * An agent's uses of its tools, as the receipts that the gate reads. A command that prints a file has read it. One that
 * printed nothing has retrieved nothing, and a page counts only if the work was allowed the network.
 */
export function receiptsFor(acts: Iterable<AgentAct>, checkout: Checkout, isOnline: boolean): ReceiptOf<'tool'>[] {
  const named = (path: string): string | null => {
    const file = fileAt(checkout, path);
    return file && nameOf(checkout, file);
  };
  return [...acts].flatMap(({ tool, target, result, exit, output }): ReceiptOf<'tool'>[] => {
    const use = {
      type: 'tool',
      result: result === 'pending' ? 'failed' : result,
      clause: null,
      note: null,
      ran: null,
    } as const;
    const note = result === 'ok' ? null : result === 'pending' ? 'it had not ended' : output.slice(0, 300);
    if (tool !== 'run' || exit === null)
      return [{ ...use, tool, target: (tool !== 'run' && named(target)) || target, note }];

    const ran = {
      run: target,
      ending: { kind: 'exited', code: exit },
      stdout: output,
      stderr: '',
      ms: 0,
      hint: null,
    } as const;
    const argumentsOf = (programs: RegExp): string =>
      exit === 0 && output.trim() !== '' ? [...target.matchAll(programs)].map(([, words]) => words).join(' ') : '';
    const files = new Set(
      argumentsOf(READS)
        .split(/[\s'"]+/)
        .flatMap((word) => (word && named(word)) || []),
    );
    return [
      { ...use, tool, target, ran },
      ...[...files].map((file) => ({ ...use, tool: 'read', target: file })),
      ...citedUrls(isOnline && !/^(curl|wget): /m.test(output) ? argumentsOf(FETCHES) : '').map((url) => ({
        ...use,
        tool: 'fetch',
        target: url,
      })),
    ];
  });
}

/** An agent shortens its own conversation, so all that it did is one chapter. */
export async function archiveActs({ acts, text }: Account, archive: Archive): Promise<void> {
  const done = [...acts.values()];
  if (done.length === 0) return;
  await archive.chapter(
    count(done.length, 'step'),
    done.map(({ tool, target, result }) => ({ tool, target, failed: result !== 'ok' })),
    [...done.flatMap(({ tool, target, output }) => [`> ${tool} ${target}`, output]), text].filter(Boolean).join('\n\n'),
  );
}
