import { codeOf, messageOf } from '../../../core/errors.js';
import type { Progress } from '../../../core/progress.js';
import { editionOf, type ListedReport, type Report } from '../../../core/records/report.js';
import { loadSharedConfig } from '../../../core/workspaces/shared-config.js';
import { exportIfConfigured, narrateReports } from '../../../orchestrator/night/publishing.js';
import { reportsToFinish } from '../../../orchestrator/night/publishing-due.js';
import { removeExpired } from '../../../orchestrator/night/retention.js';
import type { LeaseHolder } from '../../../orchestrator/runtime/context.js';
import { correctionNotice } from '../../../reports/delivery/announce.js';
import { channelsOf } from '../../../reports/delivery/channels.js';
import { queueNoticeOn } from '../../../reports/delivery/outbox.js';
import { composeMorning } from '../../../reports/morning/compose.js';
import type { Morning } from '../../../reports/morning/morning.js';
import { morningNotice } from '../../../reports/morning/notice.js';
import { stageReport } from '../../../reports/publish/stage.js';
import { blocks } from '../../../reports/render/markdown.js';
import { lastEvent, lastEventId, record } from '../../../store/events.js';
import { getReport, latestNightReport, markNotified } from '../../../store/reports.js';
import { narratorFor } from '../../narration.js';
import type { AllWorkspaces } from '../all-workspaces.js';
import { updateProblemCards } from '../problem-cards.js';
import { workspaceChannels } from './channels.js';
import { gatherMorning } from './gather.js';

/** Stages the report for all the workspaces. One transaction marks its news as told, so a crash loses and repeats none. */
export function writeMorning(
  all: AllWorkspaces,
  holder: LeaseHolder,
  failures: ReadonlyMap<string, string> = new Map(),
): Report {
  const { store } = holder;
  updateProblemCards(all);
  const { morning, told } = gatherMorning(all, holder, failures);
  const draft = composeMorning(morning, latestNightReport(store)?.title);
  const notices = noticesOf(all, holder, morning);
  return store.write(() => {
    const report = stageReport(holder, { ...draft, dedupeKey: null, throughEvent: lastEventId(store) });
    record(store, { type: 'morning.written', report: report.id, ...told, notices });
    return report;
  });
}

function noticesOf(all: AllWorkspaces, holder: LeaseHolder, morning: Morning): { channel: string; body: string }[] {
  return audiencesOf(all, holder).map(({ name, workspaces }) => ({
    channel: name,
    body: morningNotice(morning, workspaces),
  }));
}

/** Each channel, with the workspaces that it may be told of. Null stands for all. */
function audiencesOf(all: AllWorkspaces, { config }: LeaseHolder): { name: string; workspaces: string[] | null }[] {
  if (config.notify.length > 0 || wantsNoNotice())
    return [...channelsOf(config.notify).keys()].map((name) => ({ name, workspaces: null }));
  return workspaceChannels(all).map(({ name, workspaces }) => ({
    name,
    workspaces: all.list.every(({ entry }) => workspaces.includes(entry.id)) ? null : workspaces,
  }));
}

/** `notify: []` in config.yaml is not the same as leaving the key out. A file that is broken just now says neither. */
function wantsNoNotice(): boolean {
  try {
    return loadSharedConfig().notify?.length === 0;
  } catch {
    return false;
  }
}

/** Narrates the shared reports that lack it, exports them, queues their notices, and removes old audio. Returns what failed. */
export async function finishMornings(
  all: AllWorkspaces,
  holder: LeaseHolder,
  progress: Progress,
  signal: AbortSignal,
): Promise<string[]> {
  const { store, workspace, config } = holder;
  const reports = reportsToFinish(store, config);
  const faults: string[] = [];
  const attempt = (name: string, step: () => Promise<unknown>): Promise<unknown> =>
    step().catch((error) => {
      if (codeOf(error) === 'lease-lost' || signal.aborted) throw error;
      faults.push(`${name} did not finish: ${messageOf(error)}`);
    });
  await attempt('The narration', () => narrateReports(holder, reports, narratorFor(workspace), progress, signal));
  if (reports.length > 0)
    await attempt('The copy to reports.exportTo', async () => exportIfConfigured(holder, reports));
  for (const report of reports.toReversed()) announce(all, holder, report);
  await attempt('Clearing away old files', () => removeExpired(store, config));
  return faults;
}

function announce(all: AllWorkspaces, holder: LeaseHolder, listed: ListedReport): void {
  const { store, config } = holder;
  const report = getReport(store, listed.id);
  if (report.toldAt !== null) return;
  const notices = report.corrections.length > 0 ? correctionNotices(all, holder, report) : keptNotices(holder, report);
  const isUnnarrated = config.voice.engine !== 'off' && report.seconds === null;
  const caveat = isUnnarrated && 'This report has not been narrated yet. The text is there to read.';
  const announces = [editionOf(listed)];
  store.write(() => {
    if (!markNotified(store, editionOf(listed))) return;
    for (const { channel, title, body } of notices)
      queueNoticeOn(store, [channel], { subject: 'reports', title, body: blocks(body, caveat), announces });
  });
}

type ChannelNotice = Record<'channel' | 'title' | 'body', string>;

function keptNotices({ store }: LeaseHolder, { id, title }: Report): ChannelNotice[] {
  let written = lastEvent(store, 'morning.written');
  while (written && written.report !== id) written = lastEvent(store, 'morning.written', written.id - 1);
  return written?.notices.map((notice) => ({ ...notice, title })) ?? [];
}

/** A correction may be about any project, so its words go only to a channel that hears of them all. */
function correctionNotices(all: AllWorkspaces, holder: LeaseHolder, report: Report): ChannelNotice[] {
  const { title, parts } = correctionNotice(report);
  return audiencesOf(all, holder).map(({ name, workspaces }) => ({
    channel: name,
    title,
    body: blocks(...(workspaces === null ? parts : parts.slice(1))),
  }));
}
