import { EXIT } from '../../../core/errors.js';
import * as service from '../../usecases/service.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export function print({ session }: Invocation): Output {
  const { name, path, text, warnings } = service.describe(session);
  return { json: { name, path, text }, text: text.trimEnd(), warnings };
}

export async function install({ session }: Invocation): Promise<Output> {
  const { name, path, warnings } = await service.install(session);
  const lingerHint =
    process.platform === 'linux' ? '\nTo keep it running while you are logged out, run "loginctl enable-linger".' : '';
  return {
    json: { name, path, installed: true },
    text: `Installed and started ${name}, from ${path}. "steward status" shows how it is doing.${lingerHint}`,
    warnings,
  };
}

export async function uninstall(invocation: Invocation): Promise<Output> {
  const { name, path, wasInstalled, fault } = await service.uninstall(invocation.sessionDespiteBadConfig);
  const json = { name, path, installed: false };
  if (!wasInstalled) return { json, text: 'No service is installed for this workspace.' };
  if (fault)
    return { json, text: `Removed ${path}.`, warnings: [`It may still be running. ${fault}`], exit: EXIT.unfinished };
  return { json, text: `Stopped and removed ${name}. The workspace's record is untouched.` };
}
