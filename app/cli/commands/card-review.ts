import checkbox from '@inquirer/checkbox';
import input from '@inquirer/input';
import select, { Separator } from '@inquirer/select';
import { ringDoorbell } from '../../../core/doorbell.js';
import { StewardError } from '../../../core/errors.js';
import { type Card, MORNING_CARDS, rowId } from '../../../core/records/card.js';
import { offersRevise } from '../../../core/records/revise-option.js';
import { clip, oneLine, printable } from '../../../core/text/text.js';
import { capitalize, countInWords, numberInWords, pluralize } from '../../../core/text/words.js';
import { SHARED_NAME } from '../../../core/workspaces/names.js';
import type { Answer } from '../../../decisions/answer.js';
import type { Session } from '../../session.js';
import { answerCard } from '../../usecases/answer-card.js';
import * as cards from '../../usecases/cards.js';
import * as commissions from '../../usecases/commissions.js';
import type { CardDetails } from '../../usecases/details.js';
import { retryWorkspace } from '../../usecases/retry-workspace.js';
import { updateUnlessServed } from '../../workspaces/problem-cards.js';
import type { Invocation } from '../invocation.js';
import { indented, paragraphs, wrapLongLines } from '../layout.js';
import type { Output } from '../output.js';
import { asShown, type CardPlace, requireGoodConfig, thisWorkspace } from './card-place.js';
import { cardText, undoHint, undoLimits } from './card-text.js';
import { inboxOf, type PlacedCard, problemLines } from './inbox.js';
import { WaitingMerges } from './review-merges.js';

type ReviewStep = { kind: 'choose'; choice: string } | { kind: 'skip' | 'quit' | 'words' | 'note' | 'rows' | 'diff' };

function printLine(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/**
 * Shows the open cards one by one, the most pressing first. After every `MORNING_CARDS` cards it asks whether to go on.
 */
export async function review(invocation: Invocation, options: { allWorkspaces?: boolean }): Promise<Output> {
  const all = options.allWorkspaces ? invocation.allWorkspaces : null;
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !invocation.flags.json;
  if (all && isInteractive) updateUnlessServed(all);
  const warnings = all ? problemLines(all) : [];
  const here = thisWorkspace(invocation);
  const openCards = (): PlacedCard[] =>
    all ? inboxOf(all) : cards.idsToReview(invocation.session).map((id) => ({ place: here, id }));
  const shownIds = new Set<string>();
  const atStart = new Set(openCards().map(({ place, id }) => place.fullId(id)));
  // A workspace that is tried again and is still broken gets a new card, which must not hold up the rest.
  const isAskedAgain = (id: string): boolean => id.startsWith(`${SHARED_NAME}/`) && !atStart.has(id);
  const remaining = (): PlacedCard[] =>
    openCards().filter(({ place, id }) => !shownIds.has(place.fullId(id)) && !isAskedAgain(place.fullId(id)));
  if (remaining().length === 0)
    return { json: { answered: [], open: 0 }, text: 'No cards are waiting for you.', warnings };
  if (!isInteractive) {
    throw new StewardError(
      'usage',
      `"card review" needs a terminal. Use "steward card list${all ? ' --all-workspaces' : ''}" and "steward card answer".`,
    );
  }
  for (const warning of warnings) printLine(wrapLongLines(warning));

  let answered: string[] = [];
  const merges = new WaitingMerges();
  const finishMerges = async (): Promise<void> => {
    const finished = await merges.finish(invocation);
    if (!finished) return;
    printLine(`\n${wrapLongLines(indented(finished.text))}`);
    answered = answered.filter((id) => !finished.reopened.includes(id));
    for (const id of finished.reopened) shownIds.delete(id);
  };
  try {
    for (let [next] = remaining(); next && !invocation.signal.aborted; [next] = remaining()) {
      const { place, id } = next;
      const isAtLimit = shownIds.size > 0 && shownIds.size % MORNING_CARDS === 0;
      if (isAtLimit && !(await askToContinue(remaining().length))) break;
      shownIds.add(place.fullId(id));
      const card = place.use((session) => cards.show(session, id));
      printLine(
        `\n── ${shownIds.size} of ${shownIds.size + remaining().length} ${'─'.repeat(40)}\n${paragraphs(cardText(asShown(place, card)), undoLimits(card))}\n`,
      );
      const mergeLater = merges.shouldWait(next, remaining()[0]);
      const result = await place.use((session) => reviewCard(invocation, session, place, card, mergeLater));
      if (result === 'quit') break;
      if (result !== 'skip') answered.push(place.fullId(id));
      if (result === 'merge-waits') merges.add(place, card);
      if (merges.areDueBefore(remaining()[0])) await finishMerges();
    }
  } catch (error) {
    // Ctrl-C at a prompt is not an error. Every answer so far has been saved.
    if (!(error instanceof Error && error.name === 'ExitPromptError')) throw error;
  }
  await finishMerges();
  const open = openCards().length;
  const left = open > 0 ? `${capitalize(countInWords(open, 'is', 'are'))} still open.` : 'None is left.';
  return {
    json: { answered, open },
    text: `\nYou answered ${countInWords(answered.length, 'card')}. ${left}`,
  };
}

function askToContinue(remainingCount: number): Promise<boolean> {
  const choices = [
    { name: 'Stop here', value: false },
    { name: 'Go on', value: true },
  ];
  return select({
    message: `That is enough for one morning. There ${pluralize(remainingCount, 'is', 'are')} ${numberInWords(remainingCount)} more.`,
    choices,
  });
}

async function reviewCard(
  invocation: Invocation,
  session: Session,
  place: CardPlace,
  card: CardDetails,
  mergeLater: boolean,
): Promise<'answered' | 'merge-waits' | 'skip' | 'quit'> {
  const { progress, signal } = invocation;
  const answer: Omit<Answer, 'choice'> = { note: null, except: [], channel: 'review' };
  for (;;) {
    const step = await askForStep(asShown(place, card), answer);
    if (step.kind === 'skip' || step.kind === 'quit') return step.kind;
    if (step.kind === 'note') {
      const note = await input({ message: 'Your note:', default: answer.note ?? undefined });
      answer.note = note.trim() || null;
    }
    if (step.kind === 'rows') answer.except = await askForExcludedRows(card, answer.except);
    if (step.kind === 'diff' && card.change) {
      const patch = await commissions.diff(session, card.change);
      printLine(patch?.text ?? 'Its branch is gone.');
    }

    let choice = step.kind === 'choose' ? step.choice : '';
    if (step.kind === 'words') choice = (await input({ message: 'Your answer:' })).trim();
    if (choice === 'revise' && answer.note === null && offersRevise(card)) {
      answer.note = (await input({ message: 'What is to change?' })).trim() || null;
      if (answer.note === null) continue;
    }
    if (choice === '') continue;
    try {
      const given = { ...answer, choice, commit: card.work?.commit, mergeLater };
      const { card: answered, said } = await answerCard(
        requireGoodConfig(session),
        card.id,
        given,
        progress,
        signal,
      ).finally(() => {
        progress.clear();
        ringDoorbell(session.workspace.doorbell);
      });
      const outcome =
        retryWorkspace(answered, () => invocation.allWorkspaces) ?? [said, ...undoHint(answered)].join('\n');
      printLine(wrapLongLines(indented(place.reword(outcome))));
      return mergeLater && card.change && answered.answer?.move === 'merge' ? 'merge-waits' : 'answered';
    } catch (error) {
      if (!(error instanceof StewardError)) throw error;
      printLine(`${wrapLongLines(indented(place.reword(error.message)))}\n`);
      if (cards.show(session, card.id).state !== 'open' || signal.aborted) return 'skip';
    }
  }
}

function askForStep(card: CardDetails, { note, except }: Omit<Answer, 'choice'>): Promise<ReviewStep> {
  const { options, recommendation, rows, change, hasCheckboxes, grantsAuthority } = card;
  const width = Math.min(20, Math.max(...options.map(({ name }) => name.length)));
  const answerChoices = options.map(({ name, does }) => ({
    name: `${name.padEnd(width)}  ${oneLine(does)}${name === recommendation ? ' (suggested)' : ''}`.trimEnd(),
    short: name,
    value: { kind: 'choose', choice: name } satisfies ReviewStep,
  }));
  const menuLabels: [Exclude<ReviewStep['kind'], 'choose'>, string | false][] = [
    ['skip', 'Skip it for now'],
    ['diff', change !== null && 'Show the diff'],
    [
      'rows',
      hasCheckboxes &&
        rows.length > 1 &&
        `Untick some rows (${rows.length - except.length} of ${rows.length} are ticked)`,
    ],
    ['words', !grantsAuthority && !offersRevise(card) && 'Answer in my own words'],
    ['note', note === null ? 'Add a note' : `Change the note (${clip(oneLine(note), 40)})`],
    ['quit', 'Quit'],
  ];
  const menuChoices = menuLabels.flatMap(([kind, name]) => (name ? { name, short: name, value: { kind } } : []));
  // An accidental Enter must not merge, push or grant anything.
  const suggested = grantsAuthority ? undefined : answerChoices.find(({ short }) => short === recommendation);
  const choices = [...answerChoices, ...menuChoices].map((choice, index) => ({
    ...choice,
    name: `${index < 9 ? index + 1 : ' '}  ${choice.name}`,
  }));
  return select<ReviewStep>({
    message: card.id,
    choices: [
      ...choices.slice(0, answerChoices.length),
      ...(answerChoices.length > 0 ? [new Separator(' ')] : []),
      ...choices.slice(answerChoices.length),
    ],
    default: (suggested ?? menuChoices[0])?.value,
    pageSize: 16,
  });
}

async function askForExcludedRows({ rows }: Card, except: readonly string[]): Promise<string[]> {
  const choices = rows.map((row) => {
    const value = rowId(row);
    const short = row.ref ?? value;
    return { value, short, name: `${short}  ${clip(oneLine(row.title), 70)}`, checked: !except.includes(value) };
  });
  const ticked = await checkbox({ message: 'The answer applies to:', choices, pageSize: 15, loop: false });
  return rows.map(rowId).filter((id) => !ticked.includes(id));
}
