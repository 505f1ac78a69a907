import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { shellLine } from '../../../core/text/text.js';
import type { FileVersions } from '../checkout-factory.js';
import { addedRequirements, ecosystemOf } from '../checks/dependencies.js';
import { manifestFormat, parseManifest } from '../checks/manifests.js';
import { WHEELS_FOLDER } from '../sandboxed-checkout.js';
import { entryAt, virtualEnvironmentsIn } from './files.js';

/** A name with versions and conditions. An address, a path or an option does not match. */
const PLAIN_REQUIREMENT =
  /^[A-Za-z0-9][\w.-]*(?<!\.(whl|zip|gz|tar))(\[[\w, -]*\])?( *[<>=!~(][\w .,*+<>=!~()]*)?( *;[\w .'"<>=!()-]*)?$/;

/** pip builds the project itself in a new environment each time, which needs these even if nothing is new. */
const USUAL_BUILD_TOOLS = ['setuptools', 'wheel'];

const BuildSystem = z.object({ 'build-system': z.object({ requires: z.array(z.string()) }) });

/** The commands that fetch what a Python set-up will need while it has no network. Only wheels: they need no build. */
export function pythonFetchCommands(cwd: string, changed: readonly FileVersions[]): string[] {
  const files = changed.filter(({ path }) => ecosystemOf(path) === 'python');
  if (existsSync(join(cwd, 'uv.lock')))
    return files.length > 0 ? ['uv sync --inexact --all-extras --no-install-workspace --no-build'] : [];
  const [environment] = virtualEnvironmentsIn(cwd);
  const wanted = [...new Set([...files.flatMap(addedRequirements), ...buildRequirementsIn(cwd)])];
  const plain = wanted.filter((requirement) => PLAIN_REQUIREMENT.test(requirement));
  if (plain.length === 0) return [];
  const python = shellLine([environment ? join(environment, 'bin', 'python') : 'python3']);
  const destination = `"$XDG_CACHE_HOME/${WHEELS_FOLDER}"`;
  return [`${python} -I -m pip download --quiet --only-binary :all: --dest ${destination} ${shellLine(plain)}`];
}

function buildRequirementsIn(cwd: string): string[] {
  const format = manifestFormat('pyproject.toml');
  const text = entryAt(cwd, 'pyproject.toml')?.isFile() ? readFileSync(join(cwd, 'pyproject.toml'), 'utf8') : null;
  const declared = format && BuildSystem.safeParse(parseManifest(format, text)).data?.['build-system'].requires;
  if (!declared) return text !== null || existsSync(join(cwd, 'setup.py')) ? USUAL_BUILD_TOOLS : [];
  // These backends ask for one more package while they build.
  const asksFor = (backend: string, name: string): string[] =>
    declared.some((requirement) => requirement.startsWith(backend)) ? [name] : [];
  return [...declared, ...asksFor('setuptools', 'wheel'), ...asksFor('hatchling', 'editables')];
}
