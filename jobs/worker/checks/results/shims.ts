import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { shellLine } from '../../../../core/text/text.js';

/** Shell code that removes these words from the arguments. */
function removeArguments(...words: string[]): string {
  return `for word; do shift; case $word in ${words.join(' | ')}) ;; *) set -- "$@" "$word" ;; esac; done`;
}

const PYTEST = 'set -- "$@" --maxfail=0';

const PYTHON = `case " $* " in
  *" -m pytest "*) ${PYTEST} ;;
  *" -m unittest "*) ${removeArguments('-f', '--failfast')}; set -- "$@" -v ;;
  *) if [ $# = 1 ] && [ -f "$1" ] && grep -q 'unittest\\.main()' "$1"; then set -- "$1" -v; fi ;;
esac`;

/** GOFLAGS would also reach `go vet`, which never fails when it prints JSON. A -C must be the first flag. */
const GO = `if [ "$1" = -C ] && [ "$3" = test ]; then cd "$2" || exit; shift 2; fi
if [ "$1" = test ]; then
  shift
  case $1 in -C) cd "$2" || exit; shift 2 ;; -C=*) cd "\${1#-C=}" || exit; shift ;; esac
  ${removeArguments('-failfast')}
  set -- test -json -count=1 "$@"
fi`;

/** Cargo names each test program on standard error, and that must stay in order with the tests. */
const CARGO = `if [ "$1" = test ]; then
  shift
  ${removeArguments('-q', '--quiet', '--no-fail-fast')}
  set -- test --no-fail-fast "$@"
  exec 2>&1
fi`;

/** For each program, shell code that adds the flags to name every test and to continue after a failure. */
const SHIMS = { pytest: PYTEST, python: PYTHON, python3: PYTHON, go: GO, cargo: CARGO };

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
