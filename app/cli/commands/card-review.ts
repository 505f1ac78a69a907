import checkbox from '@inquirer/checkbox';
import input from '@inquirer/input';
import select, { Separator } from '@inquirer/select';
import { ringDoorbell } from '../../../core/doorbell.js';
import { StewardError } from '../../../core/errors.js';
import { type Card, MORNING_CARDS, rowId } from '../../../core/records/card.js';
import { clip, oneLine, printable } from '../../../core/text/text.js';
import { agree, capital, numeral, several } from '../../../core/text/words.js';
import type { Answer } from '../../../decisions/answer.js';
import { answerCard } from '../../usecases/answer-card.js';
import * as cards from '../../usecases/cards.js';
import * as commissions from '../../usecases/commissions.js';
import type { CardDetails } from '../../usecases/details.js';
import type { Invocation } from '../invocation.js';
import { folded, indented } from '../layout.js';
import type { Output } from '../output.js';
import { cardText } from './card-text.js';

type Step = { kind: 'choose'; choice: string } | { kind: 'skip' | 'quit' | 'words' | 'note' | 'rows' | 'diff' };

const say = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

/** Walks the open cards, the most pressing first, and stops to ask after the morning's share of them. */
export async function review(invocation: Invocation): Promise<Output> {
  const { session } = invocation;
  const seen = new Set<string>();
  const unseen = (): string[] => cards.idsToReview(session).filter((id) => !seen.has(id));
  if (unseen().length === 0) return { json: { answered: [], open: 0 }, text: 'No cards are waiting for you.' };
  if (!process.stdin.isTTY || !process.stdout.isTTY || invocation.flags.json) {
    throw new StewardError(
      'usage',
      '"card review" needs a terminal. Use "steward card list" and "steward card answer".',
    );
  }

  const answered: string[] = [];
  try {
    for (let [id] = unseen(); id && !invocation.signal.aborted; [id] = unseen()) {
      if (seen.size > 0 && seen.size % MORNING_CARDS === 0 && !(await goesOn(unseen().length))) break;
      seen.add(id);
      const card = cards.show(session, id);
      say(`\n── ${seen.size} of ${seen.size + unseen().length} ${'─'.repeat(40)}\n${cardText(card)}\n`);
      const result = await walk(invocation, card);
      if (result === 'quit') break;
      if (result === 'answered') answered.push(card.id);
    }
  } catch (error) {
    // Ctrl-C at a prompt. Every answer so far is on record.
    if (!(error instanceof Error && error.name === 'ExitPromptError')) throw error;
  }
  const open = cards.countOpen(session);
  return {
    json: { answered, open },
    text: `\nYou answered ${several(answered.length, 'card')}. ${open > 0 ? `${capital(several(open, 'is', 'are'))} still open.` : 'None is left.'}`,
  };
}

function goesOn(more: number): Promise<boolean> {
  const choices = [
    { name: 'Stop here', value: false },
    { name: 'Go on', value: true },
  ];
  return select({
    message: `That is enough for one morning. There ${agree(more, 'is', 'are')} ${numeral(more)} more.`,
    choices,
  });
}

async function walk(
  { session, progress, signal }: Invocation,
  card: CardDetails,
): Promise<'answered' | 'skip' | 'quit'> {
  const answer: Omit<Answer, 'choice'> = { note: null, except: [], channel: 'review' };
  for (;;) {
    const step = await nextStep(card, answer);
    if (step.kind === 'skip' || step.kind === 'quit') return step.kind;
    if (step.kind === 'note')
      answer.note = (await input({ message: 'Your note:', default: answer.note ?? undefined })).trim() || null;
    if (step.kind === 'rows') answer.except = await untick(card, answer.except);
    if (step.kind === 'diff' && card.change)
      say((await commissions.diff(session, card.change))?.text ?? 'Its branch is gone.');

    let choice = step.kind === 'choose' ? step.choice : '';
    if (step.kind === 'words') choice = (await input({ message: 'Your answer:' })).trim();
    if (choice === '') continue;
    try {
      const { said } = await answerCard(session, card.id, { ...answer, choice }, progress, signal).finally(() => {
        progress.clear();
        ringDoorbell(session.workspace.doorbell);
      });
      say(folded(indented(said)));
      return 'answered';
    } catch (error) {
      if (!(error instanceof StewardError)) throw error;
      say(`${folded(indented(error.message))}\n`);
      if (cards.show(session, card.id).state !== 'open' || signal.aborted) return 'skip';
    }
  }
}

function nextStep(card: CardDetails, { note, except }: Omit<Answer, 'choice'>): Promise<Step> {
  const { options, recommendation, rows, change, hasTicks, grantsAuthority } = card;
  const width = Math.min(20, Math.max(...options.map(({ name }) => name.length)));
  const chosen = options.map(({ name, does }) => ({
    name: `${name.padEnd(width)}  ${oneLine(does)}${name === recommendation ? ' (suggested)' : ''}`.trimEnd(),
    short: name,
    value: { kind: 'choose', choice: name } satisfies Step,
  }));
  const others: [Exclude<Step['kind'], 'choose'>, string | false][] = [
    ['skip', 'Skip it for now'],
    ['diff', change !== null && 'Show the diff'],
    [
      'rows',
      hasTicks && rows.length > 1 && `Untick some rows (${rows.length - except.length} of ${rows.length} are ticked)`,
    ],
    ['words', !grantsAuthority && 'Answer in my own words'],
    ['note', note === null ? 'Add a note' : `Change the note (${clip(oneLine(note), 40)})`],
    ['quit', 'Quit'],
  ];
  const rest = others.flatMap(([kind, name]) => (name ? { name, short: name, value: { kind } } : []));
  // A stray Enter must not merge, push or grant anything.
  const suggested = grantsAuthority ? undefined : chosen.find(({ short }) => short === recommendation);
  const choices = [...chosen, ...rest].map((choice, index) => ({
    ...choice,
    name: `${index < 9 ? index + 1 : ' '}  ${choice.name}`,
  }));
  return select<Step>({
    message: card.id,
    choices: [
      ...choices.slice(0, chosen.length),
      ...(chosen.length > 0 ? [new Separator(' ')] : []),
      ...choices.slice(chosen.length),
    ],
    default: (suggested ?? rest[0])?.value,
    pageSize: 16,
  });
}

async function untick({ rows }: Card, except: readonly string[]): Promise<string[]> {
  const choices = rows.map((row) => {
    const [value, short] = [rowId(row), row.ref ?? rowId(row)];
    return { value, short, name: `${short}  ${clip(oneLine(row.title), 70)}`, checked: !except.includes(value) };
  });
  const ticked = await checkbox({ message: 'The answer applies to:', choices, pageSize: 15, loop: false });
  return rows.map(rowId).filter((id) => !ticked.includes(id));
}
