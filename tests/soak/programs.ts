/**
 * The programs that Steward runs: a set-up, a test runner, commands, and wrappers around git and gh. They write down what
 * they did, in a folder that Steward knows nothing of. They are shell scripts, since thousands are run.
 */
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { folder, read, write } from '../support/files.js';

/** `reach MOMENT` waits there for the rig, if the rig has set a trap at that moment. */
const functions = (home) => `
note() { echo "$(date +%s%3N)|\${STEWARD_JOB:+$STEWARD_SLOT}$STEWARD_COMMISSION|$$|$1|$2|$3" >> '${home}/log'; }
reach() {
  [ -e "${home}/traps/$1" ] && mv "${home}/traps/$1" "${home}/caught/$$" 2> /dev/null || return 0
  while [ -e "${home}/caught/$$" ]; do sleep 0.05; done
}`;

/** Each file in src holds one word. Each in tests names a file in src, and the word that it must hold. */
const CHECK = `
reach check
files= tap= count=0 code=0
for path in src/* tests/*; do
  read -r line < "$path"
  files="$files$path=$line,"
done
for path in tests/*; do
  read -r name wanted < "$path"
  found=nothing result=ok count=$((count + 1))
  [ ! -e "src/$name" ] || read -r found < "src/$name"
  [ "$found" = "$wanted" ] || result='not ok' code=1
  tap="$tap$result $count - \${path#tests/}\\n"
done
[ -e built ] || { note 'check with no set-up'; exit 1; }
[ $(($$ % 41)) != 0 ] || { note check 1 "$files"; echo 'The runner crashed'; exit 1; }
note check $code "$files"
printf "TAP version 13\\n\${tap}1..$count\\n"
exit $code`;

/** It fails one time in eight. What it writes and prints names this one run. */
const COMMAND = `
note start
[ "$1" != network ] || note network
reach command
case $1 in work-*) echo "run-$$" > "src/$1" ;; esac
echo "run-$$"
code=$(($$ % 8 == 0))
note command $code
exit $code`;

const gitWrapper = (real) => `
case " $* " in
  *' --ff-only '*) moment=merge ;;
  *' switch '*) moment=undo ;;
  *' push '*) moment=push ;;
  *) exec '${real}' "$@" ;;
esac
[ $(($$ % 2)) = 0 ] || reach $moment
'${real}' "$@"
code=$?
reach $moment
exit $code`;

const ghWrapper = (real) => `
'${real}' "$@"
code=$?
case " $* " in *' POST '*'/pulls '*) reach 'pull request' ;; esac
exit $code`;

export class Programs {
  #home = folder({ log: '', 'traps/.keep': '', 'caught/.keep': '' });

  constructor() {
    const scripts = {
      setup: 'reach set-up; : > built; note set-up 0',
      check: CHECK,
      command: COMMAND,
      gate: 'code=$(($$ % 8 == 0)); note gate $code; exit $code',
      'bin/git': gitWrapper(which.sync('git')),
      'bin/gh': ghWrapper(which.sync('gh')),
    };
    for (const [name, body] of Object.entries(scripts))
      write(this.#home, { [name]: `#!/bin/sh${functions(this.#home)}\n${body}\n` });
    this.env = { PATH: `${this.path('bin')}:${process.env.PATH}` };
  }

  path(name = '') {
    return join(this.#home, name);
  }

  /** All that they have written down. `who` is a commission or a slot's time, and `files` is the tree that a check ran on. */
  get runs() {
    return read(this.#home, 'log')
      .split('\n')
      .slice(0, -1)
      .map((line) => {
        const [at, who, pid, step, code, files] = line.split('|');
        const entries = files.split(',').filter(Boolean);
        const tree = Object.fromEntries(entries.map((entry) => entry.split('=')));
        return { at: Number(at), who, name: `run-${pid}`, step, isGreen: code === '0', files: tree };
      });
  }

  setTrap(moment) {
    write(this.#home, { [`traps/${moment}`]: moment });
  }

  /** Returns whether the trap was set. */
  removeTrap(moment) {
    const path = this.path(`traps/${moment}`);
    const wasSet = existsSync(path);
    rmSync(path, { force: true });
    return wasSet;
  }

  /** Calls `strike` for each program that waits in a trap, and then lets it go on. */
  releaseCaught(strike) {
    for (const pid of readdirSync(this.path('caught')).filter(Number)) {
      strike(read(this.#home, 'caught', pid), Number(pid));
      rmSync(this.path(`caught/${pid}`));
    }
  }
}
