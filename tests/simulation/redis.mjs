import { EmbeddedQueue } from '../../dist/jobs/queue/embedded.js';
import { RedisQueue } from '../../dist/jobs/queue/redis.js';
import { running, runningAs } from './machine.mjs';

/** Records the order, so that each command and model call can be traced to its attempt. */
const withOrderContext = (work) => (order) => runningAs({ order }, () => work(order));

const { take } = EmbeddedQueue.prototype;
EmbeddedQueue.prototype.take = function (lane, room, work) {
  take.call(this, lane, room, withOrderContext(work));
};
RedisQueue.open = async () => running().machine.redis.connect();

const copy = (message) => JSON.parse(JSON.stringify(message));

/** Replaces Redis with the worst queue that the contract allows. It loses, repeats, delays and reorders messages. */
export class UnreliableRedis {
  isDown = false;
  #connections = new Set();

  constructor({ machine, random, faults }) {
    Object.assign(this, { machine, random, faults });
  }

  connect() {
    const connection = { as: running(), answer: null, takers: [] };
    const { project } = connection.as;
    const assertUp = async () => {
      if (this.isDown) throw new Error('Connection is closed.');
    };
    this.#connections.add(connection);
    connection.as.process.onDeath.push(() => this.#connections.delete(connection));
    return {
      announce: assertUp,
      send: (order) => assertUp().then(() => this.#transmit(() => this.#deliver(project, order))),
      serve: (answer) => Object.assign(connection, { answer }),
      take: (lane, room, work) =>
        connection.takers.push({ lane, room, work: withOrderContext(work), as: connection.as }),
      ask: (request, waitMs) => this.#ask(project, request, waitMs),
      close: async () => this.#connections.delete(connection),
    };
  }

  #connectionsOf(project) {
    return [...this.#connections].filter(({ as }) => as.project === project);
  }

  #transmit(arrive) {
    const { random, faults } = this;
    if (this.isDown || faults.occurs('lost message', 0.05)) return;
    this.machine.outside(
      faults.occurs('late message', 0.02) ? random.between(1000, 30_000) : random.between(1, 9),
      arrive,
    );
    if (faults.occurs('repeated message', 0.1)) this.machine.outside(random.between(1, 10_000), arrive);
  }

  /** All workers here share the workspace's disk, so any may take a commission. An order with no taker is sent again. */
  #deliver(project, order) {
    const takers = this.#connectionsOf(project).flatMap((connection) => connection.takers);
    const lane = order.for === 'job' ? 'local' : 'shared';
    const taker = this.random.pick(takers.filter((one) => one.lane === lane && one.room > 0));
    if (!taker) return;
    const free = () => ++taker.room;
    taker.room -= 1;
    this.machine.after(1, () => taker.work(copy(order)).then(free, free), taker.as);
  }

  /** A request may go to any holder that is serving, even a holder that has lost the lease. */
  #ask(project, request, waitMs) {
    const asker = running();
    return new Promise((resolve) => {
      const timeout = this.machine.after(waitMs, () => resolve(null));
      const respond = async ({ answer }) => {
        const reply = await answer(copy(request));
        const receive = () => {
          clearTimeout(timeout);
          resolve(copy(reply));
        };
        this.#transmit(() => this.machine.after(1, receive, asker));
      };
      this.#transmit(() => {
        const holder = this.random.pick(this.#connectionsOf(project).filter(({ answer }) => answer));
        if (holder) this.machine.after(1, () => respond(holder).catch(() => {}), holder.as);
      });
    });
  }
}
