import { isHiddenInHome, sayLeftFiles } from '../../core/records/left-files.js';
import type { JobOrder } from '../../core/records/order.js';
import { type Receipt, type ReceiptOf, receiptsOf } from '../../core/records/receipt.js';
import type { Reason, ReasonCode } from '../../core/records/verdict.js';
import { listOf, pluralize } from '../../core/text/words.js';

const NOTHING_DELIVERED: readonly ReasonCode[] = ['no-change', 'no-deliverable', 'evidence-missing'];

/** Steward cannot tell a backup from a working file, so the author is given the lines for both. */
export function jobLeftFileReasons(order: JobOrder, receipts: readonly Receipt[]): Reason[] {
  return receiptsOf(receipts, 'left').map((left) => {
    const discards = settingLine('discards', [...(order.discards ?? []), ...left.discards]);
    const toIgnore = `If ${pluralize(left.count, 'it does', 'they do')} not matter, set ${discards} instead`;
    return { code: 'files-left', message: `it left ${sayLeftFiles(left)}. ${sayHowToKeep(order, left)}. ${toIgnore}` };
  });
}

function sayHowToKeep({ job, writes, effects }: JobOrder, left: ReceiptOf<'left'>): string {
  const isGranted = effects.includes('outside.write');
  const lines = [
    settingLine('writes', [...writes, ...left.writes]),
    ...(isGranted ? [] : [settingLine('effects', [...effects, 'outside.write'])]),
  ];
  const grant = `${settingLine('allow', ['outside.write'])} and ${settingLine('jobs', [job])}`;
  const wholeFolders = left.writes.filter((path) => /^(~|\/tmp|\/var\/tmp|\/dev\/shm)$/.test(path));
  return [
    `To let the job write there, set ${listOf(lines)} under jobs.${job}`,
    !isGranted &&
      `Then add a clause to constitution.md whose effects block has ${grant}, and run “steward constitution ratify”`,
    left.toCreate.length > 0 &&
      `Create ${listOf(left.toCreate)} first, since a missing name with no extension is made as a folder`,
    wholeFolders.length > 0 &&
      `That opens all of ${listOf(wholeFolders)} to the job, so it is safer to have it write in a folder of its own`,
  ]
    .filter(Boolean)
    .join('. ');
}

/** A line of YAML to paste. A bare `~` would be read as null, and a bare number as a number. */
function settingLine(key: string, values: readonly string[]): string {
  const isPlain = (value: string): boolean => /^(~?\/|[a-z])[\w./-]*$/i.test(value);
  const written = [...new Set(values)].map((value) => (isPlain(value) ? value : JSON.stringify(value)));
  return `“${key}: [${written.join(', ')}]”`;
}

/**
 * A commission's result is its change or its output. If it delivered that, its temporary and hidden files were only
 * working files. `ofResult` are the reasons against that result.
 */
export function commissionLeftFileReasons(receipts: readonly Receipt[], ofResult: readonly Reason[]): Reason[] {
  const hasDelivered = !ofResult.some(({ code }) => NOTHING_DELIVERED.includes(code));
  const advice = 'Have the command write its result in its checkout or print it, and remove what does not matter';
  return receiptsOf(receipts, 'left')
    .filter(({ paths }) => !hasDelivered || paths.some((path) => path.startsWith('~') && !isHiddenInHome(path)))
    .map((left) => ({ code: 'files-left', message: `the command left ${sayLeftFiles(left)}. ${advice}` }));
}
