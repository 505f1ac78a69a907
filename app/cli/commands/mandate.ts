import type { Mandate } from '../../../core/records/ruling.js';
import { listOf } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { parseEndOption } from '../../../core/time/time-options.js';
import * as mandates from '../../usecases/mandates.js';
import { mandateJson, rulingJson } from '../../views/decisions.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs, wrapParagraph } from '../layout.js';
import type { Output } from '../output.js';

const MANDATE_LIMITS =
  'Each card that it looks at is sent to the provider, with the titles of its items, tagged or not. It grants no effect, action or merge, closes and drops nothing, and leaves what you have ruled on. "steward card veto ID" takes an answer back.';

export function grant({ session }: Invocation, options: { until: string; topic?: string[] }): Output {
  const now = session.clock.now();
  const zone = session.config.timezone;
  const until = parseEndOption('--until', options.until, now, zone);
  // A comma inside braces is part of the glob, so the list is not split there.
  const globs = (options.topic ?? ['*']).flatMap((list) => list.split(/,(?![^{]*\})/));
  const { mandate, hasSeat } = mandates.grant(session, globs, until);
  return {
    json: mandateJson(mandate, now),
    text: paragraphs(sayMandate(mandate, now, zone), wrapParagraph(MANDATE_LIMITS)),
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

export function show({ session }: Invocation): Output {
  const latest = mandates.show(session);
  if (!latest)
    return {
      json: { id: null, active: false, topics: [], until: null, answered: [], left: [] },
      text: 'There is no mandate, so only you answer cards.',
    };
  const { mandate, answered, left } = latest;
  const rows = [
    ...answered.map(({ card, text, end }) => [card ?? '', end?.how ?? 'answered', text]),
    ...left.map(({ card, cause }) => [card, 'left', cause]),
  ];
  return {
    json: {
      ...mandateJson(mandate, session.clock.now()),
      answered: answered.map(rulingJson),
      left,
    },
    text: paragraphs(sayMandate(mandate, session.clock.now(), session.config.timezone), columns(rows, '  ')),
  };
}

export function revoke(invocation: Invocation): Output {
  const session = invocation.sessionDespiteBadConfig;
  const { mandate, wasLive } = mandates.revoke(session);
  return {
    json: mandate ? mandateJson(mandate, session.clock.now()) : { id: null, active: false },
    text: wasLive
      ? 'The mandate is revoked. The answers given under it stand unless you veto them.'
      : 'There was no mandate.',
  };
}
