import type { Observation } from '../core/records/finding.js';
import type { Probed, Ruling } from '../core/records/ruling.js';
import { clip, oneLine } from '../core/text/text.js';
import { agree, count, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { quote } from './silence-rules.js';

/** Past this, one finding stands for the rest of the files that break a ruling. */
const MOST_FILES = 200;

const PLANTED: Ruling = {
  id: 'ruling-0',
  text: 'A planted case',
  warrant: 'author',
  channel: 'cli',
  card: null,
  move: null,
  choice: '',
  note: null,
  except: [],
  items: [],
  settles: [],
  stands: true,
  pinned: false,
  provision: null,
  supersedes: null,
  at: 0,
  end: null,
  probe: { forbid: { pattern: 'planted', globs: ['*'] }, check: null },
};

/** Finds what the author has decided and is not so: a probe that is broken, or an approval that nothing has enacted. */
export const rulings: Detector = {
  name: 'rulings',
  planted: {
    view: {
      rulings: () => [PLANTED],
      probe: async () => ({
        result: 'fail',
        places: [{ where: 'a:1', text: 'planted' }],
        examined: 1,
        skipped: 0,
        cause: null,
      }),
    },
    finds: 'ruling-broken',
  },
  async detect(view) {
    const approvals = view.approvals();
    const observations = approvals
      .filter(({ ruling }) => view.now - ruling.at >= DAY)
      .map(
        ({ ruling: { id, text, at }, pending }): Observation => ({
          key: `approval/${id}`,
          about: id,
          class: 'not-enacted',
          since: at,
          because: `you approved it over a day ago (${clip(oneLine(text), 120)}), and ${pending}`,
        }),
      );

    const unseen: string[] = [];
    let examined = approvals.length;
    for (const ruling of view.rulings()) {
      const { id, probe } = ruling;
      if (!probe) continue;
      const { places, cause } = await view.probe(probe);
      observations.push(...breaches(ruling, places));
      if (cause === null) examined += 1;
      else {
        unseen.push(`${id}/`);
        observations.push({
          key: `probe/${id}`,
          about: id,
          class: 'probe-unavailable',
          since: null,
          because: `nobody knows whether it is kept: ${cause}`,
        });
      }
    }
    return { observations, examined, skipped: unseen.length, unseen };
  },
};

/** One for each file, so that a finding outlasts the moving of its lines. */
function breaches({ id, text }: Ruling, places: Probed['places']): Observation[] {
  const files = new Map<string, string[]>();
  for (const { where, text: seen } of places) {
    const [, file = where, line = seen] = /^(.*):(\d+)$/s.exec(where) ?? [];
    files.get(file)?.push(line) ?? files.set(file, [line]);
  }
  const broken = (key: string, about: string, how: string): Observation => ({
    key: `${id}/${key}`,
    about,
    class: 'ruling-broken',
    since: null,
    because: `it breaks ${id}, ${quote(text)}, ${how}`,
  });
  const listed = [...files]
    .slice(0, MOST_FILES)
    .map(([file, lines]) =>
      broken(
        file,
        file,
        /^\d+$/.test(lines[0] ?? '')
          ? `on ${agree(lines.length, 'line')} ${someOf(lines, 20)}`
          : `since it ${lines[0]}`,
      ),
    );
  const more = files.size - listed.length;
  return more > 0
    ? [...listed, broken('', count(more, 'more file'), `as "steward ruling check ${id} --json" lists`)]
    : listed;
}
