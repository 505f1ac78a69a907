import { isAncestor } from '../../core/git/git.js';
import { type Breakage, type CheckHealth, isSearching, type Mark } from '../../core/records/health.js';
import { breakageId } from './compare.js';
import { isShallow } from './history.js';
import { judge } from './judge.js';
import type { RunAt } from './run-check.js';
import { nextStep } from './search.js';

/** Searches for the cause of each of a check's failures, the newest first. Yields the check after every step. */
export async function* bisect(
  root: string,
  health: CheckHealth,
  runAt: RunAt,
  hasTime: () => boolean,
): AsyncGenerator<CheckHealth> {
  let breakages = await Promise.all(
    health.breakages.map((breakage) => reopenIfOutdated(root, breakage, health.commit)),
  );
  for (;;) {
    const index = breakages.findIndex(isSearching);
    const breakage = breakages[index];
    if (!breakage) return;
    const { cause, next } = await nextStep(root, { ...breakage, marks: allMarks(breakage) });
    const updated = { ...breakage, cause };
    breakages = breakages.toSpliced(index, 1, ...splitOffUnexplained(updated, health.check.name));
    yield { ...health, breakages };
    if (next === null) continue;
    if (!hasTime()) return;
    const mark = { commit: next, ...judge(await runAt(next), breakage) };
    breakages = breakages.with(index, { ...updated, marks: [...breakage.marks, mark] });
  }
}

/** The two runs that found the failure count as marks too. */
function allMarks({ bad, tests, marks }: Breakage): Mark[] {
  const found: Mark = { commit: bad, result: 'bad', failing: tests };
  return [found, found, ...marks];
}

/** A search starts again if history was rewritten under it, or if a shallow clone has gained the rest of its history. */
async function reopenIfOutdated(root: string, breakage: Breakage, base: string): Promise<Breakage> {
  const { cause, bad } = breakage;
  if (cause.kind === 'outside') return breakage;
  if (!(await isAncestor(root, cause.kind === 'commit' ? cause.commit.hash : bad, base)))
    return { ...breakage, bad: base, marks: [], cause: { kind: 'unknown' } };
  const isDeeper = cause.kind === 'older' && cause.isShallow && !(await isShallow(root));
  return isDeeper ? { ...breakage, cause: { kind: 'unknown' } } : breakage;
}

/** Two commits may each have broken some of the tests. Those that still passed at the cause get their own search. */
function splitOffUnexplained(breakage: Breakage, check: string): Breakage[] {
  const { cause, tests, marks, bad } = breakage;
  if (isSearching(breakage) || cause.kind === 'flaky' || cause.kind === 'unknown') return [breakage];
  const { hash } = cause.kind === 'range' ? cause.newest : cause.commit;
  const failedThere = new Set(allMarks(breakage).flatMap(({ commit, failing }) => (commit === hash ? failing : [])));
  const explained = tests.filter((title) => failedThere.has(title));
  const rest = tests.filter((title) => !failedThere.has(title));
  if (rest.length === 0 || explained.length === 0) return [breakage];

  const marksOfRest = marks.flatMap((mark): Mark[] => {
    const failing = mark.failing.filter((title) => !failedThere.has(title));
    return mark.result === 'bad' && failing.length === 0 ? [] : [{ ...mark, failing }];
  });
  return [
    { ...breakage, id: breakageId(check, bad, rest), tests: rest, marks: marksOfRest, cause: { kind: 'unknown' } },
    { ...breakage, tests: explained },
  ];
}
