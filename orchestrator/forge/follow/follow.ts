import { codeOf, messageOf } from '../../../core/errors.js';
import type { Progress } from '../../../core/progress.js';
import { type FollowedPullRequest, PULL_REQUEST_MOVES } from '../../../core/records/pull-request-reading.js';
import { redactorFor } from '../../../core/secrets/workspace-secrets.js';
import { DAY, HOUR, MINUTE } from '../../../core/time/duration.js';
import { isSubjectSnoozed, openCard, withdrawCard } from '../../../decisions/cards.js';
import { FORGE_LOGIN_SUBJECT, forgeLoginCard } from '../../../decisions/kinds/forge-login.js';
import type { SourceFailure } from '../../../registry/refresh.js';
import { openCardOn } from '../../../store/cards.js';
import {
  followedPullRequest,
  followedPullRequests,
  pullRequestsClosedSince,
  saveReadFault,
} from '../../../store/pull-request-readings.js';
import type { Store } from '../../../store/store.js';
import type { OpenWorkspace } from '../../runtime/context.js';
import { type Forge, ForgeError } from '../forge.js';
import { forgeFor } from '../forge-for.js';
import { followOne } from './follow-one.js';
import { offerRevisions } from './offer-revisions.js';

/** For this long, a closed pull request is still read, in case someone reopens it. */
const CLOSED_ARE_READ_FOR = 30 * DAY;
const ROUND_TIME_LIMIT = 5 * MINUTE;
const USUAL_RATE_LIMIT = 15 * MINUTE;
/** A forge with a wrong clock must not stop the reading for good. */
const LONGEST_RATE_LIMIT = 6 * HOUR;

const OUT_OF_TIME = new ForgeError(
  'unreachable',
  'The forge was too slow to read them all. This one goes first next time.',
);

/** Reads the open pull requests and the lately closed ones, and acts on what has changed. Returns what was not read. */
export async function followPullRequests(
  opened: OpenWorkspace,
  progress: Progress,
  signal?: AbortSignal,
): Promise<SourceFailure[]> {
  const { store } = opened;
  const closed = pullRequestsClosedSince(store, store.clock.now() - CLOSED_ARE_READ_FOR);
  await readPullRequests(opened, [...followedPullRequests(store), ...closed], progress, signal);
  // A rate limit ends by itself.
  const faults = followedPullRequests(store).flatMap(({ fault, retryAt }) => (retryAt === null ? (fault ?? []) : []));
  return [...new Set(faults)].map((fault) => ({
    source: 'pull requests',
    cause: `A pull request could not be read. ${fault}`,
  }));
}

/** Any process may call this, at any time. */
export async function readPullRequests(
  opened: OpenWorkspace,
  pullRequests: readonly FollowedPullRequest[],
  progress: Progress,
  signal?: AbortSignal,
): Promise<void> {
  const { store, config } = opened;
  if (pullRequests.length === 0) return;
  const deadline = store.clock.uptime() + ROUND_TIME_LIMIT;
  // A fault of the whole forge is met once, and then holds for the rest of its pull requests.
  const faults = rateLimitsInForce([...followedPullRequests(store), ...pullRequests], store.clock.now());
  const forges = new Map<string, Forge>();
  for (const known of pullRequests.toSorted(openAndStalestFirst)) {
    const { commission, baseRemote, number } = known;
    try {
      const fault = faults.get(baseRemote) ?? (store.clock.uptime() > deadline && OUT_OF_TIME);
      if (fault) throw fault;
      progress.doing(`Reading pull request ${number}`);
      const forge = forges.get(baseRemote) ?? (await requireForge(opened, baseRemote, signal));
      forges.set(baseRemote, forge);
      await followOne(opened, forge, known, signal);
      const { state } = followedPullRequest(store, commission) ?? known;
      if (state !== known.state)
        progress.done(`Pull request ${number}, for ${commission}, ${PULL_REQUEST_MOVES[state]}.`);
    } catch (thrown) {
      if (signal?.aborted) return;
      const error = codeOf(thrown) === 'git-failed' ? new ForgeError('refused', messageOf(thrown)) : thrown;
      if (!(error instanceof ForgeError)) throw error;
      if (error.fault !== 'not-found' && error.fault !== 'refused') faults.set(baseRemote, error);
      saveReadFault(store, commission, error.message, retryAtOf(error, store.clock.now()));
    }
  }
  store.write(() => {
    askForLogin(store, [...faults.values()]);
    offerRevisions(store, config);
  });
}

function openAndStalestFirst(a: FollowedPullRequest, b: FollowedPullRequest): number {
  if (a.state !== b.state) return a.state === 'open' ? -1 : 1;
  return (a.readAt ?? 0) - (b.readAt ?? 0);
}

async function requireForge(
  { store, workspace: { root }, config }: OpenWorkspace,
  remote: string,
  signal?: AbortSignal,
): Promise<Forge> {
  const now = (): number => store.clock.now();
  const { forge, why } = await forgeFor({ config, root, redactor: redactorFor(root), remote, now, signal });
  if (forge) return forge;
  throw new ForgeError('unreachable', why);
}

/** By remote. */
function rateLimitsInForce(all: readonly FollowedPullRequest[], now: number): Map<string, ForgeError> {
  const limited = all.filter(({ retryAt }) => (retryAt ?? 0) > now);
  return new Map(
    limited.map((each) => [each.baseRemote, new ForgeError('rate-limit', each.fault ?? '', each.retryAt)]),
  );
}

function retryAtOf({ fault, retryAt }: ForgeError, now: number): number | null {
  return fault === 'rate-limit' ? Math.min(retryAt ?? now + USUAL_RATE_LIMIT, now + LONGEST_RATE_LIMIT) : null;
}

function askForLogin(store: Store, faults: readonly ForgeError[]): void {
  const login = faults.find(({ fault }) => fault === 'login');
  const card = openCardOn(store, FORGE_LOGIN_SUBJECT);
  const isNeeded = followedPullRequests(store).length > 0;
  // A forge that cannot be reached says nothing of the login.
  if (card && (faults.length === 0 || !isNeeded)) withdrawCard(store, card.id, 'the login works again');
  if (!card && login && isNeeded && !isSubjectSnoozed(store, FORGE_LOGIN_SUBJECT))
    openCard(store, forgeLoginCard.ask(login.message));
}
