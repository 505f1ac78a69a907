import { diagnoseSetup } from '../../usecases/doctor.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { diagnosticsOutput } from './diagnostics-text.js';

export async function runDoctor({ session, progress, signal }: Invocation): Promise<Output> {
  return diagnosticsOutput(await diagnoseSetup(session, progress, signal));
}
