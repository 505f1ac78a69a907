import type { Lookup } from '../../../core/records/claims.js';
import type { AuthorFiles } from './author-files.js';
import { formsOf, isEcho, isTrivial, type LineRange, matchesOf } from './quotation.js';
import type { Source, Sources } from './sources.js';

/** A line number that is off by this much is corrected. */
const LINE_TOLERANCE = 10;

const TOO_SHORT = { fault: 'the quotation is too short to show anything: it needs two words and eight letters' };

/** Everything that one model may quote. */
export interface Quotable {
  files: AuthorFiles;
  sources: Sources;
}

/** Looks for a quotation at the place that a model gave for it. Both must be redacted already. */
export async function lookUp(place: string, quote: string, { files, sources }: Quotable): Promise<Lookup> {
  const bare = place.replace(/^[`'"]|[`'"]$/g, '').trim();
  if (quote.trim() === '') return { fault: 'it has no quotation' };
  if (bare === '') return { fault: 'it names no place' };
  const texts = await sources.at(bare);
  if (texts === null) return lookInFile(bare, quote, files);
  return 'fault' in texts ? texts : lookInSources(texts, quote);
}

function lookInSources(sources: readonly Source[], quote: string): Lookup {
  let refusal: Lookup | undefined;
  for (const { location, text, written } of sources) {
    const form = formsOf(quote).find((candidate) => matchesOf(candidate, text).length > 0);
    if (form === undefined) continue;
    if (isTrivial(form, text)) refusal ??= TOO_SHORT;
    else if (isEcho(form, written)) refusal ??= { fault: 'the quotation only repeats what the model itself wrote' };
    else return { found: location };
  }
  return refusal ?? { fault: 'the quotation is not there' };
}

async function lookInFile(place: string, quote: string, files: AuthorFiles): Promise<Lookup> {
  const [, name = '', first, last = first] =
    /^(.*?)(?:(?:[:#]L?|,? lines? )(\d+)(?:[–-]L?(\d+))?(?::\d+)?)?$/s.exec(place) ?? [];
  const file = await files.read(name);
  if (!file) return { fault: 'that is no text file of the author’s, and no page, record, run or event' };
  const form = formsOf(quote).find((candidate) => matchesOf(candidate, file.text).length > 0);
  if (form === undefined) return { fault: `the quotation is not in the author’s ${file.path}` };
  if (isTrivial(form, file.text)) return TOO_SHORT;

  const distanceOf = ({ line, lastLine }: LineRange): number =>
    first === undefined ? 0 : Math.max(0, line - Number(last), Number(first) - lastLine);
  const nearest = matchesOf(form, file.text).reduce((best, match) =>
    distanceOf(match) < distanceOf(best) ? match : best,
  );
  return distanceOf(nearest) > LINE_TOLERANCE
    ? { fault: `the quotation is at line ${nearest.line}, and not near line ${first}` }
    : { found: { kind: 'file', path: file.path, ...nearest } };
}
