export const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
export const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)];

/** How long the action takes, in milliseconds. */
export async function timeOf(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** The median time of each action. The actions take turns, so that other load on the machine affects them equally. */
export async function medians(runs, ...actions) {
  const times = actions.map(() => []);
  for (let run = 0; run < runs; run += 1) {
    for (const [n, action] of actions.entries()) times[n].push(await timeOf(action));
  }
  return times.map((all) => quantile(all, 0.5));
}
