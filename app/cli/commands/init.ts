import { createInterface } from 'node:readline/promises';
import { codeOf, StewardError } from '../../../core/errors.js';
import { count, listOf } from '../../../core/text/words.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { StarterSeat } from '../../operations/starting-files.js';
import { initWorkspace, SEATS_TO_OFFER } from '../../usecases/init.js';
import type { Invocation } from '../invocation.js';
import { fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

async function offerSeat(): Promise<StarterSeat | null> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (;;) {
      const answer = (
        await terminal.question(
          `Add a seat for model work, with a small daily budget? (${[...SEATS_TO_OFFER.keys()].join(', ')} or no) [no] `,
        )
      )
        .trim()
        .toLowerCase();
      const seat = SEATS_TO_OFFER.get(answer);
      if (seat)
        return { ...seat, model: (await terminal.question(`Which model? [${seat.model}] `)).trim() || seat.model };
      if (/^(|no?)$/.test(answer)) return null;
    }
  } catch (error) {
    if (codeOf(error) !== 'ABORT_ERR') throw error;
    process.stdout.write('\n');
    throw new StewardError('interrupted', 'Stopped. Nothing was written.');
  } finally {
    terminal.close();
  }
}

export async function init(invocation: Invocation): Promise<Output> {
  const { session } = invocation;
  const { workspace } = session;
  const canAsk = process.stdin.isTTY && process.stdout.isTTY && !invocation.flags.json;
  const { found, seat, written, kept } = await initWorkspace(session, canAsk ? offerSeat : async () => null);
  const more =
    found.notesLeftOut > 0
      ? `\n${count(found.notesLeftOut, 'more note')} with open boxes: add their folder as a source`
      : '';
  return {
    json: { written, kept, sources: found.sources, test: found.test, setup: found.setup, link: found.link },
    text: paragraphs(
      [
        written.length > 0 && `Wrote ${listOf(written)} in ${workspace.root}.`,
        kept.length > 0 && `Left ${listOf(kept)} as found.`,
      ]
        .filter(Boolean)
        .join(' '),
      written.includes(CONFIG_FILE) &&
        fields([
          [
            'Sources',
            found.sources.join('\n') + more ||
              'none found: add a TODO.md with "- [ ]" lines, or run "steward import PATH"',
          ],
          ['Check', found.test ? `test: ${found.test}` : 'no test command found'],
          [
            'Seat',
            seat &&
              `${seat.model}${'keyEnv' in seat ? `, with its key in ${seat.keyEnv}` : ''}${'home' in seat ? `, once you have logged in with: CLAUDE_CONFIG_DIR=${seat.home} claude` : ''}. Tag an item #steward to have it worked on`,
          ],
          ['Set-up', found.setup],
          ['Lent', found.link.join(', ')],
        ]),
      'Next: "steward doctor" tries each part, and "steward night" writes a first report.',
    ),
  };
}
