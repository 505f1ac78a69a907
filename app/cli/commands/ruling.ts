import { StewardError } from '../../../core/errors.js';
import { WARRANT_WORDS, whyNotInForce } from '../../../core/records/ruling.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { countInWords, formatNumber, listOf, someOf } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { prose } from '../../../reports/render/markdown.js';
import * as rulings from '../../usecases/rulings.js';
import { rulingJson, rulingState } from '../../views/decisions.js';
import { exitCodeFor } from '../exit-code.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

interface AddOptions {
  item?: string;
  topic?: string;
  supersedes?: string;
  forbid?: string;
  in?: string[];
  check?: string;
  pin?: boolean;
}

const PLACES_SHOWN = 20;

export function add({ session }: Invocation, text: string, options: AddOptions): Output {
  const { item = null, supersedes = null, forbid: pattern, check = null } = options;
  if (options.in && pattern === undefined)
    throw new StewardError('usage', '--in says where --forbid looks, so give that too.');
  const forbid = pattern === undefined ? null : { pattern, globs: options.in ?? ['**'] };
  const probe = forbid || check !== null ? { forbid, check } : null;
  const input = { text, item, topic: options.topic ?? null, probe, supersedes };
  const ruling = rulings.add(session, input, options.pin ?? false);
  return {
    json: rulingJson(ruling),
    text: prose(
      `${ruling.id} is in force${ruling.supersedes ? `, in place of ${ruling.supersedes}` : ''}.`,
      ruling.card && `It answers ${ruling.card}.`,
      ruling.enactment,
      forbid && 'Work that adds the pattern fails its gate.',
      probe && `"steward ruling check ${ruling.id}" shows whether it is kept now.`,
    ),
  };
}

export function list({ session }: Invocation, { all }: { all?: boolean }): Output {
  const { config } = session;
  const listed = rulings.list(session, all ? 'all' : 'not ended');
  const rows = listed.map((ruling) => [
    ruling.id,
    localDay(ruling.at, config.timezone),
    ruling.origin ? `${ruling.warrant}, in ${ruling.origin}` : ruling.warrant,
    `${rulingState(ruling)}${ruling.pinned ? ', pinned' : ''}`,
    ruling.text,
  ]);
  return {
    json: listed.map(rulingJson),
    text:
      rows.length > 0
        ? columns([['ID', 'MADE', 'BY', 'STATE', 'RULING'], ...rows])
        : 'No rulings. Each answer to a card is one, and so is "steward ruling add TEXT".',
  };
}

export function show({ session }: Invocation, name: string): Output {
  const { config } = session;
  const ruling = rulings.show(session, name);
  const { id, text, warrant, channel, card, items, probe, supersedes, end } = ruling;
  const whyNot = whyNotInForce(ruling);
  const endNote = end?.note && end.how !== 'superseded' ? ` (${end.note})` : '';
  const facts = fields([
    ['State', `${whyNot ? `it ${whyNot}` : 'in force'}${endNote}`],
    ['Warrant', WARRANT_WORDS[warrant]],
    ['Made', `${localStamp(ruling.at, config.timezone)}, through ${channel}${card ? `, on ${card}` : ''}`],
    ['Origin', ruling.origin],
    ['About', someOf(items, 10)],
    ['Supersedes', supersedes],
    ['Forbids', probe?.forbid && `${probe.forbid.pattern}  in ${listOf(probe.forbid.globs)}`],
    ['Check', probe?.check],
    ['Enacted', ruling.enactment],
  ]);
  return { json: rulingJson(ruling), text: paragraphs(`${id}: ${text}`, facts) };
}

export const pin = setPinnedTo(true);
export const unpin = setPinnedTo(false);

function setPinnedTo(pinned: boolean): (invocation: Invocation, name: string) => Output {
  return ({ session }, name) => {
    const ruling = rulings.pin(session, name, pinned);
    const { id } = ruling;
    return {
      json: rulingJson(ruling),
      text: pinned ? `${id} is pinned: no work starts without it.` : `${id} goes into each brief that has room for it.`,
    };
  };
}

export function revoke({ session }: Invocation, name: string, options: { because?: string }): Output {
  const { ruling, wasInForce } = rulings.revoke(session, name, options.because ?? null);
  return {
    json: rulingJson(ruling),
    text: `${ruling.id} is ${wasInForce ? 'revoked. What it has already done stays done' : 'already revoked'}.`,
  };
}

export async function check({ session, progress, signal }: Invocation, name: string | undefined): Promise<Output> {
  const results = await rulings.check(session, name, progress, signal);
  const texts = results.map(({ ruling, text, result, places, examined, skipped, cause }) => {
    const verdict = {
      pass: 'is kept',
      fail: `is broken in ${countInWords(places.length, 'place')}`,
      unavailable: `could not be probed: ${cause}`,
    }[result];
    const more =
      places.length > PLACES_SHOWN
        ? `\n  and ${formatNumber(places.length - PLACES_SHOWN)} more; --json has them all`
        : '';
    const lines = columns(
      places.slice(0, PLACES_SHOWN).map((place) => [place.where, place.text]),
      '  ',
    );
    return `${ruling} ${verdict} (examined ${formatNumber(examined)}, skipped ${formatNumber(skipped)}): ${clip(oneLine(text), 80)}\n${lines}${more}`.trimEnd();
  });
  return {
    json: results,
    text:
      paragraphs(...texts) ||
      `${name === undefined ? 'No ruling in force has a' : 'It has no'} probe, so nothing was examined.`,
    exit: exitCodeFor(results),
  };
}
