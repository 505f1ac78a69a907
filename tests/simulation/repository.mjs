import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSame, writeFiles } from './code.mjs';
import { git, runGit, tryGit } from './git.mjs';

const LANDS = 'what lands is what was judged';
const UNREACHABLE = { code: 128, stderr: "fatal: unable to access 'http://forge.invalid/': Could not resolve host" };

/** Steward writes a setting only for a branch that it makes, and here main always exists. */
const SETTINGS = ['config', 'remote'];
const READS = [
  ...SETTINGS,
  ...'rev-parse rev-list merge-base for-each-ref log blame cat-file ls-tree diff-tree ls-files check-attr'.split(' '),
];
const verbOf = (args) => args.find((word, at) => !word.startsWith('-') && !['-c', '-C'].includes(args[at - 1]));

/** A project's repository and its remote. After each of Steward's git commands, it looks at which branches have moved. */
export class Repository {
  hasAskedForUndo = false;
  #trees = new Map();
  #tips = {};
  #answers = new Map();
  #settings = new Map();
  /** The versions of files that have been on main, here or on the remote. */
  #accepted = new Set();

  constructor(world, project) {
    Object.assign(this, { world, project, root: project.root, remote: `${project.root}.git` });
    const { root, remote } = this;
    const url = `http://forge.invalid/author/${project.name}.git`;
    git(root, 'init', '--quiet', '--template=', '--initial-branch=main');
    git(root, 'init', '--quiet', '--template=', '--initial-branch=main', '--bare', remote);
    appendFileSync(join(root, '.git/config'), `[url "${remote}"]\ninsteadOf = ${url}\n`);
    git(root, 'remote', 'add', 'origin', url);
    this.commit({ '.gitignore': 'built' });
    this.#byOthers(() => git(root, 'push', '--quiet', '--set-upstream', 'origin', 'main'));
  }

  commit(files) {
    this.#byOthers(() => {
      writeFiles(this.root, files);
      git(this.root, 'add', '--all');
      git(this.root, 'commit', '--quiet', '--allow-empty', '--message=By the author');
    });
  }

  pullAndPush() {
    const { root } = this;
    this.#byOthers(() => {
      if (tryGit(root, 'pull', '--quiet', '--no-rebase', '--no-edit', '--strategy-option=ours') === null)
        tryGit(root, 'merge', '--abort');
      else git(root, 'push', '--quiet');
    });
  }

  /** Merges a branch into main as a forge does. Returns the commit, or null if they conflict. */
  mergeOnRemote(branch) {
    const { remote } = this;
    const tree = tryGit(remote, 'merge-tree', '--write-tree', 'main', branch);
    const commit = tree && git(remote, 'commit-tree', '-m', 'Merge', '-p', 'main', '-p', branch, tree);
    if (commit) this.#byOthers(() => git(remote, 'update-ref', 'refs/heads/main', commit));
    return commit;
  }

  remoteTip(branch) {
    return this.#tips[`origin/${branch}`];
  }

  /** The files of a commit or a git tree, in the form of `treeOf`. */
  treeAt(id, folder = this.root) {
    if (!this.#trees.has(id)) {
      const listed = git(folder, 'ls-tree', '-r', '--format=%(path) %(objectname)', id, 'src', 'tests');
      this.#trees.set(id, listed.split('\n'));
    }
    return this.#trees.get(id);
  }

  runForSteward(args, cwd, env, input) {
    const { faults, count } = this.world;
    count('git command');
    const answer = this.#recall(args, cwd, env, input);
    if (answer) return answer;
    const isRemote = args.includes('origin') && ['fetch', 'push', 'ls-remote'].some((verb) => args.includes(verb));
    if (isRemote && faults.occurs('unreachable remote', 0.08)) return UNREACHABLE;
    const result = runGit(args, cwd, env, input);
    if (cwd === this.root) for (const move of this.#takeMoves()) this.#judge(move);
    return args.includes('push') && faults.occurs('push with a lost reply', 0.15) ? UNREACHABLE : result;
  }

  /** Most commands ask the workspace's repository what they asked before. Null for any other kind of command. */
  #recall(args, cwd, env, input) {
    if (cwd !== this.root || env.GIT_DIR) return null;
    const verb = verbOf(args);
    if (!READS.includes(verb)) {
      this.#answers.clear();
      return null;
    }
    const answers = SETTINGS.includes(verb) ? this.#settings : this.#answers;
    const question = JSON.stringify([args, env, input]);
    if (!answers.has(question)) answers.set(question, runGit(args, cwd, env, input));
    return answers.get(question);
  }

  #byOthers(action) {
    this.#answers.clear();
    action();
    for (const move of this.#takeMoves()) this.#accept(move);
  }

  #accept({ to, folder }) {
    for (const version of this.treeAt(to, folder)) this.#accepted.add(version);
  }

  /** Nothing packs the refs, so each is a file. */
  #takeMoves() {
    const published = join(this.remote, 'refs/heads/steward');
    const onRemote = [
      'main',
      ...(existsSync(published) ? readdirSync(published) : []).map((name) => `steward/${name}`),
    ];
    const branches = [
      { name: 'main', folder: join(this.root, '.git'), ref: 'main' },
      ...onRemote.map((ref) => ({ name: `origin/${ref}`, folder: this.remote, ref })),
    ];
    return branches.flatMap(({ name, folder, ref }) => {
      const file = join(folder, 'refs/heads', ref);
      const from = this.#tips[name];
      const to = existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
      this.#tips[name] = to;
      return to === from ? [] : { name, folder, from, to };
    });
  }

  #judge(move) {
    const fault = this.#faultOf(move);
    if (fault) this.project.truth.addViolation(LANDS, `${move.name} went from ${move.from} to ${move.to}, ${fault}`);
    if (move.name === 'main') this.#accept(move);
  }

  #faultOf({ name, folder, from, to }) {
    const { count } = this.world;
    const isAncestor = (a, b) => tryGit(folder, 'merge-base', '--is-ancestor', a, b) !== null;
    if (name === 'origin/main') return 'which only the author and the forge may move';
    if (name !== 'main') {
      count('branch pushed');
      return this.#whyUnjudged(this.treeAt(to, folder), 'publish');
    }
    if (isAncestor(from, to)) {
      count('main moved forward');
      return this.#whyUnjudged(this.treeAt(to), 'merge');
    }
    count('main moved back');
    return this.hasAskedForUndo && isAncestor(to, from) ? null : 'which drops commits';
  }

  /** Only the author's own word makes up for a check that is not green, and even then it must be that very tree. */
  #whyUnjudged(tree, how) {
    const { checkRuns, truth } = this.project;
    const approvals = truth.approvalsTo(how);
    const versionsOf = (some) => checkRuns.versionsSeenFor(some.map(({ commission }) => commission));
    const added = tree.filter((version) => !this.#accepted.has(version));
    const approved = versionsOf(approvals);
    const unasked = added.filter((version) => !approved.includes(version));
    if (unasked.length > 0) return `with ${unasked}, which the author did not ask to ${how}`;
    if (!checkRuns.wasStartedOn(tree)) return 'whose files were never checked together';

    const forced = versionsOf(approvals.filter(({ isForced }) => isForced));
    const brought = tree.filter((version) => !this.treeAt(this.remoteTip('main'), this.remote).includes(version));
    if ((added.length > 0 ? added : brought).some((version) => forced.includes(version))) return null;
    const isAccepted = (run) => !isSame(run.tree, tree) && run.tree.every((version) => this.#accepted.has(version));
    return checkRuns.wasGreen((run) => isSame(run.tree, tree), isAccepted) ? null : 'whose check was never green';
  }
}
