/**
 * Loaded into every Node process of a check, through NODE_OPTIONS. If the process is a test runner, this adds the flags
 * that make it write a report, even when an npm script or a Makefile started it. This file runs inside the sandbox, and
 * can import nothing from Steward.
 */
import childProcess = require('node:child_process');
import crypto = require('node:crypto');
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import threads = require('node:worker_threads');

const reports = process.env.STEWARD_REPORTS;
const args = process.argv.slice(2);

/** The file extension tells Steward the format. */
function reportFile(extension: string): string {
  // A runner that the tests themselves start is part of those tests, and must not report too.
  delete process.env.STEWARD_REPORTS;
  return path.join(reports ?? '', `${process.hrtime.bigint()}-${crypto.randomUUID()}.${extension}`);
}

function addArguments(...flags: string[]): void {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  // Bail flags are removed: a runner that stopped at an already failing test would hide every later test.
  const isBail = (word = ''): boolean => /^(--bail(=.*)?|-b)$/.test(word);
  const isBailCount = (word: string, index: number): boolean => isBail(args[index - 1]) && /^\d+$/.test(word);
  const keptArgs = args.slice(0, end).filter((word, index) => !isBail(word) && !isBailCount(word, index));
  process.argv.splice(2, end, ...keptArgs, ...flags);
}

/** Code that exits while mocha loads it would leave no report and a status of 0. An empty report is written first to reveal that case. */
function reportFromMocha(): void {
  const report = reportFile('junit');
  if (!args.some((word) => /^(--version|-V|--help|-h|--list-\w+)$/.test(word))) fs.writeFileSync(report, '');
  addArguments('--no-bail', '--reporter=xunit', `--reporter-option=output=${report}`);
}

/** Node has already read its own flags, so it is restarted with the reporter flags added. */
function restartNodeTest(): never {
  const nodeFlags = [...(process.env.NODE_OPTIONS ?? '').split(' '), ...process.execArgv];
  const has = (flag: string): boolean => nodeFlags.some((word) => word.split('=')[0] === flag);
  const defaultReporter = Number.parseInt(process.versions.node, 10) < 23 ? 'tap' : 'spec';
  const flags = [
    ...(has('--test-reporter') ? [] : [`--test-reporter=${defaultReporter}`]),
    ...(has('--test-reporter-destination') ? [] : ['--test-reporter-destination=stdout']),
    `--test-reporter=${url.pathToFileURL(path.join(__dirname, 'node-test-reporter.cjs'))}`,
    `--test-reporter-destination=${reportFile('node-test')}`,
  ];
  const argv = [...process.execArgv, ...flags, ...process.argv.slice(1)];
  const env = { ...process.env, STEWARD_WATCH_EXIT: 'true' };
  const { status, signal } = childProcess.spawnSync(process.execPath, argv, { stdio: 'inherit', env });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}

/** Node passes any test file that exits with 0. The reporter must know if it was the code under test that made it exit. */
function watchExit(): void {
  delete process.env.STEWARD_WATCH_EXIT;
  const { exit } = process;
  const testFolder = path.dirname(process.argv[1] ?? '');
  process.exit = (code) => {
    const callerFrame = new Error().stack?.split('\n')[2]?.replace('file://', '') ?? '';
    const [, caller = ''] = /(\/[^():]+):\d+/.exec(callerFrame) ?? [];
    const isBesideTests = /(^|\/)(tests?|__tests__)$/.test(testFolder) && caller.startsWith(`${testFolder}/`);
    const isTestOrPackageCode = caller === process.argv[1] || isBesideTests || caller.includes('/node_modules/');
    if (!isTestOrPackageCode) fs.writeSync(2, 'steward: the code under test called process.exit\n');
    return exit(code);
  };
}

if (process.env.STEWARD_WATCH_EXIT && process.env.NODE_TEST_CONTEXT && threads.isMainThread) watchExit();

if (reports && threads.isMainThread) {
  const program = /(?:^|\/)node_modules\/(?:.*\/)?_?(vitest|jest|mocha)(?:\.[cm]?js)?$/.exec(
    process.argv[1] ?? '',
  )?.[1];
  const writesOwnReport = args.some((word) => /^--output-?file|^--reporter-options?\b|^-O$/i.test(word));
  if (process.execArgv.includes('--test')) restartNodeTest();
  else if (program && writesOwnReport) delete process.env.STEWARD_REPORTS;
  else if (program === 'jest') addArguments('--bail=0', '--json', `--outputFile=${reportFile('jest')}`);
  else if (program === 'mocha') reportFromMocha();
  else if (program === 'vitest') {
    const defaultReporter = args.some((word) => word.startsWith('--reporter')) ? [] : ['--reporter=default'];
    addArguments(...defaultReporter, '--bail=0', '--reporter=json', `--outputFile.json=${reportFile('jest')}`);
  }
}
