import { headAndTailOf } from '../../../core/process/capture.js';
import { printable } from '../../../core/text/text.js';
import type { ForgeApi } from './api.js';

const KEPT_LINES = 300;
const KEPT_BYTES = 32 * 1024;
const TIMESTAMP = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /;

/** The end of an Actions job's log. Null if it has expired, or the login may not read it. */
export async function jobLog(api: ForgeApi, repositoryPath: string, job: number): Promise<string | null> {
  const path = `${repositoryPath}/actions/jobs/${job}/logs`;
  const reply = await api.send({ method: 'GET', path, isLog: true }, [403, 404, 410]);
  if (reply.status >= 300) return null;
  const lines = reply.text
    .split('\n')
    .slice(reply.isCut ? 1 : 0)
    .map((line) => line.replace(TIMESTAMP, ''));
  // What follows the last error is the runner tidying up.
  const end = lines.findLastIndex((line) => line.startsWith('##[error]')) + 1 || lines.length;
  // More is redacted than is kept, since a private key is known by its first line.
  const redacted = printable(
    api.redactor.redact(
      lines
        .slice(0, end)
        .slice(-2 * KEPT_LINES)
        .join('\n'),
    ),
  );
  return headAndTailOf(redacted.trim().split('\n').slice(-KEPT_LINES).join('\n'), KEPT_BYTES);
}
