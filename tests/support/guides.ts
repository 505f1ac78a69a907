/** Follows a guide as a reader would. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lexer } from 'marked';
import { expect, onTestFinished } from 'vitest';
import { cli, MAIN } from './cli.js';
import { folder, read } from './files.js';

export const GUIDES = fileURLToPath(new URL('../../docs/guides', import.meta.url));
const KEEPS_RUNNING = /^steward (serve|up)\b/;

/**
 * Runs each `sh` block, adds each block with `file=` to that file, and looks for the lines of each `text` block in what
 * the commands before it printed. `own` has what the reader would put in place of the guide's words. `before` has
 * what the reader does by hand, by the heading of its step.
 */
export async function followGuide(name, root, { own = {}, before = {}, variables = {} } = {}) {
  const bin = folder({
    steward: `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`,
    systemctl: '#!/bin/sh\n',
  });
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, ...variables };
  const fillIn = (text) => Object.entries(own).reduce((filled, [from, to]) => filled.replaceAll(from, to), text);
  let printed = '';
  for (const { type, lang, text } of lexer(read(GUIDES, `${name}.md`))) {
    if (type === 'heading') await before[text]?.();
    if (type !== 'code') continue;
    const file = / file=(.*)/.exec(lang)?.[1].replace('~', env.HOME);
    if (file) appendFileSync(resolve(root, file), `\n${fillIn(text)}\n`);
    else if (lang === 'sh') printed = await run(await withNewestId(fillIn(text), root, variables), root, env);
    else if (lang === 'text') for (const line of text.split('\n')) expect(printed).toMatch(patternFor(line));
    else throw new Error(`${name}.md has a block that cannot be followed: ${text}`);
  }
}

async function withNewestId(script, root, variables) {
  if (!/\bID\b/.test(script)) return script;
  const commissions = await cli(root, variables).json('commission', 'list');
  return script.replace(/\bID\b/g, Math.max(...commissions.map(({ id }) => Number(id.split('-')[1]))));
}

/** A server is stopped with Ctrl-C once it is healthy. It takes any free port, since tests run side by side. */
async function run(script, cwd, env) {
  const isServer = KEEPS_RUNNING.test(script);
  const child = spawn('/bin/sh', ['-ec', isServer ? `exec ${script} --port 0` : script], { cwd, env });
  onTestFinished(() => child.kill('SIGKILL'));
  const closed = once(child, 'close');
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (printed += text));
  if (isServer) {
    await expect.poll(() => printed).toMatch(/http:\S+\s/);
    const health = new URL('/healthz', /http:\S+/.exec(printed)[0]);
    await expect.poll(async () => (await fetch(health)).status).toBe(200);
    child.kill('SIGINT');
  }
  const [exit] = await closed;
  expect(exit, `${script}\n${printed}`).toBe(0);
  return printed;
}

/** In a guide, … stands for any text. */
function patternFor(line) {
  return new RegExp(line.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/ ?… ?/g, '.*'));
}
