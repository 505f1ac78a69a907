import { basename, extname } from 'node:path';
import { z } from 'zod';
import { duration, keyword, list, NAME, NAME_HELP, text, tokenCount } from '../../core/config/fields.js';
import type { Config } from '../../core/config/schema.js';
import { canProveModel, whyUnbounded } from '../../core/config/seats.js';
import { parseYaml } from '../../core/config/yaml.js';
import { StewardError } from '../../core/errors.js';
import { LIMITS, sayBytes } from '../../core/limits.js';
import { COMMISSION_KINDS, DEFAULT_CAP, isReadOnly, PROOFS } from '../../core/records/commission.js';
import { EFFECTS } from '../../core/records/effect.js';
import type { Arm, Task, TrialPlan } from '../../core/records/trial.js';
import { MEASURES } from '../../core/records/trial.js';
import { readText } from '../../core/text/text.js';
import { formatNumber, listOf } from '../../core/text/words.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import { seatsFor, whyNoSeat } from '../budget/admission.js';
import { DEFAULT_TIMEOUT, resolveChecks } from '../dispatch/add-commission.js';
import type { Base } from '../dispatch/base.js';

const MOST_CELLS = 500;
/** The brief is quoted into the command, and Linux refuses a command of over 128 KB. */
const COMMAND_BRIEF_BYTES = 24 * 1024;

/** JavaScript moves numeric keys to the front of an object, and the order of arms and tasks matters. */
const name = z.string().regex(NAME, NAME_HELP).regex(/\D/, 'must hold a letter');
const trialName = name.refine((given) => !/^trial-\d+$/i.test(given), 'would be taken for an id');
const shortText = text.max(4000);

const TaskEntry = z.strictObject({
  brief: text,
  kind: keyword(COMMISSION_KINDS).optional(),
  checks: list(text).default([]),
  proof: keyword(PROOFS).optional(),
  requires: list(text).default([]),
  effects: list(keyword(EFFECTS)).default([]),
  key: list(text).default([]),
});

const ArmEntry = z
  .strictObject({ model: text.optional(), seat: text.optional(), prompt: text.optional(), run: text.optional() })
  .refine(
    ({ run, model, seat, prompt }) => !run || !(model ?? seat ?? prompt),
    'has run, so it takes no model, seat or prompt',
  );

const TrialFile = z
  .strictObject({
    name: trialName.optional(),
    prediction: shortText,
    falsifier: shortText,
    expect: z.strictObject({
      arm: text,
      is: keyword(['higher', 'lower']),
      than: text,
      measure: keyword(MEASURES).default('passed'),
      label: text.max(200).optional(),
      chance: z.number().min(0.0001).max(0.5).default(0.05),
    }),
    tasks: z.record(name, TaskEntry),
    arms: z.record(name, ArmEntry),
    repeats: z.int().min(1).max(MOST_CELLS).default(1),
    cap: tokenCount.pipe(z.int().min(1)).default(DEFAULT_CAP),
    timeout: duration.pipe(z.number().min(SECOND).max(DAY, 'must be at most a day')).default(DEFAULT_TIMEOUT),
  })
  .superRefine(({ expect, tasks, arms, repeats }, context) => {
    const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
    const armNames = Object.keys(arms);
    const taskNames = Object.keys(tasks);
    if (taskNames.length === 0) refuse('must hold a task', 'tasks');
    if (armNames.length < 2) return refuse('must hold two arms or more', 'arms');
    for (const key of ['arm', 'than'] as const)
      if (!armNames.includes(expect[key])) refuse(`must be ${listOf(armNames, 'disjunction')}`, 'expect', key);
    if (expect.arm === expect.than) refuse('must be another arm', 'expect', 'than');
    if ((expect.measure === 'figure') !== (expect.label !== undefined))
      refuse('goes with the measure figure: it is the words that come before the number', 'expect', 'label');
    for (const [task, { key }] of Object.entries(tasks))
      if (expect.measure === 'found' && key.length === 0)
        refuse('is missing: the measure found counts its phrases', 'tasks', task, 'key');
    const cells = armNames.length * taskNames.length * repeats;
    if (cells > MOST_CELLS) refuse(`come to ${formatNumber(cells)} cells, over the limit of ${MOST_CELLS}`, 'tasks');
  });

/**
 * Reads a trial's file, and fills in the rest from the configuration. `displayPath` is the path as the author typed it.
 */
export function readTrialFile(
  path: string,
  displayPath: string,
  config: Config,
  base: Base,
): { name: string; plan: TrialPlan } {
  const file = parseYaml(
    readText(path, displayPath, LIMITS.configBytes, 'bad-file'),
    displayPath,
    TrialFile,
    'bad-file',
  );
  const refuse = (field: string, why: string): never => {
    throw new StewardError('bad-file', `${displayPath}: ${field}: ${why}.`);
  };
  const { prediction, falsifier, expect, repeats, cap, timeout: timeoutMs } = file;

  const tasks = Object.entries(file.tasks).map(([task, given]): [string, Task] => {
    const kind = given.kind ?? (base.kind === 'git' && given.checks.length > 0 ? 'change' : 'document');
    if (kind === 'change' && base.kind !== 'git')
      refuse(`the task ${task}`, 'a change needs git, and the workspace has none');
    if (kind === 'change' && given.checks.length === 0)
      refuse(`the task ${task}`, 'a change needs a check, or no cell of it could be verified');
    return [task, { ...given, kind, checks: resolveChecks(given.checks, config.checks) }];
  });

  const arms = Object.entries(file.arms).map(
    ([arm, { run, seat: wantedSeat, model: wantedModel, prompt = null }]): [string, Arm] => {
      if (run) {
        const [taskWithBadBrief] =
          tasks.find(([, { brief }]) => brief.includes('\0') || Buffer.byteLength(brief) > COMMAND_BRIEF_BYTES) ?? [];
        if (taskWithBadBrief)
          refuse(
            `the task ${taskWithBadBrief}`,
            `for a command, a brief must be text of at most ${sayBytes(COMMAND_BRIEF_BYTES)}`,
          );
        const [task] = tasks.find(([, { kind }]) => isReadOnly(kind)) ?? [];
        return task
          ? refuse(`the arm ${arm}`, `a command cannot do the task ${task}, which is judged on what a model read`)
          : [arm, { run }];
      }
      const terms = { seat: wantedSeat ?? null, model: wantedModel ?? null, cap };
      const seatFault = whyNoSeat(config, terms);
      if (seatFault) refuse(`the arm ${arm}`, seatFault);
      const seats = ((wantedSeat ?? wantedModel) ? seatsFor(config, terms) : null) ?? Object.entries(config.seats);
      const [seat, { model }] =
        seats.find(
          ([, candidate]) =>
            candidate.provenance === 'proven' &&
            canProveModel(candidate) &&
            !whyUnbounded(config, candidate, wantedModel ?? candidate.model),
        ) ?? refuse(`the arm ${arm}`, 'its seat cannot prove which model answers, so every cell would be void');
      return [arm, { seat, model: wantedModel ?? model, prompt }];
    },
  );

  const chosenName =
    file.name ??
    trialName.safeParse(basename(path, extname(path))).data ??
    refuse('name', `it is missing, and the file’s own name will not do: a name ${NAME_HELP}, and not look like an id`);
  const plan = {
    prediction,
    falsifier,
    expect: { ...expect, label: expect.label ?? null },
    tasks,
    arms,
    repeats,
    cap,
    timeoutMs,
  };
  return { name: chosenName.toLowerCase(), plan };
}
