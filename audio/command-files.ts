import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import which from 'which';

/** Inside a shell line only models are looked for. Any other file there may be a log, which changes at every run. */
const MODEL_FILE = /[^\s'"=;]+\.(?:onnx|flitevox|htsvoice|pth?|ckpt|bin|gguf|safetensors)\b/g;

/**
 * A line for each file that a voice's command names, which changes when the file does: its program, its model, the
 * files in a model's folder, and settings beside a model, such as `voice.onnx.json`.
 */
export function commandFileVersions(run: readonly string[], cwd: string): string[] {
  const [program = '', ...words] = run;
  const named = words.flatMap((word) => [word, word.slice(word.indexOf('=') + 1), ...(word.match(MODEL_FILE) ?? [])]);
  const paths = [program, ...named].map((name) => resolve(cwd, name)).filter((path) => path !== resolve(cwd));
  const files = [which.sync(program, { nothrow: true }) ?? [], ...paths.map(filesAt)].flat();
  return [...new Set(files)].sort().flatMap(versionOf);
}

/** Piper takes a model's name without its extension too. */
function filesAt(path: string): string[] {
  const beside = namesIn(dirname(path)).filter((name) => name.startsWith(`${basename(path)}.`));
  return [path, ...beside.map((name) => join(dirname(path), name)), ...namesIn(path).map((name) => join(path, name))];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A copy can keep a file's size and modification time, but not its change time. A model is too large to hash. */
function versionOf(path: string): string[] {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? [`${path} ${stats.ino} ${stats.size} ${stats.ctimeNs}`] : [];
  } catch {
    return [];
  }
}
