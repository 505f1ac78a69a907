import { EXIT } from '../../../core/errors.js';
import type { Examination } from '../../operations/examination.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';

export function examinationsOutput(examinations: readonly Examination[]): Output {
  const has = (result: Examination['result']): boolean => examinations.some((seen) => seen.result === result);
  const width = Math.max(...examinations.map(({ result }) => result.length));
  return {
    json: examinations,
    text: fields(
      examinations.map(({ check, result, detail, fix }) => [
        `${result.padEnd(width)}  ${check}`,
        fix ? `${detail}\n→ ${fix}.` : detail,
      ]),
    ),
    exit: has('fail') ? EXIT.failed : has('unavailable') ? EXIT.unfinished : EXIT.done,
  };
}
