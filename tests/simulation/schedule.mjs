import { MINUTE, SECOND } from '../../dist/core/time/duration.js';
import { AUTHOR } from './author.mjs';
import { MACHINE_FAULTS } from './faults.mjs';
import { startProcess } from './processes.mjs';

/** The night window is minutes long, and the machine sleeps through each day. */
export const EVENING = 20 * SECOND;
export const NIGHT = 3 * MINUTE;
export const MORNING = 80 * SECOND;

/** Schedules what people do, and the machine's faults, for one night. */
export function scheduleNight(world) {
  const { machine, random, faults, projects } = world;
  const times = (min, max, action, { from = 1, to = EVENING + NIGHT + MORNING } = {}) => {
    for (let n = random.between(min, max); n > 0; n -= 1) machine.outside(random.between(from, to), action);
  };
  const author =
    (action, some = projects) =>
    () => {
      const project = random.pick(some);
      startProcess(world, 'author', project, async () => {
        await AUTHOR[action](project.newSession(), project, world);
        project.isChanged = true;
      });
    };

  times(2, 5, author('commission'), { to: EVENING + MINUTE });
  times(0, 8, author('answer'));
  if (random.chance(0.3)) times(1, 1, author('cancel'), { to: 2 * MINUTE });
  if (random.chance(0.4)) times(1, 1, author('undo'));
  if (random.chance(0.4)) times(1, 1, author('revise'));
  for (const project of projects.filter(({ repository }) => repository)) {
    const { repository, forge } = project;
    const late = { from: EVENING + MINUTE, to: EVENING + NIGHT };
    times(1, 2, author('commission', [project]), { to: EVENING });
    times(0, 1, author('mergeAll', [project]), late);
    times(0, 1, author('mergeAndUndo', [project]), { from: late.to });
    times(0, 2, author('publish', [project]), late);
    times(0, 1, author('undo', [project]), { from: late.to });
    times(1, 3, () => forge.act());
    times(0, 1, () => repository.pullAndPush());
    // One commit in ten turns the base red.
    const file = `own-${machine.uptime}`;
    times(0, 1, () =>
      repository.commit(
        random.chance(0.1) ? { [`tests/${file}`]: 'has nothing yet' } : { [`src/${file}`]: 'by the author' },
      ),
    );
  }
  for (const [name, { chance, appliesTo = () => true, inject }] of Object.entries(MACHINE_FAULTS)) {
    for (const to of appliesTo(world) ? [MINUTE, NIGHT + MORNING] : [])
      times(1, 1, () => faults.occurs(name, chance) && inject(world), { to });
  }
}
