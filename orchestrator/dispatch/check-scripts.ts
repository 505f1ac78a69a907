import { escapePath } from 'tinyglobby';
import { z } from 'zod';
import { askGit } from '../../core/git/git.js';
import type { Check } from '../../core/records/commission.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import type { Base } from './base.js';

const CALLS = /\b(npm|pnpm|yarn|bun|make)\s+(?:(?:run|run-script|-\S+)\s+)*([\w:.-]+)/g;
const Manifest = z.object({ scripts: z.record(z.string(), z.string()) });

/** As globs: the scripts that checks reach through the base's package.json or Makefile, as `npm test` reaches `sh t.sh`. */
export async function scriptsBehind(root: string, base: Base, checks: readonly Check[]): Promise<string[]> {
  const commands = new Set(checks.map(({ run }) => run));
  const scripts: string[] = [];
  for (const command of commands) {
    for (const [, runner, name = ''] of base.kind === 'git' ? command.matchAll(CALLS) : []) {
      const file = runner === 'make' ? 'Makefile' : 'package.json';
      const text =
        (base.kind === 'git' && (await askGit(root, ['cat-file', 'blob', `${base.commit}:${base.prefix}${file}`]))) ||
        '';
      for (const behind of runner === 'make' ? recipeOf(text, name) : scriptsOf(text, name)) {
        commands.add(behind);
        scripts.push(...scriptsRunBy(behind));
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
    // Then the check fails by itself.
    return [];
  }
}

/** A target's own lines, and a call for each target that it depends on. */
function recipeOf(makefile: string, target: string): string[] {
  const [, , needs = '', lines = ''] =
    [...makefile.matchAll(/^([\w.-]+) *:(?!=)(.*)((?:\r?\n\t.*)*)/gm)].find(([, name]) => name === target) ?? [];
  return [...(needs.match(/[\w.-]+/g) ?? []).map((need) => `make ${need}`), lines.replace(/^\t[@+-]*/gm, '')];
}
