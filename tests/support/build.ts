import { execFileSync } from 'node:child_process';

/** The CLI and the voice run from dist, so build it before the tests. */
export function setup() {
  execFileSync('npm', ['run', '--silent', 'build'], { stdio: 'inherit' });
}
