/**
 * Loaded into every Node process of a check, through NODE_OPTIONS. If the process is a test runner, this adds the flags
 * that make it write a report, however deep in npm scripts or Makefiles it was started. It runs inside the sandbox, and
 * can import nothing of Steward's.
 */
import childProcess = require('node:child_process');
import crypto = require('node:crypto');
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import threads = require('node:worker_threads');

const reports = process.env.STEWARD_REPORTS;
const args = process.argv.slice(2);

/** The ending tells Steward the format. */
function reportFile(ending: string): string {
  // A runner that the tests themselves start is part of those tests, and must not report too.
  delete process.env.STEWARD_REPORTS;
  return path.join(reports ?? '', `${process.hrtime.bigint()}-${crypto.randomUUID()}.${ending}`);
}

function addArguments(...flags: string[]): void {
  const end = process.argv.indexOf('--', 2);
  process.argv.splice(end < 0 ? process.argv.length : end, 0, ...flags);
}

/** Code that exits while mocha loads it would leave no report and a status of 0. An empty report shows that. */
function reportFromMocha(): void {
  const report = reportFile('junit');
  if (!args.some((word) => /^(--version|-V|--help|-h|--list-\w+)$/.test(word))) fs.writeFileSync(report, '');
  addArguments('--reporter=xunit', `--reporter-option=output=${report}`);
}

/** Node has read its own flags by now, so it is started again with more. */
function restartNodeTest(): never {
  const given = [...(process.env.NODE_OPTIONS ?? '').split(' '), ...process.execArgv];
  const has = (flag: string): boolean => given.some((word) => word.split('=')[0] === flag);
  const usualReporter = Number.parseInt(process.versions.node, 10) < 23 ? 'tap' : 'spec';
  const flags = [
    ...(has('--test-reporter') ? [] : [`--test-reporter=${usualReporter}`]),
    ...(has('--test-reporter-destination') ? [] : ['--test-reporter-destination=stdout']),
    `--test-reporter=${url.pathToFileURL(path.join(__dirname, 'node-test-reporter.cjs'))}`,
    `--test-reporter-destination=${reportFile('node-test')}`,
  ];
  const argv = [...process.execArgv, ...flags, ...process.argv.slice(1)];
  const { status, signal } = childProcess.spawnSync(process.execPath, argv, { stdio: 'inherit' });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}

if (reports && threads.isMainThread) {
  const program = /(?:^|\/)node_modules\/(?:.*\/)?_?(vitest|jest|mocha)(?:\.[cm]?js)?$/.exec(
    process.argv[1] ?? '',
  )?.[1];
  const writesOwnReport = args.some((word) => /^--output-?file|^--reporter-options?\b|^-O$/i.test(word));
  if (process.execArgv.includes('--test')) restartNodeTest();
  else if (program && writesOwnReport) delete process.env.STEWARD_REPORTS;
  else if (program === 'jest') addArguments('--json', `--outputFile=${reportFile('jest')}`);
  else if (program === 'mocha') reportFromMocha();
  else if (program === 'vitest') {
    const usualReporter = args.some((word) => word.startsWith('--reporter')) ? [] : ['--reporter=default'];
    addArguments(...usualReporter, '--reporter=json', `--outputFile.json=${reportFile('jest')}`);
  }
}
