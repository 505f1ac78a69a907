import { expect } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { publishCommission } from '../../app/usecases/publish-commission.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { reviseCommission } from '../../decisions/revise.js';
import { folder, git, repository } from './files.js';
import { resultOf } from './git-work.js';
import { connect, gitFunctions } from './hosted.js';
import { open, runNight } from './session.js';

const { signal } = new AbortController();
const failure = ({ exit, message }) => ({ exit, said: message });

/** A workspace whose origin is a bare repository, with no forge. */
export function withRemote(files = { a: '1\n' }, settings = {}) {
  const root = repository(files);
  const bare = folder();
  git(bare, 'init', '--bare', '--initial-branch=main');
  connect(root, bare);
  const refs = () => git(bare, 'for-each-ref', '--format=%(refname:lstrip=2)').split('\n');
  return { ...open(root, { sandbox: 'off', ...settings }), bare, refs, other: gitFunctions(bare) };
}

/** As `commission publish`. Gives its exit code and its message. */
export function publish(session, { id }, flags = {}) {
  return publishCommission(session, id, { force: false, unsigned: false, ...flags }, NO_PROGRESS, signal).then(
    ({ said }) => ({ exit: 0, said }),
    failure,
  );
}

export function tap(session, card, choice) {
  const answer = { choice, note: null, except: [], channel: 'web' };
  return answerCard(session, card, answer, NO_PROGRESS, signal).then(({ said }) => ({ exit: 0, said }), failure);
}

export async function revised(session, { id }, run) {
  reviseCommission(session.store, id, { note: null, run });
  await runNight(session);
  return resultOf(session, id);
}

export const refusal = (exit, words) => ({ exit, said: expect.stringContaining(words) });
