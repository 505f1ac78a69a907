export const NIGHTS_A_SEED = 4;

/** A night with git costs many times what one without does, so few seeds have it. */
const REPOSITORY_EVERY = 20;
const SHARED_EVERY = 6;

/** What a seed simulates. It follows from the number, so that any long range of seeds has the same mix. */
export function layoutOf(seed) {
  const services = ['up --all-workspaces', 'separate ups'];
  return {
    hasRepository: seed % REPOSITORY_EVERY === 0,
    /** How its two workspaces are served. Null if it has one. */
    sharedBy: seed % SHARED_EVERY === 0 ? services[(seed / SHARED_EVERY) % 2] : null,
  };
}
