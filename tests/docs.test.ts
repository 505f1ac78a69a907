import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { buildProgram } from '../app/cli/program.js';
import { configJsonSchema, jsonSchemaOf } from '../core/config/json-schema.js';
import { parseConfig } from '../core/config/load.js';
import { SharedConfigSchema } from '../core/workspaces/shared-config.js';
import { read } from './support/files.js';
import { reference } from './support/reference.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT, absolute: true });
const MARK = '<!-- The rest is written from the schema by: npm test -- docs --update -->';

test.each([
  ['docs/configuration.md', configJsonSchema()],
  ['docs/shared-configuration.md', jsonSchemaOf('config.yaml', SharedConfigSchema)],
])('%s matches the schema', async (name, schema) => {
  const page = join(ROOT, name);
  const input = `${read(page).split(MARK)[0]}${MARK}\n\n${reference(schema)}\n`;
  const format = ['format', '--stdin-file-path', page];
  await expect(String(execFileSync('node_modules/.bin/biome', format, { cwd: ROOT, input }))).toMatchFileSnapshot(page);
});

test('every example of steward.yaml is valid for Steward and for the JSON Schema', () => {
  const keys = Object.keys(configJsonSchema().properties);
  const examples = PAGES.flatMap((page) =>
    [...read(page).matchAll(/```yaml(?: file=steward.yaml)?\n(.*?)```/gs)].map(([, text]) => text),
  );
  const configExamples = examples.filter((text) => keys.includes(Object.keys(parse(text))[0]));
  const shorthandExample =
    'voice: off\ncheckout: { link: node_modules, setup: null }\nwatch:\n  ceilings: [{ path: a, bytes: 17k }]';
  // zod would read the patterns for names without their Unicode flag.
  const loose = JSON.stringify(configJsonSchema(), (key, value) => (key === 'propertyNames' ? undefined : value));
  const editor = z.fromJSONSchema(JSON.parse(loose));
  expect(configExamples.length).toBeGreaterThan(8);
  for (const text of [...configExamples, shorthandExample]) {
    expect(() => parseConfig(text), text).not.toThrow();
    expect(editor.safeParse(parse(text)).error, text).toBeUndefined();
  }
  expect(editor.safeParse({ night: { form: '21:00' } }).success).toBe(false);
});

test('every link between pages leads to a file, and to a heading in it', () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const headings = (page) => [...read(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) => slug(heading));
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || headings(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the commands page names every command', () => {
  const rows = read(ROOT, 'docs/commands.md').match(/^\| `[^|]+/gm);
  const isNamed = (...words) => rows.some((row) => words.every((word) => new RegExp(`[\` ]${word}[\` ]`).test(row)));
  const all = buildProgram({}).commands.flatMap((noun) =>
    noun.commands.length > 0 ? noun.commands.map((verb) => [noun.name(), verb.name()]) : [[noun.name()]],
  );
  expect(all.filter((words) => !isNamed(...words))).toEqual([]);
});
