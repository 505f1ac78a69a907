import { posix } from 'node:path';
import * as toml from 'smol-toml';

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** A file that describes the project, and also holds settings of its checks. */
export interface ManifestFormat {
  parse(text: string): unknown;
  stringify(table: Table): string;
  /** How many levels of keys `isSetting` needs to see. */
  depth: 1 | 2;
  /** `key` is dotted, as in `tool.pytest`. */
  isSetting(key: string): boolean;
}

/** Every other key of package.json is treated as the settings of some tool. */
const PACKAGE_METADATA_KEYS =
  /^(name|version|description|keywords|homepage|bugs|license|author|contributors|maintainers|funding|repository|private|publishConfig|files|main|module|browser|exports|imports|bin|man|type|types|typings|typesVersions|sideEffects|engines|os|cpu|overrides|resolutions|\w*[dD]ependencies\w*)$/;

const PACKAGE_JSON: ManifestFormat = {
  parse: (text) => JSON.parse(text.replace(/^\ufeff/, '')),
  stringify: (table) => `${JSON.stringify(table, null, 2)}\n`,
  depth: 1,
  isSetting: (key) => !PACKAGE_METADATA_KEYS.test(key),
};

const FORMATS: Record<string, ManifestFormat> = {
  'package.json': PACKAGE_JSON,
  'pyproject.toml': {
    parse: toml.parse,
    stringify: toml.stringify,
    depth: 2,
    isSetting: (key) =>
      /^tool\.(?!(poetry|uv|setuptools|setuptools_scm|flit|maturin)$)|^project\.entry-points$/.test(key),
  },
  'Cargo.toml': {
    parse: toml.parse,
    stringify: toml.stringify,
    depth: 2,
    isSetting: (key) =>
      /^(test|bench|profile|lints)(\.|$)|^lib\.(test|doctest|harness)$|^package\.autotests$|^features\.default$|^workspace\.(members|default-members|exclude|lints)$/.test(
        key,
      ),
  },
};

export function manifestFormat(path: string): ManifestFormat | null {
  const name = posix.basename(path);
  return Object.hasOwn(FORMATS, name) ? (FORMATS[name] ?? null) : null;
}

/** Null if it is malformed. A file that does not exist is an empty table. */
export function parseManifest({ parse }: ManifestFormat, text: string | null): Table | null {
  try {
    const table = text === null ? {} : parse(text);
    return isTable(table) ? table : null;
  } catch {
    return null;
  }
}

/** Parses package.json or npm's lockfile. Malformed text, which npm cannot parse either, gives an empty table. */
export function parseJson(text: string | null): Table {
  return parseManifest(PACKAGE_JSON, text) ?? {};
}

/** Returns the manifest `project` with its check settings replaced by those in the manifest `settings`. */
export function withSettings(format: ManifestFormat, project: Table, settings: Table, section = ''): Table {
  const keys = new Set([...Object.keys(project), ...Object.keys(settings)]);
  const entries = [...keys].flatMap((key): [string, unknown][] => {
    const fromProject = project[key];
    const fromSettings = settings[key];
    const isSection =
      format.depth === 2 && section === '' && [fromProject, fromSettings].every((value) => isTable(value ?? {}));
    if (isSection) {
      const merged = withSettings(
        format,
        isTable(fromProject) ? fromProject : {},
        isTable(fromSettings) ? fromSettings : {},
        `${key}.`,
      );
      const isLeftEmpty =
        Object.keys(merged).length === 0 && (fromProject === undefined || Object.keys(fromProject ?? {}).length > 0);
      return isLeftEmpty ? [] : [[key, merged]];
    }
    const value = format.isSetting(section + key) ? fromSettings : fromProject;
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
