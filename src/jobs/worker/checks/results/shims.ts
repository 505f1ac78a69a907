import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { shellLine } from '../../../../core/text.js';

const PYTHON = `case " $* " in
  *" -m unittest "*) set -- "$@" -v ;;
  *) if [ $# = 1 ] && [ -f "$1" ] && grep -q 'unittest\\.main()' "$1"; then set -- "$1" -v; fi ;;
esac`;

/** GOFLAGS would also reach `go vet`, which never fails when it prints JSON. */
const GO = `if [ "$1" = test ]; then shift; set -- test -json -count=1 "$@"; fi`;

/** Cargo names each test program on standard error, and that must stay in order with the tests. */
const CARGO = `if [ "$1" = test ]; then
  shift
  for word; do shift; case $word in -q | --quiet | --no-fail-fast) ;; *) set -- "$@" "$word" ;; esac; done
  set -- test --no-fail-fast "$@"
  exec 2>&1
fi`;

/** For each program, the shell lines that add the flags with which it names every test. */
const SHIMS = { python: PYTHON, python3: PYTHON, go: GO, cargo: CARGO };

/** Fills a folder that goes first on PATH. Each shim takes the folder off PATH again, and runs the real program. */
export function writeShims(folder: string): void {
  mkdirSync(folder);
  for (const [program, addFlags] of Object.entries(SHIMS)) {
    if (!which.sync(program, { nothrow: true })) continue;
    const script = [
      '#!/bin/sh',
      `shims=${shellLine([`${folder}:`])}`,
      `case $PATH in *"$shims"*) PATH=\${PATH%%"$shims"*}\${PATH#*"$shims"} ;; esac`,
      addFlags,
      `exec ${program} "$@"`,
    ];
    writeFileSync(join(folder, program), `${script.join('\n')}\n`, { mode: 0o755 });
  }
}
