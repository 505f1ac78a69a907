import type { ClauseStatus } from '../../constitution/in-force.js';
import type { ActionRun } from '../../core/records/action.js';
import type { Clause } from '../../core/records/clause.js';
import type { Mandate, Ruling } from '../../core/records/ruling.js';
import { iso } from '../../core/time/calendar.js';
import type { CardDetails, RulingDetails } from '../usecases/details.js';

export function cardJson(card: CardDetails): object {
  const { id, subject, origin, question, why, recommendation, state, count, rows, blocks, related } = card;
  const ruling = card.answer;
  return {
    id,
    question,
    why,
    options: card.options.map(({ name }) => name),
    cannotUndo: Object.fromEntries(card.options.map(({ name, cannotUndo }) => [name, cannotUndo])),
    undo: card.undo,
    recommendation,
    state,
    count,
    kind: card.payload.kind,
    commit: card.work?.commit ?? null,
    origin,
    subject,
    topic: card.topic,
    item: rows.length === 1 ? rows[0]?.item : null,
    rows,
    blocks,
    evidence: card.evidence.map(([label, text]) => ({ label, text })),
    related: related.map((relatedRuling) => relatedRuling.id),
    relatedRulings: related.map(({ id: rulingId, text, warrant }) => ({ id: rulingId, text, by: warrant })),
    openedAt: iso(card.openedAt),
    answer: ruling && {
      ruling: ruling.id,
      choice: ruling.choice,
      note: ruling.note,
      except: ruling.except,
      by: ruling.warrant,
      at: iso(ruling.at),
    },
  };
}

export function rulingState({ stands, end }: Ruling): string {
  return end?.how ?? (stands ? 'in-force' : 'enacted');
}

export function rulingJson(ruling: RulingDetails): object {
  const { id, text, warrant, channel, card, choice, note, items, probe, supersedes, end } = ruling;
  return {
    id,
    text,
    by: warrant,
    channel,
    origin: ruling.origin,
    state: rulingState(ruling),
    card,
    choice,
    note,
    items,
    probe,
    supersedes,
    pinned: ruling.pinned,
    supersededBy: end?.how === 'superseded' ? end.note : null,
    enactment: ruling.enactment,
    at: iso(ruling.at),
    endedAt: iso(end?.at ?? null),
  };
}

export function mandateJson({ id, topics, grantedAt, until, revokedAt }: Mandate, now: number): object {
  return {
    id,
    active: revokedAt === null && now < until,
    topics,
    grantedAt: iso(grantedAt),
    until: iso(until),
    revokedAt: iso(revokedAt),
  };
}

export function clauseJson({ id, title, state, inForce, written }: ClauseStatus): object {
  const clauseJson = (clause: Clause | null): object | null =>
    clause && { hash: clause.hash, text: clause.text, provisions: clause.provisions };
  return {
    id,
    title,
    state,
    inForce: clauseJson(inForce),
    written: clauseJson(written),
    fault: written?.fault ?? null,
    ratifiedAt: iso(inForce?.ratifiedAt ?? null),
  };
}

export function actionJson({
  id,
  ruling,
  offer: { action, run, target, item, undo, env },
  state,
  cause,
  receipt,
  at,
}: ActionRun): object {
  return { id, action, run, target, item, undo, env, ruling, state, cause, receipt, at: iso(at) };
}
