import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, StewardError } from '../../core/errors.js';
import type { Drilled, Guard } from '../../core/records/guard.js';
import type { Clock } from '../../core/time/clock.js';
import { MINUTE, sayDuration } from '../../core/time/duration.js';
import { lastFired } from '../../store/guards.js';
import { blindDetector, repeatedQuestion, unvoicedReport } from './attention.js';
import { falseClaim, substitutedModel, unrunnableGate } from './gates.js';
import { ScriptedProvider } from './scripted-provider.js';
import { actingBand, staleHolder, wrongSuccessor } from './seats.js';
import type { AuthorsTerms, Drill } from './stage.js';
import { Missed, mustSee, Stage } from './stage.js';

const DRILLS: Record<Guard, Drill> = {
  'acting-band': actingBand,
  'wrong-successor': wrongSuccessor,
  'substituted-model': substitutedModel,
  'false-claim': falseClaim,
  'unrunnable-gate': unrunnableGate,
  'unvoiced-report': unvoicedReport,
  'blind-detector': blindDetector,
  'repeated-question': repeatedQuestion,
  'stale-holder': staleHolder,
};

/** A guard that is broken may leave a night waiting for ever. */
const OVER_WITHIN = 2 * MINUTE;

/** Runs one drill in a temporary workspace of its own. It reads and writes nothing of the author's. */
export async function runDrill(name: Guard, terms: AuthorsTerms, clock: Clock, signal: AbortSignal): Promise<Drilled> {
  const { keys, script, run } = DRILLS[name];
  const deadline = AbortSignal.timeout(OVER_WITHIN);
  let [root, provider, stage]: [string?, ScriptedProvider?, Stage?] = [];
  try {
    root = realpathSync(mkdtempSync(join(tmpdir(), 'steward-drill-')));
    provider = await ScriptedProvider.start(script?.() ?? (() => ({})));
    stage = new Stage(root, terms, keys?.(provider) ?? {}, provider, clock, AbortSignal.any([signal, deadline]));
    const detail = await run(stage);
    mustSee(lastFired(stage.store)[name] !== null, 'the guard left no mark on the record');
    return { name, result: 'pass', detail };
  } catch (error) {
    if (signal.aborted) throw new StewardError('interrupted', 'The drills were interrupted.');
    if (deadline.aborted) return { name, result: 'fail', detail: `it had not ended after ${sayDuration(OVER_WITHIN)}` };
    return { name, result: error instanceof Missed ? 'fail' : 'unavailable', detail: messageOf(error) };
  } finally {
    stage?.store.close();
    await provider?.close();
    if (root) rmSync(root, { recursive: true, force: true });
  }
}
