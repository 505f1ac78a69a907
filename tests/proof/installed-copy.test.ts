import { afterEach, expect, test, vi } from 'vitest';
import { folder, repository } from '../support/files.js';
import { checkOnce } from '../support/lent.js';
import { needs } from '../support/programs.js';

needs('bwrap');
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['calc.py', 'src/calc.py', 'pass'],
  ['calc.py', 'src/renamed.py', 'unavailable'],
  ['calc/__init__.py', 'src/calc/__init__.py', 'pass'],
  ['calc/__init__.py', 'src/calc/renamed.py', 'unavailable'],
])('with a copy of %s in the system’s Python, a checkout with only %s gives %s', async (module, kept, result) => {
  const root = repository({ 'pyproject.toml': '[project]\nname = "calc"\n', [`src/${module}`]: '' });
  installSystemWide('calc', module);
  const ran = await checkOnce(root, `mv src/${module} moved && mv moved ${kept}`);
  expect(ran.result).toBe(result);
});

/** Puts a Python on PATH that has `module` installed as the distribution `name`. */
function installSystemWide(name, module) {
  const site = 'lib/python3/dist-packages';
  const system = folder({
    'bin/tool': '',
    [`${site}/${module}`]: '',
    [`${site}/${name}-1.dist-info/RECORD`]: `${module},,`,
  });
  vi.stubEnv('PATH', `${process.env.PATH}:${system}/bin`);
}

const CALC = { 'pyproject.toml': '[project]\nname = "calc"\n', 'src/calc.py': '' };
const makeEnvironment = (sees) => `mkdir .venv; echo "include-system-site-packages = ${sees}" > .venv/pyvenv.cfg`;

test('a virtual environment does not hide a removed module’s copy from a script', async () => {
  installSystemWide('calc', 'calc.py');
  const ran = await checkOnce(repository(CALC), `${makeEnvironment(false)}; rm src/calc.py; : .venv/bin/pytest`);
  expect(ran.result).toBe('unavailable');
});

test.each([
  ['.venv/bin/python -I', false, 'pass'],
  ['uv run python -I', false, 'pass'],
  ['.venv/bin/python -I', true, 'unavailable'],
  ['python3 -I', false, 'unavailable'],
])('%s, beside an environment with include-system-site-packages = %s, gives %s', async (command, sees, result) => {
  installSystemWide('calc', 'calc.py');
  expect((await checkOnce(repository(CALC), `${makeEnvironment(sees)}; : ${command}`)).result).toBe(result);
});

test.each([
  ['another name', CALC],
  ['a name that setup.py computes', { 'setup.py': 'setup(name=NAME)', 'src/calc.py': '' }],
])('a copy under %s is the project’s own', async (_, files) => {
  installSystemWide('python_calc', 'calc.py');
  const root = repository(files);
  expect((await checkOnce(root, 'test "$PYTHONPATH" = "$PWD/src"')).result).toBe('pass');
  expect((await checkOnce(root, 'rm src/calc.py')).result).toBe('unavailable');
});

test('work may remove a vendored library that is also installed', async () => {
  installSystemWide('tiny', 'tiny.py');
  expect((await checkOnce(repository({ ...CALC, 'src/tiny.py': '' }), 'rm src/tiny.py')).result).toBe('pass');
});
