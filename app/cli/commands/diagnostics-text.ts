import type { Diagnostic } from '../../operations/diagnostic.js';
import { exitCodeFor } from '../exit-code.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';

export function diagnosticsOutput(diagnostics: readonly Diagnostic[]): Output {
  const width = Math.max(...diagnostics.map(({ result }) => result.length));
  return {
    json: diagnostics,
    text: fields(
      diagnostics.map(({ check, result, detail, fix }) => [
        `${result.padEnd(width)}  ${check}`,
        fix ? `${detail}\n→ ${fix}.` : detail,
      ]),
    ),
    exit: exitCodeFor(diagnostics),
  };
}
