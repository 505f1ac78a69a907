import { EXIT } from '../../../core/errors.js';
import { recheckCommission } from '../../usecases/recheck.js';
import { commissionJson } from '../../views/commissions.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { EXIT_BY_STATE } from './commission-submit.js';
import { commissionText } from './commission-text.js';

export async function recheck({ session, progress, signal }: Invocation, name: string): Promise<Output> {
  const { commission, warnings } = await recheckCommission(session, name, progress, signal);
  return {
    json: commissionJson(session, commission),
    text: commissionText(commission, session.workspace, session.config.timezone),
    warnings,
    exit: EXIT_BY_STATE[commission.state] ?? EXIT.unfinished,
  };
}
