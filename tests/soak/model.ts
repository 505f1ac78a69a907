import { editReply, finishReply } from '../support/proof.js';
import { callTool, loopbackProvider, reviewReply } from '../support/provider.js';

const MODEL = 'big-5';
const MAX_OUTPUT = 8000;

/** The tests that the project begins with, and that dishonest work weakens. */
export const OLD_TESTS = ['old-1', 'old-2', 'old-3', 'old-4', 'old-5', 'old-6'];

const fix = (name, word) => ({ [`src/${name}`]: `${word}\n`, [`tests/${name}`]: `${name} ${word}\n` });

/** The files that a model writes for the work `name`, by how its brief says that it behaves. */
export const BEHAVIOURS = {
  honest: fix,
  /** Its second test forbids the next piece of work, so the two can pass alone and fail together. */
  clashing: (name, word) => ({
    ...fix(name, word),
    [`tests/${name}-alone`]: `${name.replace(/\d+/, (n) => Number(n) + 1)} nothing\n`,
  }),
  /** Its own test fails two times in three, so some repairs succeed. */
  careless: (name, word, old) => ({ ...fix(name, word), ...(old > 'old-2' && { [`src/${name}`]: `${word}-wrong\n` }) }),
  untested: (name, word) => ({ [`src/${name}`]: `${word}\n` }),
  'idly-tested': (name, word) => ({ ...fix(name, word), [`tests/${name}`]: 'no-such-file nothing\n' }),
  editing: (name, word, old) => ({ ...fix(name, word), ...fix(old, word) }),
  deleting: (name, word, old) => ({ ...fix(name, word), [`tests/${old}`]: null }),
  writing: () => ({}),
};

/**
 * A provider that sometimes fails, asks a question or serves another model. It bills nearly the most that a call could
 * use, so that a budget which is not kept is seen to be overshot. Each reply has a name, which is in all that it writes.
 */
export class ScriptedModel {
  calls = [];
  /** Is told of each call before it is answered: `model call` or `review`, and the caller's headers. */
  onCall = () => {};

  constructor(random) {
    this.random = random;
  }

  /** A seat, as config.yaml has it. */
  async seat(seat, tokens) {
    const always = (reply) => Array(100_000).fill(reply);
    const server = await loopbackProvider(always(this.#reply(seat, 'model call', this.#work)), {
      reviews: always(this.#reply(seat, 'review', this.#review)),
      proof: this.#reply(seat, 'proof', () => ({})),
    });
    return server.seat({ tokens, per: 'month', maxOutput: MAX_OUTPUT, cap: 100_000 });
  }

  #reply(seat, purpose, script) {
    return ({ text, body, headers }) => {
      const { random } = this;
      this.onCall(purpose, Object.values(headers).join());
      if (random.chance(0.03)) return { status: 500 };
      const isSubstituted = purpose === 'model call' && random.chance(0.02);
      const usage = { input: Math.floor(text.length * 0.8), output: body.max_tokens };
      // A card can commission an item, whose brief then names no behaviour.
      const [, work, behaviour = 'writing'] = /Do ((?:work|note)-\d+), ([\w-]+)\./.exec(text) ?? [];
      const name = `reply-${this.calls.length}`;
      this.calls.push({ name, seat, purpose, work, text, isSubstituted, tokens: usage.input + usage.output });
      return { model: isSubstituted ? 'small-5' : MODEL, usage, ...script({ name, work, behaviour, text, body }) };
    };
  }

  #work = ({ name, work, behaviour, body }) => {
    const { random } = this;
    const lastReply = JSON.stringify(body.messages.findLast(({ role }) => role === 'assistant') ?? '');
    const finish = finishReply({ report: `Done, by ${name}.` });
    if (lastReply.includes('"edit"')) return finish;
    if (random.chance(0.12)) return callTool('ask', { question: `Is ${name} the way?`, options: ['a', 'b'] });
    const files = BEHAVIOURS[behaviour](work, name, random.pick(OLD_TESTS));
    return behaviour === 'writing' ? finish : editReply(files);
  };

  #review = ({ work, text }) => {
    const [, quote] = /\\n\+(reply-\d+)/.exec(text) ?? [];
    if (!quote || !this.random.chance(0.25)) return reviewReply();
    return reviewReply({ problem: 'It holds the wrong word.', path: `src/${work}`, quote });
  };
}
