/** Preloaded into the rig's own processes. It moves their calendar by the milliseconds in the file SOAK_CLOCK. */
const { readFileSync } = require('node:fs');

const realNow = Date.now;
const file = process.env.SOAK_CLOCK;

Date.now = () => realNow() + Number(readFileSync(file, 'utf8'));
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
});
