import { execFileSync } from 'node:child_process';

/** The CLI and the voice run from dist, so it must be as new as the source. */
export function setup() {
  execFileSync('npm', ['run', '--silent', 'build'], { stdio: 'inherit' });
}
