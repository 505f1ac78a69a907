const NOT_FOUND = () => Response.json({ message: 'Not found' }, { status: 404 });

/** The part of Gitea's API that Steward uses, for one repository, and the other people who act there. */
export class Forge {
  #pulls = [];
  /** By commit. */
  #statuses = {};

  constructor(world, project) {
    Object.assign(this, { world, project, repository: project.repository });
    this.about = { full_name: `author/${project.name}`, permissions: { push: true } };
  }

  respond(method, url, body) {
    const [, section, id, part] = url.pathname.split('/').slice(5);
    const pull = this.#pulls[id - 1];
    if (method === 'POST') return this.#open(JSON.parse(body));
    if (method === 'PATCH') Object.assign(pull, JSON.parse(body));
    if (!section) return Response.json(this.about);
    if (section === 'collaborators') return Response.json({ permission: 'write' });
    if (section === 'commits') return Response.json(this.#statuses[id] ?? []);
    if (section === 'issues') return Response.json(pull.comments);
    if (section !== 'pulls') return NOT_FOUND();
    if (id) return Response.json(part === 'reviews' ? [] : this.#describe(pull));
    const listed = this.#pulls.filter(({ state }) => state === url.searchParams.get('state'));
    return Response.json(listed.map((each) => this.#describe(each)));
  }

  #open({ title, body, head: branch }) {
    if (this.#pulls.some((pull) => pull.branch === branch && pull.state === 'open'))
      return Response.json({ message: 'pull request already exists for these targets' }, { status: 409 });
    this.project.truth.commandStarted(`the pull request of commission ${/\d+/.exec(branch)}`);
    this.world.count('pull request opened');
    this.#pulls.push({ number: this.#pulls.length + 1, title, body, branch, state: 'open', comments: [] });
    return Response.json(this.#describe(this.#pulls.at(-1)), { status: 201 });
  }

  #describe({ branch, comments: _, closedAt, ...pull }) {
    return {
      ...pull,
      html_url: `http://forge.invalid/${this.about.full_name}/pulls/${pull.number}`,
      mergeable: true,
      base: { ref: 'main', sha: this.repository.remoteTip('main') },
      head: { ref: branch, label: branch, sha: closedAt ?? this.repository.remoteTip(branch), repo: this.about },
    };
  }

  /** Someone comments on an open pull request, fails a check of it, merges it or closes it. */
  act() {
    const { random } = this.world;
    const pull = random.pick(this.#pulls.filter(({ state }) => state === 'open'));
    if (!pull) return;
    const tip = this.repository.remoteTip(pull.branch);
    const now = new Date().toISOString();
    const action = random.pick(['comment', 'comment', 'fail', 'merge', 'merge', 'close']);
    if (action === 'comment') {
      const user = { id: 2, login: 'colleague' };
      pull.comments.push({ id: pull.comments.length + 1, user, body: 'Please do it otherwise.', created_at: now });
    } else if (action === 'fail') this.#statuses[tip] = [{ id: 1, context: 'ci', status: 'failure' }];
    else {
      const merged = action === 'merge' && this.repository.mergeOnRemote(pull.branch);
      Object.assign(pull, { state: 'closed', closedAt: tip }, merged && { merged_at: now, merge_commit_sha: merged });
    }
  }
}
