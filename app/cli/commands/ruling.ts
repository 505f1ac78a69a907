import { EXIT, StewardError } from '../../../core/errors.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import type { CheckResult } from '../../../core/records/receipt.js';
import { type Probed, WARRANT_WORDS, whyNotInForce } from '../../../core/records/ruling.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { figure, listOf, several, someOf } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { addRuling, checkRulingInput, resolveInForce, revokeRuling } from '../../../decisions/add-ruling.js';
import { pinRuling, resolveRuling } from '../../../decisions/rulings.js';
import { asTopic } from '../../../decisions/subject.js';
import { prose } from '../../../reports/render/markdown.js';
import { enactmentOf } from '../../../store/enactments.js';
import { getRuling, listRulings, rulingsInForce } from '../../../store/rulings.js';
import { rulingJson, rulingState } from '../../views/decisions.js';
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

export function add(invocation: Invocation, text: string, options: AddOptions): Output {
  const { item = null, supersedes = null, forbid: pattern, check = null } = options;
  if (options.in && pattern === undefined)
    throw new StewardError('usage', '--in says where --forbid looks, so give that too.');
  const forbid = pattern === undefined ? null : { pattern, globs: options.in ?? ['**'] };
  const probe = forbid || check !== null ? { forbid, check } : null;
  checkRulingInput({ text, probe });
  const { store } = item === null && supersedes === null ? invocation.write() : invocation.amend();
  const ruling = store.write(() => {
    const { id } = addRuling(store, { text, item, topic: asTopic(options.topic), probe, supersedes });
    if (options.pin) pinRuling(store, id, true);
    return getRuling(store, id);
  });
  return {
    json: rulingJson(store, ruling),
    text: prose(
      `${ruling.id} is in force${ruling.supersedes ? `, in place of ${ruling.supersedes}` : ''}.`,
      ruling.card && `It answers ${ruling.card}.`,
      enactmentOf(store, ruling.id),
      forbid && 'Work that adds the pattern fails its gate.',
      probe && `"steward ruling check ${ruling.id}" shows whether it is kept now.`,
    ),
  };
}

export function list(invocation: Invocation, { all }: { all?: boolean }): Output {
  const { store, config } = invocation.read();
  const rulings = listRulings(store).filter(({ end }) => all || end === null);
  const rows = rulings.map((ruling) => [
    ruling.id,
    localDay(ruling.at, config.timezone),
    ruling.warrant,
    `${rulingState(ruling)}${ruling.pinned ? ', pinned' : ''}`,
    ruling.text,
  ]);
  return {
    json: rulings.map((ruling) => rulingJson(store, ruling)),
    text:
      rows.length > 0
        ? columns([['ID', 'MADE', 'BY', 'STATE', 'RULING'], ...rows])
        : 'No rulings. Each answer to a card is one, and so is "steward ruling add TEXT".',
  };
}

export function show(invocation: Invocation, name: string): Output {
  const { store, config } = invocation.read();
  const ruling = resolveRuling(store, name);
  const { id, text, warrant, channel, card, items, probe, supersedes, end } = ruling;
  const facts = fields([
    [
      'State',
      `${whyNotInForce(ruling) ? `it ${whyNotInForce(ruling)}` : 'in force'}${end?.note && end.how !== 'superseded' ? ` (${end.note})` : ''}`,
    ],
    ['Warrant', WARRANT_WORDS[warrant]],
    ['Made', `${localStamp(ruling.at, config.timezone)}, through ${channel}${card ? `, on ${card}` : ''}`],
    ['About', someOf(items, 10)],
    ['Supersedes', supersedes],
    ['Forbids', probe?.forbid && `${probe.forbid.pattern}  in ${listOf(probe.forbid.globs)}`],
    ['Check', probe?.check],
    ['Enacted', enactmentOf(store, id)],
  ]);
  return { json: rulingJson(store, ruling), text: paragraphs(`${id}: ${text}`, facts) };
}

export const [pin, unpin] = [pinning(true), pinning(false)];

function pinning(pinned: boolean): (invocation: Invocation, name: string) => Output {
  return (invocation, name) => {
    const { store } = invocation.amend();
    const { id } = resolveInForce(store, name);
    pinRuling(store, id, pinned);
    return {
      json: rulingJson(store, getRuling(store, id)),
      text: pinned ? `${id} is pinned: no work starts without it.` : `${id} goes into each brief that has room for it.`,
    };
  };
}

export function revoke(invocation: Invocation, name: string, options: { because?: string }): Output {
  const { store } = invocation.amend();
  checkSize('--because', Buffer.byteLength(options.because ?? ''), LIMITS.noteBytes);
  const isNews = revokeRuling(store, name, options.because?.trim() || null);
  const ruling = resolveRuling(store, name);
  return {
    json: rulingJson(store, ruling),
    text: `${ruling.id} is ${isNews ? 'revoked. What it has already done stays done' : 'already revoked'}.`,
  };
}

export async function check(invocation: Invocation, name: string | undefined): Promise<Output> {
  const session = invocation.read();
  const { runProbe } = await import('../../../orchestrator/night/probes.js');
  const results: (Probed & { ruling: string; text: string })[] = [];
  for (const { id, text, probe } of name === undefined
    ? rulingsInForce(session.store)
    : [resolveRuling(session.store, name)]) {
    invocation.progress.doing(`Probing ${id}`);
    if (probe) results.push({ ruling: id, text, ...(await runProbe(session, probe, invocation.signal)) });
  }
  const texts = results.map(({ ruling, text, result, places, examined, skipped, cause }) => {
    const verdict = {
      pass: 'is kept',
      fail: `is broken in ${several(places.length, 'place')}`,
      unavailable: `could not be probed: ${cause}`,
    }[result];
    const more =
      places.length > PLACES_SHOWN ? `\n  and ${figure(places.length - PLACES_SHOWN)} more; --json has them all` : '';
    const lines = columns(
      places.slice(0, PLACES_SHOWN).map((place) => [place.where, place.text]),
      '  ',
    );
    return `${ruling} ${verdict} (examined ${figure(examined)}, skipped ${figure(skipped)}): ${clip(oneLine(text), 80)}\n${lines}${more}`.trimEnd();
  });
  const has = (wanted: CheckResult): boolean => results.some(({ result }) => result === wanted);
  return {
    json: results,
    text:
      paragraphs(...texts) ||
      `${name === undefined ? 'No ruling in force has a' : 'It has no'} probe, so nothing was examined.`,
    exit: has('fail') ? EXIT.failed : has('unavailable') ? EXIT.unfinished : EXIT.done,
  };
}
