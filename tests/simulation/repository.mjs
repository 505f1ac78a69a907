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
  /** For each ruling that ordered a merge, the commits that Steward said it would move main `from` and `to`. */
  builtFor = new Map();
  /** Steward's moves of main forward. One may hold several merges. */
  #landings = [];
  /** The trees that main has had, here or on the remote. */
  #mainTrees = [];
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
    this.#mainTrees.push(this.treeAt(to, folder));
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
      return this.#whyUnjudged(this.treeAt(to, folder), 'publish', this.treeAt(this.remoteTip('main'), this.remote));
    }
    if (isAncestor(from, to)) {
      count('main moved forward');
      this.#landings.push({ from, to });
      return this.#whyUnjudged(this.treeAt(to), 'merge', this.treeAt(from));
    }
    count('main moved back');
    const isAsked = [...this.project.truth.undoRequests].some(({ ruling }) => {
      const built = this.builtFor.get(ruling);
      return built?.to === from && built.from === to;
    });
    if (!isAsked) return 'which drops commits, and is not the undo that the author asked for';
    const landing = this.#landings.findLast((each) => isAncestor(each.from, to) && isAncestor(from, each.to));
    if (!landing || !isAncestor(to, from)) return 'which drops commits that the merge did not bring';
    // The commits within a batch were not each checked when it landed.
    return landing.from === to ? null : this.#whyNotGreen(this.treeAt(to), this.treeAt(landing.from), 'merge');
  }

  #whyUnjudged(tree, how, before) {
    const approved = this.#versionsOf(this.project.truth.approvalsTo(how));
    const unasked = tree.filter((version) => !this.#accepted.has(version) && !approved.includes(version));
    if (unasked.length > 0) return `with ${unasked}, which the author did not ask to ${how}`;
    return this.#whyNotGreen(tree, before, how);
  }

  /** Force makes up for missing evidence about that very tree. It never overrides evidence against it. */
  #whyNotGreen(tree, before, how) {
    const { checkRuns, truth } = this.project;
    if (!checkRuns.wasStartedOn(tree)) return 'whose files were never checked together';
    const isOnBase = (run, { base }) =>
      !isSame(run.tree, tree) && (base ? [this.treeAt(base)] : this.#mainTrees).some((each) => isSame(run.tree, each));
    if (checkRuns.wasGreen((run) => isSame(run.tree, tree), isOnBase)) return null;
    const forced = this.#versionsOf(truth.approvalsTo(how).filter(({ isForced }) => isForced));
    const isForced = tree.some((version) => !before.includes(version) && forced.includes(version));
    return isForced && checkRuns.wasInDoubt(tree, isOnBase) ? null : 'whose check was never green';
  }

  #versionsOf(approvals) {
    return this.project.checkRuns.versionsSeenFor(approvals.map(({ commission }) => commission));
  }
}
