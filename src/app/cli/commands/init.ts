import { count, listOf } from '../../../core/words.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { survey, writeStartingFiles } from '../../init.js';
import type { Invocation } from '../invocation.js';
import { fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export function init(invocation: Invocation): Output {
  const { workspace, config, clock } = invocation.here;
  const found = survey(workspace.root, config.timezone, clock.now());
  const { written, kept } = writeStartingFiles(workspace.root, found, config.timezone);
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
          ['Set-up', found.setup],
          ['Lent', found.link.join(', ')],
        ]),
      'Next: "steward night" reads your work and writes a first report.',
    ),
  };
}
