import { build } from 'rolldown';

/** What nearly every command needs. */
const COMMON = /dist.(core|store|constitution|decisions).|node_modules.(zod|yaml|luxon|cron-parser)./;

// Node takes about a millisecond to load a file, and a command needs hundreds. So the CLI that tsc wrote is put together
// again as a few, split wherever the source imports lazily.
await build({
  input: 'dist/app/cli/main.js',
  platform: 'node',
  // These find files of their own at run time.
  external: [/^(better-sqlite3|@anthropic-ai\/sandbox-runtime|wasm-media-encoders|pino|open|msgpackr)(\/|$)/],
  output: {
    dir: 'dist/app/cli',
    chunkFileNames: 'chunks/[name]-[hash].js',
    minify: { compress: false, mangle: false },
    codeSplitting: { groups: [{ name: 'common', test: COMMON }] },
  },
});
