import { createInterface } from 'node:readline';
import { awaitsRatification, type ClauseStatus } from '../../../constitution/in-force.js';
import { EXIT } from '../../../core/errors.js';
import type { Clause } from '../../../core/records/clause.js';
import { proseOf } from '../../../core/records/clause.js';
import { EFFECTS } from '../../../core/records/effect.js';
import { sayProvision } from '../../../core/records/rule.js';
import { printable } from '../../../core/text/text.js';
import { asSentence, listOf } from '../../../core/text/words.js';
import { CONSTITUTION_FILE } from '../../../core/workspace.js';
import type { Session } from '../../session.js';
import * as constitution from '../../usecases/constitution.js';
import { clauseJson } from '../../views/decisions.js';
import type { Invocation } from '../invocation.js';
import { indented, paragraphs, wrapLongLines } from '../layout.js';
import type { Output } from '../output.js';

const STATE_LABELS: Record<ClauseStatus['state'], string> = {
  standing: 'in force from the start',
  ratified: 'ratified',
  proposed: 'new, and not in force until you ratify it',
  amended: 'edited: an amendment is waiting, and the old wording is in force',
  deleted: 'deleted: its repeal is waiting, and it is still in force',
};

function wordingText(clause: Clause): string {
  const enforced = clause.provisions.map((provision) => `→ ${sayProvision(provision)}`).join('\n');
  return indented(
    paragraphs(
      wrapLongLines(proseOf(clause), 2),
      enforced || '→ enforces nothing by itself: it is told to every model',
    ),
  );
}

function clauseText({ id, title, state, inForce, written }: ClauseStatus): string {
  const heading = `${title} (${id}${written ? `@${written.hash.slice(0, 8)}` : ''})\n${asSentence(STATE_LABELS[state])}`;
  const writtenText =
    written &&
    (written.fault ? indented(`${written.text}\n\nIt cannot be ratified. ${written.fault}`) : wordingText(written));
  if (state === 'amended')
    return `${heading}\n\nIn force:\n${wordingText(inForce)}\n\nAs it now reads:\n${writtenText}`;
  return `${heading}\n\n${writtenText ?? (inForce && wordingText(inForce))}`;
}

export function show(invocation: Invocation): Output {
  const { clauses, fault, waiting } = constitution.show(invocation.sessionDespiteBadConfig);
  return {
    json: clauses.map(clauseJson),
    text: paragraphs(...clauses.map(clauseText), !fault && waiting && `${waiting} Run "steward constitution ratify".`),
    warnings: fault ? [waiting] : [],
    exit: fault ? EXIT.unfinished : EXIT.done,
  };
}

export async function ratify({ session }: Invocation, names: string[], options: { all?: boolean }): Promise<Output> {
  const { open, named } = constitution.ratifiableClauses(session, names);
  const isInteractive = names.length === 0 && !options.all;
  if (isInteractive && open.length > 0) constitution.prepareToRatify(session);
  const done = isInteractive
    ? await askAboutEach(session, open)
    : constitution.ratify(session, names.length > 0 ? named : open);
  const { clauses, waiting } = constitution.show(session);
  const lines = done.map(({ title, state }) => `${state === 'deleted' ? 'Repealed' : 'Ratified'} “${title}”.`);
  const initHint = clauses.some(({ written }) => written) ? '' : `: "steward init" writes a ${CONSTITUTION_FILE}`;
  const noneMessage =
    open.length > 0 && isInteractive ? 'Nothing was ratified.' : `There is nothing to ratify${initHint}.`;
  return {
    json: { ratified: done.map(({ id }) => id), waiting: clauses.filter(awaitsRatification).map(({ id }) => id) },
    text: paragraphs(lines.join('\n') || noneMessage, waiting),
  };
}

/** Asks about each clause, and returns the clauses that were ratified. Any reply except yes counts as no. */
async function askAboutEach(session: Session, clauses: readonly ClauseStatus[]): Promise<ClauseStatus[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const replies = terminal[Symbol.asyncIterator]();
  const done: ClauseStatus[] = [];
  terminal.on('SIGINT', () => terminal.close());
  for (const [index, clause] of clauses.entries()) {
    process.stderr.write(
      `\n── ${index + 1} of ${clauses.length} ${'─'.repeat(40)}\n${printable(clauseText(clause))}\n\n`,
    );
    if (clause.written?.fault) continue;
    const prompt = `${clause.state === 'deleted' ? 'Repeal' : 'Ratify'} it? (yes, no, quit) [no] `;
    if (terminal.terminal) {
      terminal.setPrompt(prompt);
      terminal.prompt();
    } else {
      process.stderr.write(`${prompt}\n`);
    }
    const { done: ended, value = '' } = await replies.next();
    if (ended || /^q(uit)?$/i.test(value.trim())) break;
    if (/^y(es)?$/i.test(value.trim())) done.push(...constitution.ratify(session, [clause]));
  }
  terminal.close();
  process.stderr.write('\n');
  return done;
}

export function check(
  invocation: Invocation,
  effectName: string,
  options: { kind?: string; job?: string; item?: string; host?: string },
): Output {
  const effect = effectName.trim().toLowerCase();
  const { decision, clause, why } = constitution.check(invocation.sessionDespiteBadConfig, effect, options);
  const isKnownEffect = EFFECTS.some((name) => name === effect);
  let hint = '';
  if (!isKnownEffect) hint = ` The effects are ${listOf(EFFECTS)}.`;
  else if (decision === 'ask') hint = ' Work that needs it waits for your answer on a card.';
  return {
    json: { effect, decision, clause, why },
    text: `${decision}: ${why}.${hint}`,
    exit: isKnownEffect ? EXIT.done : EXIT.refused,
  };
}

export function revoke({ session }: Invocation, name: string): Output {
  const said = constitution.revoke(session, name);
  return { json: { said }, text: said };
}
