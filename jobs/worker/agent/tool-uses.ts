import { citedUrls } from '../../../core/records/citations.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import { count } from '../../../core/text/words.js';
import type { AgentToolUse, TranscriptSummary } from '../../../models/agents/summary.js';
import type { Archive } from '../archive.js';
import type { Checkout } from '../checkout-factory.js';
import { fileAt, receiptPathOf } from '../loop/paths.js';

/**
 * The positions where a shell reads a word as a program: at the start, after an operator, or as the script of `sh -c`.
 */
const PROGRAM_POSITION = String.raw`(?:^|[;&|(\n]|\bdo\s|\bthen\s|\s-l?c\s+['"])\s*`;
const READ_COMMANDS = new RegExp(
  String.raw`${PROGRAM_POSITION}(?:cat|sed|head|tail|nl|less|bat|awk)\s([^|;&\n]+)`,
  'g',
);
const FETCH_COMMANDS = new RegExp(String.raw`${PROGRAM_POSITION}(?:curl|wget)\s([^|;\n]+)`, 'g');

/**
 * Turns an agent's tool uses into the receipts that the gate reads. A command that prints a file counts as reading it.
 * A command with no output has retrieved nothing, and a page counts only if the work was allowed to use the network.
 */
export function receiptsFor(acts: Iterable<AgentToolUse>, checkout: Checkout, isOnline: boolean): ReceiptOf<'tool'>[] {
  const checkoutPathOf = (path: string): string | null => {
    const file = fileAt(checkout, path);
    return file && receiptPathOf(checkout, file);
  };
  return [...acts].flatMap(({ tool, target, result, exit, output }): ReceiptOf<'tool'>[] => {
    const common = {
      type: 'tool',
      result: result === 'pending' ? 'failed' : result,
      clause: null,
      note: null,
      ran: null,
    } as const;
    const note = failureNoteOf(result, output);
    if (tool !== 'run') return [{ ...common, tool, target: checkoutPathOf(target) || target, note }];
    if (exit === null) return [{ ...common, tool, target, note }];

    const ran = {
      run: target,
      ending: { kind: 'exited', code: exit },
      stdout: output,
      stderr: '',
      ms: 0,
      hint: null,
    } as const;
    const hasPrinted = exit === 0 && output.trim() !== '';
    const argumentsOf = (programs: RegExp): string =>
      hasPrinted ? [...target.matchAll(programs)].map(([, words]) => words).join(' ') : '';
    const readArguments = argumentsOf(READ_COMMANDS).split(/[\s'"]+/);
    const files = new Set(readArguments.flatMap((word) => (word && checkoutPathOf(word)) || []));
    const mayHaveFetched = isOnline && !/^(curl|wget): /m.test(output);
    const urls = citedUrls(mayHaveFetched ? argumentsOf(FETCH_COMMANDS) : '');
    return [
      { ...common, tool, target, ran },
      ...[...files].map((file) => ({ ...common, tool: 'read', target: file })),
      ...urls.map((url) => ({ ...common, tool: 'fetch', target: url })),
    ];
  });
}

function failureNoteOf(result: AgentToolUse['result'], output: string): string | null {
  if (result === 'ok') return null;
  return result === 'pending' ? 'it had not ended' : output.slice(0, 300);
}

/** An agent shortens its own conversation, so all its tool uses go into one chapter. */
export async function archiveToolUses(summary: TranscriptSummary, archive: Archive): Promise<void> {
  const toolUses = [...summary.toolUses.values()];
  if (toolUses.length === 0) return;
  await archive.chapter(
    count(toolUses.length, 'step'),
    toolUses.map(({ tool, target, result }) => ({ tool, target, failed: result !== 'ok' })),
    [...toolUses.flatMap(({ tool, target, output }) => [`> ${tool} ${target}`, output]), summary.text]
      .filter(Boolean)
      .join('\n\n'),
  );
}
