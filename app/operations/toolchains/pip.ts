import { shellLine } from '../../../core/text/text.js';
import { PLAIN_REQUIREMENT } from '../../../jobs/worker/setup/python.js';
import type { ProjectFiles } from './project.js';
import type { Toolchain } from './proposal.js';
import {
  groupForTests,
  type PythonTests,
  pyproject,
  pythonTestsIn,
  sourcesFirst,
  withLentEnvironment,
} from './python.js';
import { pipInputs } from './setup-inputs.js';
import { type ToxEnvironment, toxEnvironmentOf } from './tox.js';

const PIP = '.venv/bin/python -m pip install';
const NAME = /^\w[\w.-]*$/;

export function detectPip(project: ProjectFiles): Toolchain | null {
  const tests = pythonTestsIn(project);
  if (!tests) return null;
  const setup = setupFor(project, tests);
  const tox = toxEnvironmentOf(project);
  // A dependency group may name a folder.
  const mayBuild = projectItself(project, tox).length > 0 || 'dependency-groups' in pyproject(project);
  const setupInputs = mayBuild ? undefined : pipInputs(project, requirementFiles(project, tox));
  const installed = setup
    ? [{ test: `. .venv/bin/activate && python ${tests.args}`, setup, setupInputs, link: [], environment: '.venv' }]
    : [];
  const bySystem = { test: `${sourcesFirst(project)}python3 ${tests.args}`, setup: null, link: [] };
  return { name: 'pip', proposals: [...withLentEnvironment(project, tests), ...installed, bySystem] };
}

/** Null if there is nothing to install. */
function setupFor(project: ProjectFiles, { usesPytest }: PythonTests): string | null {
  const tox = toxEnvironmentOf(project);
  const groups = namesIn([groupForTests(pyproject(project, 'dependency-groups')), ...tox.dependency_groups]);
  const packages = tox.deps.filter((line) => PLAIN_REQUIREMENT.test(line));
  const args = [
    ...projectItself(project, tox),
    ...requirementFiles(project, tox).flatMap((file) => ['-r', file]),
    ...groups.flatMap((group) => ['--group', group]),
    ...new Set([...packages, ...(usesPytest ? ['pytest'] : [])]),
  ];
  if (args.length === 0) return null;
  const pipWithGroups = groups.length > 0 ? [`${PIP} 'pip>=25.1'`] : [];
  return ['python3 -m venv .venv', ...pipWithGroups, `${PIP} ${shellLine(args)}`].join(' && ');
}

/** Editable, so that the tests import the checkout's files and no copy of them. */
function projectItself(project: ProjectFiles, tox: ToxEnvironment): string[] {
  const { has, read } = project;
  const top = pyproject(project);
  if (!has('setup.py') && !('project' in top) && !('build-system' in top)) return [];
  const inSetupPy = /extras_require[\s\S]*?["'](tests?|testing)["']\s*:/.exec(read('setup.py'))?.[1];
  const inSetupCfg = /^\[options\.extras_require\][\s\S]*?^(tests?|testing) *=/m.exec(read('setup.cfg'))?.[1];
  const declared = groupForTests(pyproject(project, 'project', 'optional-dependencies'));
  const extras = namesIn([declared ?? inSetupCfg ?? inSetupPy, ...tox.extras]);
  return ['-e', extras.length > 0 ? `.[${extras.join(',')}]` : '.'];
}

/** The project's requirements, and those of its tests or else of its development. */
function requirementFiles({ has, find }: ProjectFiles, { deps }: ToxEnvironment): string[] {
  const named = (kinds: string): string[] =>
    find(`requirements{-,_,.,/}{${kinds}}.txt`, `{${kinds}}{-,_,/}requirements.txt`);
  const fromTox = deps.flatMap((line) => /^-r *(?:\{tox_?(?:inidir|root)\}\/)?([\w./-]+)$/.exec(line)?.[1] ?? []);
  const lists = [fromTox, named('test,tests,testing'), named('dev,development')];
  const forTests = lists.find((files) => files.length > 0) ?? [];
  return [...new Set(['requirements.txt', ...forTests])].filter(has);
}

function namesIn(names: readonly (string | undefined)[]): string[] {
  return [...new Set(names.flatMap((name) => (name && NAME.test(name) ? name : [])))];
}
