import { EmbeddedQueue } from '../../dist/jobs/queue/embedded.js';
import { RedisQueue } from '../../dist/jobs/queue/redis.js';
import { running, runningAs } from './machine.mjs';

/** So that each command and call can be put down to its attempt. */
const noted = (work) => (order) => runningAs({ order }, () => work(order));

const { take } = EmbeddedQueue.prototype;
EmbeddedQueue.prototype.take = function (lane, room, work) {
  take.call(this, lane, room, noted(work));
};
RedisQueue.open = async () => running().machine.redis.connect();

const copy = (message) => JSON.parse(JSON.stringify(message));

/** In Redis's place: a queue that does all that the contract allows. It loses, repeats, delays and reorders. */
export class UnreliableRedis {
  isDown = false;
  #ends = new Set();

  constructor({ machine, dice, faults }) {
    Object.assign(this, { machine, dice, faults });
  }

  connect() {
    const end = { as: running(), answer: null, takers: [] };
    const up = async () => {
      if (this.isDown) throw new Error('Connection is closed.');
    };
    this.#ends.add(end);
    end.as.process.onDeath.push(() => this.#ends.delete(end));
    return {
      post: up,
      send: (order) => up().then(() => this.#carry(() => this.#deliver(order))),
      serve: (answer) => Object.assign(end, { answer }),
      take: (lane, room, work) => end.takers.push({ lane, room, work: noted(work), as: end.as }),
      ask: (request, waitMs) => this.#ask(request, waitMs),
      close: async () => this.#ends.delete(end),
    };
  }

  #carry(arrive) {
    const { dice, faults } = this;
    if (this.isDown || faults.strikes('lost message', 0.05)) return;
    this.machine.outside(
      faults.strikes('late message', 0.02) ? dice.between(1000, 30_000) : dice.between(1, 9),
      arrive,
    );
    if (faults.strikes('repeated message', 0.1)) this.machine.outside(dice.between(1, 10_000), arrive);
  }

  /** All workers here share the workspace's disk, so any may take a commission. An order with no taker is sent again. */
  #deliver(order) {
    const takers = [...this.#ends].flatMap((end) => end.takers);
    const lane = order.for === 'job' ? 'local' : 'shared';
    const taker = this.dice.pick(takers.filter((one) => one.lane === lane && one.room > 0));
    if (!taker) return;
    const free = () => ++taker.room;
    taker.room -= 1;
    this.machine.after(1, () => taker.work(copy(order)).then(free, free), taker.as);
  }

  /** Any holder that serves may get a request, one that has lost the lease among them. */
  #ask(request, waitMs) {
    const asker = running();
    return new Promise((resolve) => {
      setTimeout(resolve, waitMs, null);
      const respond = async ({ answer }) => {
        const reply = await answer(copy(request));
        this.#carry(() => this.machine.after(1, () => resolve(copy(reply)), asker));
      };
      this.#carry(() => {
        const holder = this.dice.pick([...this.#ends].filter(({ answer }) => answer));
        if (holder) this.machine.after(1, () => respond(holder).catch(() => {}), holder.as);
      });
    });
  }
}
