import { firstObstacle } from '../../../constitution/admit.js';
import type { Progress } from '../../../core/progress.js';
import { ACCEPTED_STATES, USUAL_CAP } from '../../../core/records/commission.js';
import { nextSlot } from '../../../core/records/job.js';
import { saySpend } from '../../../core/records/spend.js';
import { findSandbox } from '../../../core/sandbox/find.js';
import { listOf } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import { actorOf, effectsOfTerms } from '../../../decisions/effects.js';
import { rulesInForce } from '../../../decisions/rules.js';
import { mostSpend } from '../../../orchestrator/budget/forecast.js';
import { SPARE_WAITS, seatForSpare } from '../../../orchestrator/budget/pace.js';
import { currentBase } from '../../../orchestrator/dispatch/base.js';
import { obstacleTo, seatWaits } from '../../../orchestrator/dispatch/commissions.js';
import { itemsForAutopilot } from '../../../orchestrator/night/autopilot.js';
import { refreshRegistry } from '../../../registry/refresh.js';
import { listSources } from '../../../registry/sources/list.js';
import { channelsOf } from '../../../reports/delivery/channels.js';
import { commissionsIn, getCommission, queuedCommissions } from '../../../store/commissions.js';
import { haltedAt } from '../../../store/halt.js';
import { listJobs } from '../../../store/jobs.js';
import { copyOf } from '../../../store/open.js';
import { knownSources } from '../../../store/sources.js';
import type { Session } from '../../session.js';
import { fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

/** What a night would do now. It changes nothing. */
export async function dryRun(
  { store, workspace, config }: Session,
  until: number | null,
  progress: Progress,
): Promise<Output> {
  const base = await currentBase(workspace.root);
  const halted = haltedAt(store) !== null;
  const sources = listSources(workspace.root, config.sources, knownSources(store)).map(({ path }) => path);
  const channels = [...channelsOf(config.notify).keys()];
  const jobs = listJobs(store, config).filter(
    (job) => !halted && !job.config.wrapped && (nextSlot(job) ?? Number.POSITIVE_INFINITY) <= store.clock.now(),
  );

  const waits = seatWaits(store, config);
  const heldBy = (id: string): string | null => {
    const commission = getCommission(store, id);
    if (ACCEPTED_STATES.includes(commission.state) || commission.state === 'running') return null;
    if (commission.state !== 'queued') return `${id} is ${commission.state}`;
    return (
      obstacleTo(store, config, commission, base) ??
      firstObstacle(rulesInForce(store), actorOf(store, commission), effectsOfTerms(commission.terms))?.why ??
      waits(commission) ??
      (commission.spare && !seatForSpare(store, config, commission.terms) ? SPARE_WAITS : null) ??
      commission.after.map(heldBy).find((cause) => cause !== null) ??
      null
    );
  };
  const commissions = [...queuedCommissions(store), ...commissionsIn(store, ['waiting'])].map(
    ({ id, title, terms, after }) => {
      return {
        id,
        title,
        run: terms.run,
        cap: terms.cap,
        after,
        timeoutMs: terms.timeoutMs,
        heldBy: halted ? 'dispatch is stopped' : heldBy(id),
      };
    },
  );
  const labelled = halted ? [] : await labelledNow({ store, workspace, config }, progress);
  const cost = mostSpend(
    store,
    config,
    [
      ...commissions.flatMap(({ cap, heldBy: cause }) => (cause === null && cap) || []),
      ...labelled.map(() => USUAL_CAP),
      ...jobs.flatMap(({ config: job }) => (job.brief ? (job.cap ?? USUAL_CAP) : [])),
    ],
    commissions.length + jobs.length > 0,
  );
  const containment = config.sandbox !== 'off' && (await findSandbox()).sandbox ? 'kernel' : 'advisory';

  const work = commissions.map(({ id, title, after, timeoutMs, heldBy: cause }) => {
    const how = [after.length > 0 && `after ${listOf(after)}`, `limited to ${sayDuration(timeoutMs)}`].filter(Boolean);
    return `${id}: ${title} (${cause ? `would not run: ${cause}` : how.join('; ')})`;
  });
  return {
    json: {
      dryRun: true,
      generation: null,
      queue: null,
      report: null,
      until: iso(until),
      sources,
      commissions,
      jobs: jobs.map(({ name }) => name),
      containment,
      channels,
      autopilot: labelled,
      cost,
    },
    text: paragraphs(
      'This is what a night would do now. Nothing was run or changed.',
      fields([
        ['Read', listOf(sources) || 'no tracker was found'],
        ['Work', work.join('\n') || 'no commission is waiting'],
        ['Autopilot', labelled.join('\n')],
        ['Jobs', jobs.map(({ name }) => name).join(', ')],
        ['Until', until === null ? null : localStamp(until, config.timezone)],
        [
          'Sandbox',
          containment === 'kernel'
            ? 'yes'
            : config.sandbox === 'required'
              ? 'required and missing, so no command would run'
              : 'none: commands would run unconfined',
        ],
        [
          'Report',
          `written${config.voice.engine === 'off' ? '' : ' and narrated'}${channels.length > 0 ? `, and announced on ${listOf(channels)}` : ''}`,
        ],
        [
          'Cost',
          cost.tokens > 0
            ? `at most ${saySpend(cost)}, unless work is interrupted and taken up again${Object.values(config.seats).some(({ home }) => home) ? ', or an agent with a login overshoots its cap by a call' : ''}`
            : 'nothing: no model would be called',
        ],
      ]),
    ),
  };
}

/** The titles of what autopilot would take on. The sources are read into a copy of the store, which is thrown away. */
async function labelledNow({ store, workspace, config }: Session, progress: Progress): Promise<string[]> {
  if (Object.keys(config.seats).length === 0) return [];
  const copy = copyOf(store);
  try {
    await refreshRegistry(copy, workspace.root, config, progress);
    return itemsForAutopilot(copy, config).map(({ title }) => title);
  } finally {
    copy.close();
  }
}
