import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chooseChange, readFiles, runTests, sourceOf, treeOf, writeFiles } from './code.mjs';
import { running } from './machine.mjs';

/** Simulates child programs. The workspace's commands take a random time, and git is real. Nothing else is installed. */
export function programs(world) {
  const { random, faults } = world;
  return ([program, ...args], cwd, env) => {
    const { project = world.projects[0], order } = running();
    if (program === 'git' && project.repository)
      return { ms: random.between(1, 9), finish: (input) => project.repository.runForSteward(args, cwd, env, input) };
    if (program !== '/bin/sh') return { ms: random.between(1, 40), finish: () => ({ code: 127 }) };
    const start = commandIn(args[1]);
    return {
      ms: faults.occurs('slow command', 0.03) ? random.between(30_000, 200_000) : random.between(10, 2500),
      finish: start({ ...world, project, order, cwd, env }),
    };
  };
}

/** Steward wraps the set-up in a script of its own, and writes the command for a revert. */
function commandIn(script) {
  if (script.includes('./set-up')) return COMMANDS.setup;
  if (script.startsWith('git revert')) return COMMANDS.work;
  if (script in COMMANDS) return COMMANDS[script];
  throw new Error(`The simulator does not know the command: ${script}`);
}

/** Each starts a command, and returns the function that ends it. */
const COMMANDS = {
  gate: (command) => exitAtRandom(command, 'gate'),

  work(command) {
    const { project, order, cwd, env, random, wrongClock } = command;
    const clockOf = project.slotClocks.get(order.attempt.split('.')[0]) ?? wrongClock.forNewSlot();
    const slot =
      env.STEWARD_JOB &&
      `${env.STEWARD_JOB} ${env.STEWARD_SLOT}${clockOf(Date.parse(env.STEWARD_SLOT), project.truth)}`;
    project.truth.commandStarted(order.attempt, slot);
    if (order.for === 'commission') {
      const { files } = chooseChange(random, order);
      writeFiles(cwd, files);
      project.truth.of(order.attempt).wrote = files;
    }
    return exitAtRandom(command, 'command');
  },

  reach(command) {
    command.project.truth.grants.use(command.order);
    return COMMANDS.work(command);
  },

  /** It builds from the source, so its result holds for no other source. */
  setup({ project, order, cwd, faults, count }) {
    const tree = treeOf(readFiles(cwd));
    const run = project.checkRuns.started(tree, order);
    return () => {
      if (faults.occurs('failed set-up', 0.02)) return { code: 1, stderr: 'The registry is down.' };
      writeFiles(cwd, { built: sourceOf(tree).join() });
      run.isBuilt = true;
      count('set-up');
      return { code: 0 };
    };
  },

  check({ project, order, cwd, faults }) {
    const files = readFiles(cwd);
    const tree = treeOf(files);
    const run = project.checkRuns.started(tree, order, order?.attempt ?? running().process.pid);
    const built = existsSync(join(cwd, 'built')) && readFileSync(join(cwd, 'built'), 'utf8').trim();
    if (project.hasSetup && built !== sourceOf(tree).join())
      project.truth.addViolation('no pass without evidence', `a check of ${tree} was given the build of ${built}`);
    return () => {
      if (faults.occurs('check that cannot run', 0.03)) return { code: 127 };
      run.results = runTests(files);
      if (faults.occurs('flaky check', 0.05)) run.results['tests/core'] = 'fail';
      return { code: Object.values(run.results).includes('fail') ? 1 : 0, stdout: asTap(run.results) };
    };
  },
};

function exitAtRandom({ project, order, random, faults }, step) {
  const code = faults.occurs('failed command', 0.15) ? random.pick([1, 1, 127]) : 0;
  return () => {
    project.truth.exited(order.attempt, step, code);
    return { code, stdout: 'All is well.' };
  };
}

function asTap(results) {
  const lines = Object.entries(results).map(
    ([name, result], n) =>
      `${result === 'fail' ? 'not ok' : 'ok'} ${n + 1} - ${name}${result === 'skip' ? ' # SKIP' : ''}`,
  );
  return ['TAP version 13', ...lines, `1..${lines.length}`, ''].join('\n');
}
