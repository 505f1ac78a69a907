import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Config } from '../../../core/config/schema.js';
import { voiceKeyVariables } from '../../../core/config/voice.js';
import { EXIT } from '../../../core/errors.js';
import { listOf } from '../../../core/text/words.js';
import { makeStateFolder } from '../../../core/workspace.js';
import * as service from '../../operations/service.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

function variablesNamedBy({ redis, notify, heartbeat, jobs, seats, voice }: Config): string[] {
  const addresses = [typeof redis === 'string' ? undefined : redis, heartbeat, ...notify];
  return [
    ...new Set([
      ...addresses.flatMap((address) => address?.urlEnv ?? []),
      ...Object.values(seats).flatMap(({ keyEnv }) => keyEnv ?? []),
      ...voiceKeyVariables(voice),
      ...Object.values(jobs).flatMap(({ env, wrapped }) => (wrapped ? [] : env)),
    ]),
  ];
}

/** A service is started by no shell, so the variables that the author's profile sets do not reach it. */
function warnings({ here: { workspace, config } }: Invocation): string[] {
  const kept = existsSync(workspace.env) ? parseEnv(readFileSync(workspace.env, 'utf8')) : {};
  const missing = variablesNamedBy(config).filter((name) => !(name in kept));
  return missing.length > 0
    ? [`The service will not have ${listOf(missing)}. Put NAME=value lines in ${workspace.env}, and install it again.`]
    : [];
}

export function print(invocation: Invocation): Output {
  const { name, path, text } = service.serviceFor(invocation.here.workspace);
  return { json: { name, path, text }, text: text.trimEnd(), warnings: warnings(invocation) };
}

export async function install(invocation: Invocation): Promise<Output> {
  const { workspace } = invocation.here;
  const unit = service.serviceFor(workspace);
  makeStateFolder(workspace);
  await service.install(unit);
  const linger =
    process.platform === 'linux' ? '\nTo keep it running while you are logged out, run "loginctl enable-linger".' : '';
  return {
    json: { name: unit.name, path: unit.path, installed: true },
    text: `Installed and started ${unit.name}, from ${unit.path}. "steward status" shows how it is doing.${linger}`,
    warnings: warnings(invocation),
  };
}

export async function uninstall(invocation: Invocation): Promise<Output> {
  invocation.excuseConfig();
  const unit = service.serviceFor(invocation.here.workspace);
  const json = { name: unit.name, path: unit.path, installed: false };
  if (!existsSync(unit.path)) return { json, text: 'No service is installed for this workspace.' };
  const fault = await service.uninstall(unit);
  if (fault)
    return {
      json,
      text: `Removed ${unit.path}.`,
      warnings: [`It may still be running. ${fault}`],
      exit: EXIT.unfinished,
    };
  return { json, text: `Stopped and removed ${unit.name}. The workspace's record is untouched.` };
}
