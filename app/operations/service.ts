import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { html } from 'hono/html';
import { builtFile } from '../../core/built.js';
import { StewardError } from '../../core/errors.js';
import { writeWhole } from '../../core/paths.js';
import { runProcess } from '../../core/process/run.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine, sha256, shellLine } from '../../core/text/text.js';
import { MINUTE } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';

/** `steward up` for one workspace, as the system's service manager knows it. */
export interface Service {
  name: string;
  path: string;
  text: string;
  /** Commands for the manager: to start it once its file is there, and to stop it while it still is. */
  start: string[][];
  stop: string[][];
}

export function serviceFor({ root, state }: Workspace, platform: NodeJS.Platform = process.platform): Service {
  const name = `steward-${basename(root)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 40)}-${sha256(root).slice(0, 6)}`.replace(/-+/g, '-');
  const argv = [process.execPath, builtFile('bin/steward.cjs'), '-C', root, 'up', '--exit-on-update'];
  // A service starts with next to no PATH, and the author's checks need the one that they have now.
  const path = process.env.PATH ?? '';
  return platform === 'darwin'
    ? launchAgent(name, argv, path, join(state, 'service.log'))
    : systemdUnit(name, argv, path);
}

function systemdUnit(name: string, argv: string[], searchPath: string): Service {
  const quoted = (word: string): string => JSON.stringify(word.replaceAll('%', '%%'));
  const unit = `${name}.service`;
  const text = `[Unit]
Description=Steward (${name})
StartLimitIntervalSec=0

[Service]
ExecStart=${argv.map((word, index) => quoted(index === 0 ? word : word.split('$').join('$$'))).join(' ')}
Environment=${quoted(`PATH=${searchPath}`)}
Restart=always
RestartSec=10
# Only Steward is signalled. It ends its own workers, and records that it did.
KillMode=mixed
TimeoutStopSec=30

[Install]
WantedBy=default.target
`;
  const systemctl = (...words: string[]): string[] => ['systemctl', '--user', ...words];
  return {
    name,
    path: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', unit),
    text,
    start: [systemctl('daemon-reload'), systemctl('enable', unit), systemctl('restart', unit)],
    stop: [systemctl('disable', '--now', unit)],
  };
}

function launchAgent(name: string, argv: string[], searchPath: string, log: string): Service {
  const text = String(html`<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>${name}</string>
  <key>ProgramArguments</key><array>${argv.map((word) => html`<string>${word}</string>`)}</array>
  <key>EnvironmentVariables</key><dict><key>PATH</key><string>${searchPath}</string></dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>ExitTimeOut</key><integer>30</integer>
  <key>StandardErrorPath</key><string>${log}</string>
</dict>
</plist>
`);
  const path = join(homedir(), 'Library', 'LaunchAgents', `${name}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  return {
    name,
    path,
    text,
    start: [['launchctl', 'bootstrap', domain, path]],
    stop: [['launchctl', 'bootout', `${domain}/${name}`]],
  };
}

/** Returns what went wrong, if anything did. */
async function tellManager(commands: string[][]): Promise<string | null> {
  for (const argv of commands) {
    const { ending, stderr } = await runProcess({ argv, cwd: '/', env: process.env, timeoutMs: MINUTE });
    if (!succeeded(ending))
      return `"${shellLine(argv)}" ${sayEnding(ending)}${stderr ? `: ${clip(oneLine(stderr), 200)}` : ''}`;
  }
  return null;
}

export async function install({ path, text, start, stop }: Service): Promise<void> {
  if (existsSync(path)) await tellManager(stop);
  writeWhole(path, text);
  const fault = await tellManager(start);
  if (fault) throw new StewardError('unavailable', `${path} was written, but the service is not running. ${fault}`);
}

/** The file is removed even if the manager cannot be reached. Returns why it could not. */
export async function uninstall({ path, stop }: Service): Promise<string | null> {
  const fault = await tellManager(stop);
  rmSync(path);
  return fault;
}
