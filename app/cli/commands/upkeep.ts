import { statSync } from 'node:fs';
import { StewardError } from '../../../core/errors.js';
import { sayBytes } from '../../../core/limits.js';
import { count, listOf } from '../../../core/text/words.js';
import { sayDuration } from '../../../core/time/duration.js';
import { applyRetention, findExpired } from '../../../orchestrator/night/retention.js';
import { backUp, restore } from '../../operations/backup.js';
import { verify } from '../../operations/verify.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { examinationsOutput } from './examinations.js';

function needStore(invocation: Invocation): void {
  invocation.excuseConfig();
  if (!invocation.hasStore)
    throw new StewardError('not-found', `Steward has no record in ${invocation.here.workspace.root} yet.`);
}

export function backup(invocation: Invocation, typed: string): Output {
  needStore(invocation);
  const path = invocation.path(typed);
  const files = backUp(invocation.read(), path);
  const bytes = statSync(path).size;
  return {
    json: { path, bytes, files },
    text: `Wrote ${path} (${sayBytes(bytes)}): the record, and ${count(files, 'file')} of reports and evidence.\nBranches are in git, and are not in it.`,
  };
}

export function restoreBackup(invocation: Invocation, typed: string): Output {
  invocation.excuseConfig();
  const { workspace, clock } = invocation.here;
  const path = invocation.path(typed);
  const replaced = restore(workspace, clock, path);
  return {
    json: { path, replaced },
    text: `Restored ${path}.${replaced ? `\nWhat it replaced is kept in ${replaced}.` : ''}`,
  };
}

export async function verifyRecord(invocation: Invocation): Promise<Output> {
  needStore(invocation);
  return examinationsOutput(await verify(invocation.read()));
}

export async function retention(invocation: Invocation, { dryRun = false }: { dryRun?: boolean }): Promise<Output> {
  const session = dryRun ? invocation.read() : invocation.amend();
  const { audio, branches } = await findExpired(session);
  const checkouts = dryRun ? null : await applyRetention(session, { audio, branches });
  const parts = [
    audio.length > 0 && `the audio of ${count(audio.length, 'report')}`,
    branches.length > 0 && `${count(branches.length, 'merged branch', 'merged branches')} (${branches.join(', ')})`,
    !!checkouts && count(checkouts, 'abandoned checkout'),
  ].filter((part) => part !== false);
  const none = `Nothing that can go is older than ${sayDuration(session.config.retention)}.`;
  return {
    json: { dryRun, audio, branches, checkouts },
    text: parts.length > 0 ? `${dryRun ? 'Would remove' : 'Removed'} ${listOf(parts)}.` : none,
  };
}
