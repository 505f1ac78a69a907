import { isTable } from '../../../jobs/worker/checks/manifests.js';
import type { ProjectFiles } from './project.js';
import type { Proposal, Toolchain } from './proposal.js';
import { groupForTests, pyproject, pythonTestsIn, sourcesFirst, withLentEnvironment } from './python.js';
import { poetryInputs } from './setup-inputs.js';

export function detectPoetry(project: ProjectFiles): Toolchain | null {
  const settings = pyproject(project, 'tool', 'poetry');
  const isPoetry = project.has('poetry.lock') || Object.keys(settings).length > 0;
  const tests = isPoetry ? pythonTestsIn(project) : null;
  if (!tests) return null;
  const install = installCommand(project);
  const addPytest = tests.usesPytest && !dependsOnPytest(project) ? ' && .venv/bin/python -m pip install pytest' : '';
  // The set-up makes .venv. `poetry run` would ignore it if the project's poetry.toml says so.
  const proposal = (command: string, prefix: string): Proposal => ({
    test: `. .venv/bin/activate && ${prefix}python ${tests.args}`,
    setup: command + addPytest,
    setupInputs: poetryInputs(project, command === install && settings['package-mode'] !== false),
    link: [],
    environment: '.venv',
  });
  // Poetry 2 fails on a project with no package of its own name, as many applications are.
  const withoutProject =
    settings['package-mode'] === false ? [] : [proposal(`${install} --no-root`, sourcesFirst(project))];
  const proposals = [proposal(install, ''), ...withoutProject, ...withLentEnvironment(project, tests)];
  return { name: 'poetry', proposals };
}

function installCommand(project: ProjectFiles): string {
  const groups = pyproject(project, 'tool', 'poetry', 'group');
  // A group in the standard table is still marked optional in Poetry's own.
  const group = groupForTests(groups) ?? groupForTests(pyproject(project, 'dependency-groups'));
  const settings = group && groups[group];
  const extra = groupForTests({
    ...pyproject(project, 'tool', 'poetry', 'extras'),
    ...pyproject(project, 'project', 'optional-dependencies'),
  });
  const words = [
    'poetry install',
    isTable(settings) && settings.optional === true && `--with ${group}`,
    extra && `--extras ${extra}`,
  ];
  return words.filter(Boolean).join(' ');
}

/** A plugin such as pytest-cov counts, since it brings pytest. */
function dependsOnPytest(project: ProjectFiles): boolean {
  const poetry = pyproject(project, 'tool', 'poetry');
  const standard = pyproject(project, 'project');
  const lists = [
    poetry.dependencies,
    poetry['dev-dependencies'],
    poetry.group,
    standard.dependencies,
    standard['optional-dependencies'],
    pyproject(project, 'dependency-groups'),
  ];
  return /"pytest\b/i.test(JSON.stringify(lists));
}
