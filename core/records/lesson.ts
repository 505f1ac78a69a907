import { clip, oneLine, sha256, splitLines } from '../text/text.js';
import { type Receipt, type ReceiptOf, receiptsOf } from './receipt.js';
import { failingIn } from './test-results.js';
import { type Reason, type ReasonCode, sayCheck, type Verdict } from './verdict.js';

/** Advice to the model, for each failure that a ruling could prevent. Other failures are handled in other ways. */
const ADVICE: Partial<Record<ReasonCode, string>> = {
  'check-failed': 'Before you finish, run the checks yourself, and fix this if it shows.',
  'command-failed': 'Make sure that this cannot happen before you rely on the command.',
  'tests-edited': 'Make the code pass the tests as they are, and leave those files alone.',
  'tests-weakened': 'Keep every existing test running: delete none, and skip none.',
  'protected-path': 'Leave protected files alone, and say in your report what you would have changed there.',
  'evidence-missing': 'Write every file that the work must write before you finish.',
  'requirement-unmet': 'Before you finish, see that your report holds each phrase that is required.',
  'no-change': 'Make the change itself, and do not only describe it.',
  'no-citation': 'Cite what each claim rests on.',
  'citation-unfounded': 'Cite only what you have read or retrieved in this work.',
  'secret-found': 'Put no real key or token in a file or a report. Use a plain placeholder.',
  'ruling-broken': 'Search your change for what the rulings forbid before you finish.',
};

/** A kind of failure. Two failures have the same `signature` if they differ only in numbers, hashes, paths and URLs. */
export interface Symptom {
  signature: string;
  description: string;
  advice: string;
}

export function symptomsOf({ reasons }: Verdict, receipts: readonly Receipt[]): Symptom[] {
  return reasons.flatMap(({ code, message }): Symptom[] => {
    const advice = ADVICE[code];
    if (!advice) return [];
    const ran = failedRunOf({ code, message }, receipts);
    const [test] = ran?.type === 'check' ? failingIn(ran) : [];
    const line = ran && errorLineOf(test?.message || `${ran.stderr}\n${ran.stdout}`);
    // Two failed commands with no output cannot be recognized as the same failure.
    if (code === 'command-failed' && !line) return [];
    const signatureParts = [
      code,
      ran && 'name' in ran ? ran.name : withPlaceholders(message),
      withPlaceholders(line || ''),
    ];
    const signature = `${code}/${sha256(JSON.stringify(signatureParts)).slice(0, 12)}`;
    const printed = line ? `, printing ${JSON.stringify(line)}` : '';
    return [{ signature, description: `${clip(message, 200)}${printed}`, advice }];
  });
}

function failedRunOf(
  { code, message }: Reason,
  receipts: readonly Receipt[],
): ReceiptOf<'check' | 'command'> | undefined {
  if (code === 'command-failed') return receiptsOf(receipts, 'command')[0];
  if (code !== 'check-failed') return undefined;
  return receiptsOf(receipts, 'check').find(({ name, on }) => on === 'candidate' && message.includes(sayCheck(name)));
}

/** The first line that mentions an error, or else the last line. */
function errorLineOf(output: string): string | undefined {
  const lines = splitLines(output)
    .map((line) => oneLine(line.slice(0, 1000)))
    .filter(Boolean);
  const line =
    lines.find((text) => /(error|exception)\b[^:]{0,12}:|not found|no such|cannot|denied|missing/i.test(text)) ??
    lines.find((text) => /fail|not ok/i.test(text)) ??
    lines.at(-1);
  return line && clip(line, 200);
}

function withPlaceholders(text: string): string {
  return text
    .slice(0, 1000)
    .toLowerCase()
    .replace(/[\w.:@~-]*\/[^\s'"”)]+|[\w-]+\.[a-z]\w{0,4}\b/g, '<path>')
    .replace(/\b[0-9a-f]{7,}\b|\d+/g, '<n>');
}
