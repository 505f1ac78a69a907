import type { Observation } from '../core/records/finding.js';
import type { ProbeResult, Ruling } from '../core/records/ruling.js';
import { clip, oneLine } from '../core/text/text.js';
import { count, pluralize, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { quote } from './silence-rules.js';

/** If more files than this break a ruling, the remaining files share one finding. */
const MAX_FILES = 200;

const PLANTED: Ruling = {
  id: 'ruling-0',
  text: 'A planted case',
  warrant: 'author',
  channel: 'cli',
  origin: null,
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

/**
 * Finds decisions of the author that are not followed: a ruling whose probe fails, or an approval that nothing has
 * acted on.
 */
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

    const skippedPrefixes: string[] = [];
    let examined = approvals.length;
    for (const ruling of view.rulings()) {
      const { id, probe } = ruling;
      if (!probe) continue;
      const { places, cause } = await view.probe(probe);
      observations.push(...violationsOf(ruling, places));
      if (cause === null) examined += 1;
      else {
        skippedPrefixes.push(`${id}/`);
        observations.push({
          key: `probe/${id}`,
          about: id,
          class: 'probe-unavailable',
          since: null,
          because: `nobody knows whether it is kept: ${cause}`,
        });
      }
    }
    return { observations, examined, skipped: skippedPrefixes.length, skippedPrefixes };
  },
};

/** Makes one observation for each file, so that a finding keeps its key when lines move. */
function violationsOf({ id, text }: Ruling, places: ProbeResult['places']): Observation[] {
  const files = new Map<string, string[]>();
  for (const place of places) {
    const [, file = place.where, line = place.text] = /^(.*):(\d+)$/s.exec(place.where) ?? [];
    const lines = files.get(file) ?? [];
    lines.push(line);
    files.set(file, lines);
  }
  const violation = (key: string, about: string, how: string): Observation => ({
    key: `${id}/${key}`,
    about,
    class: 'ruling-broken',
    since: null,
    because: `it breaks ${id}, ${quote(text)}, ${how}`,
  });
  const listed = [...files].slice(0, MAX_FILES).map(([file, lines]) => {
    const hasLineNumbers = /^\d+$/.test(lines[0] ?? '');
    const how = hasLineNumbers ? `on ${pluralize(lines.length, 'line')} ${someOf(lines, 20)}` : `since it ${lines[0]}`;
    return violation(file, file, how);
  });
  const more = files.size - listed.length;
  if (more === 0) return listed;
  return [...listed, violation('', count(more, 'more file'), `as "steward ruling check ${id} --json" lists`)];
}
