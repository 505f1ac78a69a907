import type { ProjectFiles } from './project.js';
import type { Toolchain } from './proposal.js';
import { groupForTests, pyproject, pythonTestsIn, withLentEnvironment } from './python.js';
import { uvInputs } from './setup-inputs.js';

export function detectUv(project: ProjectFiles): Toolchain | null {
  const tests = project.has('uv.lock') ? pythonTestsIn(project) : null;
  if (!tests) return null;
  const group = groupForTests(pyproject(project, 'dependency-groups'));
  const extra = groupForTests(pyproject(project, 'project', 'optional-dependencies'));
  // Not --locked, which fails if the author's mirror is not the lockfile's registry.
  const sync = [
    'uv sync',
    'members' in pyproject(project, 'tool', 'uv', 'workspace') && '--all-packages',
    group && group !== 'dev' && `--group ${group}`,
    extra && `--extra ${extra}`,
    tests.usesPytest && !group && !extra && '&& uv pip install pytest',
  ];
  const installed = {
    test: `uv run --no-sync python ${tests.args}`,
    setup: sync.filter(Boolean).join(' '),
    setupInputs: uvInputs(project),
    link: [],
    environment: '.venv',
  };
  return { name: 'uv', proposals: [installed, ...withLentEnvironment(project, tests)] };
}
