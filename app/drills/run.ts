import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, StewardError } from '../../core/errors.js';
import type { DrillResult, Guard } from '../../core/records/guard.js';
import type { Clock } from '../../core/time/clock.js';
import { MINUTE, sayDuration } from '../../core/time/duration.js';
import { lastFired } from '../../store/guards.js';
import type { Drill, DrillSettings } from './drill-workspace.js';
import { DrillFailure, DrillWorkspace, expectThat } from './drill-workspace.js';
import { falseClaim, substitutedModel, unrunnableGate } from './gates.js';
import { blindDetector, repeatedQuestion, reportWithoutNarration } from './reporting.js';
import { ScriptedProvider } from './scripted-provider.js';
import { actingBand, staleHolder, wrongSuccessor } from './seats.js';

const DRILLS: Record<Guard, Drill> = {
  'acting-band': actingBand,
  'wrong-successor': wrongSuccessor,
  'substituted-model': substitutedModel,
  'false-claim': falseClaim,
  'unrunnable-gate': unrunnableGate,
  'unvoiced-report': reportWithoutNarration,
  'blind-detector': blindDetector,
  'repeated-question': repeatedQuestion,
  'stale-holder': staleHolder,
};

/** A broken guard may leave a night waiting for ever. */
const DRILL_TIMEOUT = 2 * MINUTE;

/** Runs one drill in a temporary workspace. It does not read or write the author's files. */
export async function runDrill(
  name: Guard,
  settings: DrillSettings,
  clock: Clock,
  signal: AbortSignal,
): Promise<DrillResult> {
  const drill = DRILLS[name];
  const deadline = AbortSignal.timeout(DRILL_TIMEOUT);
  let root: string | undefined;
  let provider: ScriptedProvider | undefined;
  let scratch: DrillWorkspace | undefined;
  try {
    root = realpathSync(mkdtempSync(join(tmpdir(), 'steward-drill-')));
    provider = await ScriptedProvider.start(drill.script?.() ?? (() => ({})));
    const extraConfig = drill.config?.(provider) ?? {};
    scratch = new DrillWorkspace(root, settings, extraConfig, provider, clock, AbortSignal.any([signal, deadline]));
    const detail = await drill.run(scratch);
    expectThat(lastFired(scratch.store)[name] !== null, 'the guard left no mark on the record');
    return { name, result: 'pass', detail };
  } catch (error) {
    if (signal.aborted) throw new StewardError('interrupted', 'The drills were interrupted.');
    if (deadline.aborted)
      return { name, result: 'fail', detail: `it had not ended after ${sayDuration(DRILL_TIMEOUT)}` };
    return { name, result: error instanceof DrillFailure ? 'fail' : 'unavailable', detail: messageOf(error) };
  } finally {
    scratch?.store.close();
    await provider?.close();
    if (root) rmSync(root, { recursive: true, force: true });
  }
}
