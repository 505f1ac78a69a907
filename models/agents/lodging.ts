import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { fullPath, liesWithin } from '../../core/paths.js';
import type { Agent } from '../../core/records/seat.js';
import type { Envelope, Sandbox } from '../../core/sandbox/sandbox.js';
import { toolchainVariables } from '../../core/sandbox/toolchains.js';

/** Where an agent is to work. */
export interface Place {
  /** Null only if the author has turned it off, or if there is none, in which case no agent is run. */
  sandbox: Sandbox | null;
  mayRun: boolean;
  /** The workspace, from which the seat's paths are taken. */
  root: string;
  /** A folder that is thrown away afterwards. */
  scratch: string;
  cwd: string;
  envelope: Envelope;
  env: NodeJS.ProcessEnv;
}

export interface AgentEnvironment {
  program: string;
  /** The agent's own folder, and the one for files that it is to read. */
  home: string;
  folder: string;
  envelope: Envelope;
  env: NodeJS.ProcessEnv;
}

/**
 * What an agent reads from its folder at every start. Work that could write these would run again in the author's own
 * sessions. Only what exists can be made read-only, so one that is missing is made, empty.
 */
const STANDING_ORDERS: Record<Agent['name'], string[]> = {
  'claude-code': [
    ...['.claude.json', 'settings.json', 'settings.local.json', 'CLAUDE.md'],
    ...['hooks/', 'plugins/', 'rules/', 'agents/', 'commands/', 'skills/', 'output-styles/', 'projects/'],
  ],
  codex: [
    ...['config.toml', 'hooks.json', '.env', 'AGENTS.md', 'AGENTS.override.md'],
    ...['hooks/', 'plugins/', 'rules/', 'agents/', 'prompts/', 'skills/', 'memories/'],
  ],
};

/** What an agent needs to reach its provider by itself. */
const TO_GET_OUT = /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

/** Finds the agent's program and its login, and makes its folders. Gives a clause about the seat if it cannot be run. */
export function lodge(
  { name: kind, command: [name = ''], home: login }: Agent,
  place: Place,
): AgentEnvironment | { fault: string } {
  const { root, scratch, envelope } = place;
  if (!place.mayRun)
    return { fault: 'there is no sandbox to run its agent in. Install bubblewrap, or set "sandbox: off"' };
  const program = which.sync(name.includes('/') ? fullPath(root, name) : name, { nothrow: true });
  if (!program)
    return { fault: `its agent, ${name}, was not found. Install it, or give its path as the seat’s command` };
  const own = join(scratch, 'agent');
  const [folder, home] = [join(own, 'tmp'), login ? fullPath(root, login) : join(own, 'config')];
  if (login && !existsSync(home))
    return { fault: `its home, ${login}, does not exist. Log the agent in to that folder` };
  for (const path of [folder, home]) mkdirSync(path, { recursive: true });

  const orders = login && place.sandbox ? STANDING_ORDERS[kind].map((file) => join(home, file)) : [];
  for (const path of orders.filter((order) => !existsSync(order))) {
    if (path.endsWith('/')) mkdirSync(path, { recursive: true });
    else appendFileSync(path, path.endsWith('.json') ? '{}\n' : '', { mode: 0o600 });
  }

  const outward = login ? Object.entries(process.env).filter(([variable]) => TO_GET_OUT.test(variable)) : [];
  const certificates = outward.flatMap(([variable, path]) => (/CERT/i.test(variable) && path ? path : []));
  const { LANG, LC_ALL, TZ } = process.env;
  return {
    program,
    home,
    folder,
    envelope: {
      read: [
        ...envelope.read,
        ...installationOf(program, root),
        ...certificates,
        ...orders.map((path) => resolve(path)),
      ],
      write: [...envelope.write, own, home],
      hide: envelope.hide,
      network: true,
    },
    env: {
      ...toolchainVariables(),
      LANG,
      LC_ALL,
      TZ,
      ...Object.fromEntries(outward),
      ...place.env,
      HOME: own,
      TMPDIR: folder,
    },
  };
}

/** The program, with what was installed beside it unless that is a folder of the author's own things. */
function installationOf(program: string, root: string): string[] {
  const real = realpathSync(program);
  const beside = /^.*?\/node_modules(?=\/)/.exec(real)?.[0] ?? dirname(real);
  return [program, ...([root, homedir(), tmpdir()].some((kept) => liesWithin(beside, kept)) ? [] : [beside])];
}
