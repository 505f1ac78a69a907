import { examineSetup } from '../../usecases/doctor.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { examinationsOutput } from './examinations.js';

export async function runDoctor({ session, progress, signal }: Invocation): Promise<Output> {
  return examinationsOutput(await examineSetup(session, progress, signal));
}
