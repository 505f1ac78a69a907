import { scriptFor } from '../audio/script.js';
import { localDay, localTime, sayDay } from '../core/calendar.js';
import { several } from '../core/words.js';
import type { NewReport } from '../store/reports.js';
import type { NightFacts } from './facts.js';
import { blocks, plain } from './markdown.js';
import { intentions } from './sections/findings.js';
import { gotDone } from './sections/got-done.js';
import { needsYou } from './sections/needs-you.js';
import { type Section, said } from './sections/section.js';
import { shortVersion } from './sections/short-version.js';
import { technicalDetail } from './sections/technical.js';
import { unknowns } from './sections/unknowns.js';
import { whatBroke } from './sections/what-broke.js';
import { whatChanged } from './sections/what-changed.js';

/** Puts a night's facts into words. A section with nothing to say is left out. */
export function composeNightReport(facts: NightFacts): NewReport {
  const title = `Night report, ${sayDay(facts.began.at, facts.zone)}`;
  const summary = shortVersion(facts).map((text) => said(`- ${text}`));
  const sections = [
    { heading: 'The short version', entries: summary, spokenWords: 220 },
    needsYou(facts),
    gotDone(facts),
    whatChanged(facts),
    whatBroke(facts),
    intentions(facts),
    unknowns(facts),
    technicalDetail(facts),
  ].filter(({ entries }) => entries.length > 0);

  return {
    kind: 'night',
    title,
    headline: scriptFor(summary[0]?.page ?? '')[0]?.text ?? title,
    markdown: `${blocks(`# ${title}`, period(facts), ...sections.map(onThePage))}\n`,
    script: blocks(`# ${title}`, ...sections.map(aloud)),
    throughEvent: facts.events.at(-1)?.id ?? facts.began.id,
  };
}

function period({ began, now, zone }: NightFacts): string {
  const [from, to] = [localTime(began.at, zone), localTime(now, zone)];
  if (localDay(now, zone) !== localDay(began.at, zone)) {
    return `The night ran from ${from}, across midnight, to ${to} on ${sayDay(now, zone)} (${plain(zone)}).`;
  }
  return `The night ran ${from === to ? `at ${from}` : `from ${from} to ${to}`} (${plain(zone)}).`;
}

function onThePage({ heading, entries }: Section): string {
  const isList = entries.every(({ page }) => page.startsWith('- '));
  return blocks(`## ${heading}`, entries.map(({ page }) => page).join(isList ? '\n' : '\n\n'));
}

/** As many whole entries as fit the section's share of the narration, and a word on the rest. */
function aloud({ heading, entries, spokenWords }: Section): string | null {
  const all = entries.flatMap((entry) => entry.aloud ?? []);
  let words = 0;
  const kept = all.filter((text, index) => {
    words += text.split(/\s+/).length;
    return index === 0 || words <= spokenWords;
  });
  const rest = kept.length < all.length && `The page has ${several(all.length - kept.length, 'more', 'more')}.`;
  return all.length > 0 ? blocks(`## ${heading}`, ...kept, rest) : null;
}
