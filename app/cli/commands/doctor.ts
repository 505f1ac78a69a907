import { doctor } from '../../operations/doctor.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { examinationsOutput } from './examinations.js';

export async function runDoctor(invocation: Invocation): Promise<Output> {
  const session = Object.keys(invocation.here.config.seats).length > 0 ? invocation.write() : invocation.read();
  return examinationsOutput(await doctor(session, invocation.progress, invocation.signal));
}
