import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

/** What nearly every command needs. The code that starts processes is not among it. */
const COMMON =
  /dist.(core(?!.(git.(?!environment|file-history)|sandbox|scratch|process.run))|store|constitution).|node_modules.(zod|yaml|luxon)./;

const fileOf = (specifier) => fileURLToPath(import.meta.resolve(specifier));
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

// Only `dependencies` are installed with Steward. They find files of their own at run time, or are loaded by a call
// that the bundler cannot follow. Every other library is bundled. msgpackr works without its addon.
const installed = [...Object.keys(manifestIn('.').dependencies), 'msgpackr-extract'];

const input = {
  platform: 'node',
  external: [new RegExp(`^(${installed.join('|')})(/|$)`)],
  // Through `require`, cron-parser would bring a second Luxon, and nothing of BullMQ could be left out.
  resolve: { alias: { luxon: fileOf('luxon'), bullmq: fileOf('bullmq/dist/esm/index.js') } },
  treeshake: { moduleSideEffects: [{ test: /node_modules.bullmq./, sideEffects: false }] },
};
const output = {
  // Node loads ASCII faster than other text.
  charset: 'ascii',
  // V8 keeps the whole text of each file in memory. The licences have a file of their own.
  comments: false,
  // Functions keep their names, so that the stack trace of a bug can be read.
  minify: { compress: false, mangle: { keepNames: true } },
};

// Node takes about a millisecond to load a file, and a command needs hundreds. So the CLI that tsc wrote is put together
// again as larger chunks, split wherever the source imports lazily.
const cli = build({
  ...input,
  // Narration runs in a process of its own, and shares most of its code with the CLI.
  input: { steward: 'dist/app/main.js', narrate: 'dist/audio/narration-process.js' },
  output: {
    ...output,
    dir: 'dist/bin',
    // Node loads CommonJS faster than modules.
    format: 'cjs',
    strict: true,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    codeSplitting: {
      groups: [
        { name: 'common', test: COMMON },
        // One character outside ASCII makes V8 keep a whole file at two bytes each, and the code that uses this table has some.
        { name: 'any-ascii', test: /node_modules.any-ascii./ },
      ],
    },
  },
});

// What Steward starts in a process or a thread of its own.
const programs = build({
  ...input,
  input: {
    flite: 'dist/audio/flite-process.js',
    piper: 'dist/audio/piper/process.js',
    'parse-source': 'dist/registry/sources/parse-thread.js',
  },
  output: { ...output, dir: 'dist/bin/programs', format: 'esm' },
});

const modules = (await Promise.all([cli, programs])).flatMap(({ output }) =>
  output.flatMap((chunk) => chunk.moduleIds),
);
const libraries = new Set(modules.flatMap((path) => libraryAt(path) ?? []));
writeFileSync('dist/bin/THIRD-PARTY-LICENSES.txt', [...new Set([...libraries].map(licenceOf))].sort().join('\n\n'));

/** The folder of the package that holds a file. A copy that a library ships inside its own build is part of that library. */
function libraryAt(path) {
  const [folder, parent] = /^(.*)node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [];
  return !folder || existsSync(join(folder, 'package.json')) ? folder : libraryAt(parent);
}

function licenceOf(folder) {
  const { name, version, license, author } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const fallback = `By ${author?.name ?? author ?? 'its contributors'}. Its package has no licence file.`;
  return `==== ${name} ${version} (${license}) ====\n\n${texts.join('\n\n') || fallback}\n`;
}
