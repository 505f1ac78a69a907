import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { servedAsFor } from '../../core/config/seats.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { findBase, forkFrom } from '../../core/git/base-branch.js';
import { commitOf, git } from '../../core/git/git.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import type { Progress } from '../../core/progress.js';
import type { WorkOutcome } from '../../core/records/account.js';
import type { Proof, Terms } from '../../core/records/commission.js';
import { provenanceOf } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import { NO_USAGE } from '../../core/records/spend.js';
import type { Submission } from '../../core/records/submission.js';
import { NOT_CAUSED_BY_MODEL } from '../../core/records/verdict.js';
import { clip, oneLine } from '../../core/text/text.js';
import { accountFrom } from '../../jobs/worker/account-fields.js';
import { servedModelsOf, usageOf } from '../../models/agents/summary.js';
import { readTranscript } from '../../models/agents/transcript.js';
import { addCommission, resolveChecks } from '../../orchestrator/dispatch/add-commission.js';
import { type Base, nameOfBase } from '../../orchestrator/dispatch/base.js';
import { defaultItemTerms } from '../../orchestrator/night/autopilot.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { judgeSubmission } from '../../orchestrator/runtime/run-work.js';
import { resolveItem } from '../../registry/items.js';
import { digestOf } from '../../reports/publish/report-file.js';
import { attemptsOf } from '../../store/attempts.js';
import { commissionsOf } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import { redactInput } from '../../store/redact.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';
import { chooseBase } from './choose-base.js';
import type { CommissionDetails } from './details.js';
import { commissionDetails } from './details.js';

export interface SubmissionInput {
  item: string;
  report: string;
  /** A full path. */
  transcript: string;
  model: string;
  branch?: string | undefined;
  outcome?: WorkOutcome | undefined;
  notDone?: string | undefined;
  followUps?: string[] | undefined;
  /** Only the author can set these four. Without `checks`, a change gets autopilot's checks. */
  checks?: string[] | undefined;
  requires?: string[] | undefined;
  proof?: Proof | undefined;
  base?: string | undefined;
}

/** The id of the item that work is submitted for. It throws if there is no such item. */
export function submittedItemId(session: Session, name: string): string {
  return resolveItem(session.amend().store, name).id;
}

/** Submits another agent's work to the gate, and waits for the verdict. No seat is used. */
export async function submitWork(
  session: Session,
  input: SubmissionInput,
  progress: Progress,
  signal: AbortSignal,
): Promise<CommissionDetails> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const item = resolveItem(store, input.item).id;
  const model = oneLine(input.model);
  if (model === '' || model.length > 200)
    throw new StewardError('usage', 'Name the model that did the work, as its provider does.');
  checkSize('The report', Buffer.byteLength(input.report), LIMITS.narrationBytes);
  const { base, own } = await chooseBase(session, input.base);
  const commits = input.branch === undefined ? null : await commitsOf(workspace.root, base, input.branch);
  const { receipts, unprovenOk } = await evidenceIn(input.transcript, model, config);
  if (haltedAt(store) !== null)
    throw new StewardError('refused', 'Steward is stopped, so no check can run. "steward resume" lifts that.');

  const defaults = defaultItemTerms(config, base);
  const defaultChecks = commits ? defaults.checks : [];
  const terms: Terms = {
    ...defaults,
    ...(own !== undefined && { base: own }),
    kind: commits ? 'change' : 'document',
    brief: null,
    cap: null,
    model,
    proof: input.proof ?? defaults.proof,
    requires: input.requires ?? [],
    checks: input.checks ? resolveChecks(input.checks, config.checks) : defaultChecks,
  };
  const { report, outcome, notDone, followUps } = redactInput(store, input);
  const message = commits && (await git(workspace.root, ['log', '-1', '--format=%B', commits.tip]));
  const commitMessage = redactInput(store, message);
  const account = accountFrom({ outcome, notDone, followUps, commitMessage });
  const servedAs = Object.values(config.seats).flatMap((seat) => servedAsFor(seat, model));
  const submission = {
    model,
    servedAs,
    unprovenOk,
    report,
    account,
    digest: digestOf(input.report),
    receipts,
    commits,
  };
  // A change that is submitted twice must not be offered for merging twice.
  const duplicate = commissionsOf(store, item).find(
    (earlier) =>
      ['passed', 'unverified'].includes(earlier.state) &&
      isDeepStrictEqual(earlier.terms, terms) &&
      attemptsOf(store, earlier.id).some(
        ({ order, verdict }) =>
          commits &&
          isDeepStrictEqual([order.submission?.commits, order.submission?.account], [commits, account]) &&
          verdict?.reasons.every(({ code }) => !NOT_CAUSED_BY_MODEL.includes(code)),
      ),
  );
  if (duplicate && provenanceOf(submission, receipts) === 'verified') return commissionDetails(store, duplicate.id);
  const { id } = addCommission(store, { item, origin: 'submitted', urgent: true, submission }, terms);
  await runWithWorkers(opened, { kind: 'submit', commission: id }, servicesFor(session), progress, signal, (handler) =>
    judgeSubmission(handler.orchestrator, id, progress),
  );
  return commissionDetails(store, id);
}

async function commitsOf(root: string, base: Base, branch: string): Promise<Submission['commits']> {
  if (base.kind !== 'git') throw new StewardError('usage', 'A branch needs a git repository with at least one commit.');
  const tip = (await commitOf(root, `refs/heads/${branch}`)) ?? (await commitOf(root, `refs/remotes/${branch}`));
  if (!tip) throw new StewardError('not-found', `There is no branch "${clip(branch, 100)}".`);
  const found = await findBase(root, nameOfBase(base));
  const fork = found && (await forkFrom(root, found, tip));
  if (!fork) throw new StewardError('usage', `The branch ${branch} shares no history with ${base.branch}.`);
  return { base: fork, tip };
}

async function evidenceIn(
  path: string,
  model: string,
  { seats }: Config,
): Promise<Pick<Submission, 'receipts' | 'unprovenOk'>> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new StewardError('bad-file', `${path}: ${stats ? 'it is not a regular file' : 'there is no such file'}.`);
  checkSize(path, stats.size, LIMITS.sourceBytes);
  const { summary, lines } = await readTranscript(path).catch((error) => {
    throw new StewardError('bad-file', `${path}: ${messageOf(error)}.`);
  });
  const { agent, replied } = summary;
  if (!agent)
    throw new StewardError(
      'bad-file',
      `${path}: it holds no record of Claude Code or Codex. A transcript is JSON lines, in UTF-8.`,
    );

  const calls = (replied ? servedModelsOf(summary) : []).map(
    (served, index): Receipt => ({
      type: 'call',
      served,
      usage: (index === 0 && usageOf(summary)) || NO_USAGE,
      basis: 'measured',
    }),
  );
  return {
    receipts: [...calls, { type: 'agent', name: agent, witnessed: false, lines, figures: [] }],
    unprovenOk:
      replied &&
      Object.values(seats).some(
        (seat) => seat.provider === agent && seat.model === model && seat.provenance === 'unproven-ok',
      ),
  };
}
