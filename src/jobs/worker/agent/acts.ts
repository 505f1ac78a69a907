import { citedUrls } from '../../../core/records/citations.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import type { AgentAct } from '../../../models/agents/account.js';
import { fileAt, nameOf } from '../loop/paths.js';
import type { Checkout } from '../site.js';

const READS = /(?:^|[\s'"(])(?:cat|sed|head|tail|nl|less|bat|awk)\s([^|;&\n]+)/g;
const FETCHES = /(?:^|[\s'"(])(?:curl|wget)\s([^|;\n]+)/g;

/** An agent's uses of its tools, as the receipts that the gate reads. A command that prints a file has read it. */
export function receiptsFor(acts: Iterable<AgentAct>, checkout: Checkout): ReceiptOf<'tool'>[] {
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
      exit === 0 ? [...target.matchAll(programs)].map(([, words]) => words).join(' ') : '';
    const files = new Set(
      argumentsOf(READS)
        .split(/[\s'"]+/)
        .flatMap((word) => (word && named(word)) || []),
    );
    return [
      { ...use, tool, target, ran },
      ...[...files].map((file) => ({ ...use, tool: 'read', target: file })),
      ...citedUrls(argumentsOf(FETCHES)).map((url) => ({ ...use, tool: 'fetch', target: url })),
    ];
  });
}
