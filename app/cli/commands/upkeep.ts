import { StewardError } from '../../../core/errors.js';
import { sayBytes } from '../../../core/limits.js';
import { count, listOf } from '../../../core/text/words.js';
import { sayDuration } from '../../../core/time/duration.js';
import * as upkeep from '../../usecases/upkeep.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { diagnosticsOutput } from './diagnostics-text.js';

export function backup(invocation: Invocation, pathArg: string): Output {
  const path = invocation.resolvePath(pathArg);
  const { bytes, files } = upkeep.backup(invocation.sessionDespiteBadConfig, path);
  return {
    json: { path, bytes, files },
    text: `Wrote ${path} (${sayBytes(bytes)}): the record, and ${count(files, 'file')} of reports and evidence.\nBranches are in git, and are not in it.`,
  };
}

export async function restoreBackup(
  invocation: Invocation,
  pathArg: string | undefined,
  { empty = false }: { empty?: boolean },
): Promise<Output> {
  if (empty === (pathArg !== undefined))
    throw new StewardError('usage', 'Name a backup, or give --empty, but not both.');
  const path = pathArg === undefined ? null : invocation.resolvePath(pathArg);
  const { replaced, carriedOver } = await upkeep.restoreBackup(invocation.sessionDespiteBadConfig, path);
  const lines = [
    path === null ? 'Began an empty record.' : `Restored ${path}.`,
    carriedOver
      ? 'What has been spent and run since then is carried over.'
      : 'What was spent and run in the lost record is unknown. Its slots are not run again, and "steward status" lists the seats that wait.',
    replaced && `What it replaced is kept in ${replaced}.`,
  ];
  return { json: { path, replaced, carriedOver }, text: lines.filter(Boolean).join('\n') };
}

export async function verifyRecord(invocation: Invocation): Promise<Output> {
  return diagnosticsOutput(await upkeep.verifyRecord(invocation.sessionDespiteBadConfig));
}

export async function retention({ session }: Invocation, { dryRun = false }: { dryRun?: boolean }): Promise<Output> {
  const { audio, branches, checkouts } = await upkeep.applyRetention(session, dryRun);
  const parts = [
    audio.length > 0 && `the audio of ${count(audio.length, 'report')}`,
    branches.length > 0 && `${count(branches.length, 'merged branch', 'merged branches')} (${branches.join(', ')})`,
    !!checkouts && count(checkouts, 'abandoned checkout'),
  ].filter((part) => part !== false);
  const emptyMessage = `Nothing that can go is older than ${sayDuration(session.config.retention)}.`;
  return {
    json: { dryRun, audio, branches, checkouts },
    text: parts.length > 0 ? `${dryRun ? 'Would remove' : 'Removed'} ${listOf(parts)}.` : emptyMessage,
  };
}
