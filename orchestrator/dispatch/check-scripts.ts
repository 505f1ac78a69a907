import { escapePath } from 'tinyglobby';
import { z } from 'zod';
import { tryGit } from '../../core/git/git.js';
import type { Check } from '../../core/records/commission.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import type { Base } from './base.js';

const RUNNER_CALLS = /\b(npm|pnpm|yarn|bun|make)\s+(?:(?:run|run-script|-\S+)\s+)*([\w:.-]+)/g;
const Manifest = z.object({ scripts: z.record(z.string(), z.string()) });

/**
 * Globs for the scripts that checks run through the base's package.json or Makefile. For example, `npm test` may run
 * `sh t.sh`.
 */
export async function scriptsRunByChecks(root: string, base: Base, checks: readonly Check[]): Promise<string[]> {
  if (base.kind !== 'git') return [];
  const commands = new Set(checks.map(({ run }) => run));
  const scripts: string[] = [];
  for (const command of commands) {
    for (const [, runner, name = ''] of command.matchAll(RUNNER_CALLS)) {
      const file = runner === 'make' ? 'Makefile' : 'package.json';
      const text = (await tryGit(root, ['cat-file', 'blob', `${base.commit}:${base.prefix}${file}`])) || '';
      const innerCommands = runner === 'make' ? recipeOf(text, name) : scriptsOf(text, name);
      for (const inner of innerCommands) {
        commands.add(inner);
        scripts.push(...scriptsRunBy(inner));
      }
    }
  }
  return scripts.filter((script) => script !== '.').map(escapePath);
}

function scriptsOf(manifest: string, name: string): string[] {
  try {
    const scripts = new Map(Object.entries(Manifest.parse(JSON.parse(manifest)).scripts));
    return [`pre${name}`, name, `post${name}`].flatMap((key) => scripts.get(key) ?? []);
  } catch {
    // If package.json cannot be parsed, the check itself will fail.
    return [];
  }
}

/** A target's recipe, and a `make` call for each target that it depends on. */
function recipeOf(makefile: string, target: string): string[] {
  const targets = [...makefile.matchAll(/^([\w.-]+) *:(?!=)(.*)((?:\r?\n\t.*)*)/gm)];
  const [, , needs = '', lines = ''] = targets.find(([, name]) => name === target) ?? [];
  return [...(needs.match(/[\w.-]+/g) ?? []).map((need) => `make ${need}`), lines.replace(/^\t[@+-]*/gm, '')];
}
