import { StewardError } from '../../../core/errors.js';
import type { Mandate } from '../../../core/records/ruling.js';
import { listOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { asTopic } from '../../../decisions/subject.js';
import { whyIneligible } from '../../../orchestrator/handoff/successor.js';
import { allEvents } from '../../../store/events.js';
import { grantMandate, latestMandate, revokeMandate } from '../../../store/mandates.js';
import { listRulings } from '../../../store/rulings.js';
import { mandateJson, rulingJson } from '../../views/decisions.js';
import { endFrom, type Invocation } from '../invocation.js';
import { columns, paragraphs, wrapped } from '../layout.js';
import type { Output } from '../output.js';

const LIMITS_OF_IT =
  'It grants no effect, action or merge, closes and drops nothing, and leaves what you have ruled on. "steward card veto ID" takes an answer back.';

export function grant(invocation: Invocation, options: { until: string; topic?: string[] }): Output {
  const { config, clock } = invocation.here;
  const [now, zone] = [clock.now(), config.timezone];
  const until = endFrom('--until', options.until, now, zone);
  const topics = (options.topic ?? ['*'])
    .flatMap((globs) => globs.split(/,(?![^{]*\})/))
    .map((glob) => asTopic(glob) ?? '');
  if (topics.includes('')) throw new StewardError('usage', '--topic is empty.');

  const mandate = grantMandate(invocation.write().store, topics, until);
  const hasSeat = Object.values(config.seats).some((seat) => whyIneligible(config, seat) === null);
  return {
    json: mandateJson(mandate, now),
    text: paragraphs(sayMandate(mandate, now, zone), wrapped(LIMITS_OF_IT)),
    warnings: hasSeat
      ? []
      : ['No seat can hold the lease, so there is no model to stand in, and every card waits for you.'],
  };
}

function sayMandate({ id, topics, until, revokedAt }: Mandate, now: number, zone: string): string {
  if (revokedAt !== null) return `There is no mandate. The last, ${id}, was revoked at ${localStamp(revokedAt, zone)}.`;
  if (until <= now) return `There is no mandate. The last, ${id}, ended at ${localStamp(until, zone)}.`;
  return `Under ${id}, the stand-in answers cards ${topics.includes('*') ? 'on any topic' : `on ${listOf(topics)}`} until ${localStamp(until, zone)}.`;
}

export function show(invocation: Invocation): Output {
  const { store, config } = invocation.read();
  const mandate = latestMandate(store);
  if (!mandate)
    return {
      json: { id: null, active: false, topics: [], until: null, answered: [], left: [] },
      text: 'There is no mandate, so only you answer cards.',
    };
  const answered = listRulings(store).filter(({ warrant, at }) => warrant === 'stand-in' && at >= mandate.grantedAt);
  const left = allEvents(store, 'stand-in.left')
    .filter((event) => event.mandate === mandate.id)
    .map(({ card, cause }) => ({ card, cause }));
  const rows = [
    ...answered.map(({ card, text, end }) => [card ?? '', end?.how ?? 'answered', text]),
    ...left.map(({ card, cause }) => [card, 'left', cause]),
  ];
  return {
    json: {
      ...mandateJson(mandate, store.clock.now()),
      answered: answered.map((ruling) => rulingJson(store, ruling)),
      left,
    },
    text: paragraphs(sayMandate(mandate, store.clock.now(), config.timezone), columns(rows, '  ')),
  };
}

export function revoke(invocation: Invocation): Output {
  invocation.excuseConfig();
  const { store } = invocation.amend();
  const [wasLive, mandate] = [revokeMandate(store), latestMandate(store)];
  return {
    json: mandate ? mandateJson(mandate, store.clock.now()) : { id: null, active: false },
    text: wasLive
      ? 'The mandate is revoked. The answers given under it stand unless you veto them.'
      : 'There was no mandate.',
  };
}
