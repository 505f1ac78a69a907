import { z } from 'zod';
import type { Commission } from '../../core/records/commission.js';
import { EFFECT_WORDS, grantsNetwork } from '../../core/records/effect.js';
import type { Provision } from '../../core/records/rule.js';
import { Act, ANY_WORK, sayScope } from '../../core/records/rule.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { haltedAt } from '../../store/halt.js';
import { addSlot, slotsOf } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { ONLY_THE_AUTHOR_GRANTS, rowFor } from '../cards.js';
import type { EnactResult } from '../rulings.js';

/** An effect that work needs, and that no clause or ruling allows or denies. */
export const effectCard = cardKind({
  name: 'effect',
  topic: 'effect',
  payload: z.object({ act: Act }),
  moves: ['once', 'always', 'no'],
  /** `attempted` is what a model tried to do. A job with a command has no commission. */
  ask(store: Store, act: Act, commission: Commission | null, attempted: string | null) {
    const { effect, host, job, how } = act;
    const who = job === null ? `“${clip(commission?.title ?? '', 100)}”` : `the job ${job}`;
    const scope = (move: string): string => sayScope(provisionFor(act, move));
    let ifDenied = 'skip its runs';
    if (commission) ifDenied = how === 'sought' ? 'have it go on without' : 'cancel the commission';
    const evidence = [
      ['It tried', attempted],
      ['Command', commission?.terms.run],
      ['Reach', host === null && grantsNetwork([effect]) && 'the whole network, servers on this machine included'],
    ] as const;
    return {
      subject: `effect/${commission?.id ?? job}/${effect}/${host ?? ''}`,
      origin: how === 'sought' ? 'worker' : 'dispatch',
      payload: { act },
      question: `May ${who} ${host === null ? EFFECT_WORDS[effect] : `fetch pages or packages from ${host}`}?`,
      why: `${how === 'sought' ? 'The model reached for it' : 'Its terms declare it'}, and no clause or ruling allows or denies ${effect}. Nothing happens until you answer.`,
      evidence: evidence.flatMap(([label, text]): [string, string][] => (text ? [[label, clip(text, 2000)]] : [])),
      options: [
        { name: 'once', does: `allow it for ${commission ? 'this commission' : 'one run'}` },
        { name: 'always', does: `allow ${effect} ${scope('always')}, until you revoke that` },
        { name: 'no', does: `deny ${effect} ${scope('no')}, and ${ifDenied}` },
      ],
      recommendation: 'once',
      rows: commission ? [rowFor(store, commission, commission.id)] : [],
      blocks: commission ? [commission.id] : [],
    };
  },
  undo: { once: { until: 'the work has used it' }, always: 'restores', no: 'restores' },
  rules: (card, { act }) => ({
    rank: 300,
    standIn: { never: ONLY_THE_AUTHOR_GRANTS },
    grantsAuthority: true,
    topic: `effect/${act.effect}`,
    relatedBy: { effect: act.effect },
    rulingFor(move, choice) {
      const provision = provisionFor(act, move);
      const text = `“${card.question}” ${choice}: ${provision.decision} ${provision.effect} ${sayScope(provision)}`;
      return { text, provision, stands: true };
    },
    enact({ store, ruling, work }) {
      if (act.commission === null) return enactOnJob(store, act.job ?? '', ruling);
      // A model can be told to continue without the effect. Work whose terms declare the effect cannot continue.
      const canGoOn = ruling.provision?.decision === 'allow' || act.how === 'sought';
      return canGoOn ? work.resumeWaiting() : work.endWaiting();
    },
  }),
});

/** What each answer to an effect card grants or denies. */
function provisionFor({ effect, host, how, job, item, commission }: Act, move: string | null): Provision {
  const scope = { ...ANY_WORK, effect, hosts: host === null ? [] : [host], jobs: job === null ? [] : [job] };
  if (move === 'once') return { ...scope, decision: 'allow', commission };
  if (move === 'always') return { ...scope, decision: 'allow', declaredOnly: how === 'declared' && job === null };
  return { ...scope, decision: 'deny', item: job === null ? item : null };
}

/** If a slot was skipped because the grant was missing, this adds a run to replace it. */
function enactOnJob(store: Store, job: string, { provision }: Ruling): EnactResult {
  if (provision?.decision !== 'allow') return { did: `${job} is refused each time that it is due.` };
  const [last] = slotsOf(store, job, 1);
  if (last?.origin !== 'schedule' || last.state !== 'skipped' || haltedAt(store) !== null)
    return { did: `${job} can run now.` };
  addSlot(store, { job, at: store.clock.now(), origin: 'manual', late: false });
  return { did: `${job} is in line, to make up the run that it missed.` };
}
