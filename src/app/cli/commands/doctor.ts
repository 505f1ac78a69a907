import { doctor } from '../../operations/doctor.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { examinationsOutput } from './examinations.js';

export async function runDoctor(invocation: Invocation): Promise<Output> {
  return examinationsOutput(await doctor(invocation.read(), invocation.progress, invocation.signal));
}
