import type { Config } from '../../core/config/schema.js';
import { type Card, MORNING_CARDS } from '../../core/records/card.js';
import type { Message } from '../../core/records/notice.js';
import { editionOf, type ListedReport } from '../../core/records/report.js';
import { clip } from '../../core/text/text.js';
import { agree, capital, figure, numeral, several } from '../../core/text/words.js';
import { rankedCards } from '../../decisions/rank.js';
import { getReport, markTold } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { queueNotice } from './outbox.js';

const IN_A_DIGEST = 10;

type Text = Pick<Message, 'title'> & { parts: (string | false)[] };

/**
 * Queues a notice for each of these reports that has had none. Work reports share one. A report that has been corrected
 * since it was listed is left to whoever narrates the correction.
 */
export function announceReports(
  store: Store,
  { notify, voice }: Pick<Config, 'notify' | 'voice'>,
  listed: readonly ListedReport[],
): void {
  const tell = (reports: ListedReport[], { title, parts }: Text): void => {
    const unvoiced = voice.engine === 'off' ? 0 : reports.filter(({ seconds }) => seconds === null).length;
    const which = reports.length === 1 ? 'This report' : `${capital(numeral(unvoiced))} of these`;
    const caveat =
      unvoiced > 0 && `${which} ${agree(unvoiced, 'has', 'have')} not been narrated yet. The text is there to read.`;
    const body = [...parts, caveat].filter(Boolean).join('\n\n');
    queueNotice(store, notify, { subject: 'reports', title, body, announces: reports.map(editionOf) });
  };

  store.write(() => {
    const fresh = listed.filter((report) => markTold(store, editionOf(report))).map(({ id }) => getReport(store, id));
    const digest = fresh.filter(({ kind, corrections }) => kind === 'work' && corrections.length === 0);
    if (digest.length > 0) tell(digest, digestOf(digest));
    for (const report of fresh.filter((one) => !digest.includes(one))) {
      tell([report], report.corrections.length > 0 ? correctionOf(report) : morningOf(report, rankedCards(store)));
    }
  });
}

function morningOf({ title, summary }: ListedReport, cards: readonly Card[]): Text {
  const questions = cards.slice(0, MORNING_CARDS).map(({ id, question }) => `${id}: ${question}`);
  if (cards.length > MORNING_CARDS) questions.push(`And ${figure(cards.length - MORNING_CARDS)} more.`);
  return { title, parts: [...summary, questions.join('\n')] };
}

function correctionOf({ id, title, corrections }: ListedReport): Text {
  const times = corrections.length > 1 ? ` It has been corrected ${several(corrections.length, 'time')}.` : '';
  return {
    title: `Correction: ${clip(title, 150)}`,
    parts: [clip(corrections.at(-1)?.text ?? '', 1500), `The correction now stands at the head of ${id}.${times}`],
  };
}

function digestOf(reports: readonly ListedReport[]): Text {
  const lines = reports
    .slice(0, IN_A_DIGEST)
    .map(
      ({ id, title, file, headline }) =>
        `${clip(title, 80)} (${id}, ${file === null ? 'passed' : 'not checked'}): ${clip(headline, 160)}`,
    );
  const more = reports.length - lines.length;
  return {
    title: capital(several(reports.length, 'new work report')),
    parts: [...lines, more > 0 && `And ${figure(more)} more.`],
  };
}
