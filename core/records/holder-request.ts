import { z } from 'zod';
import type { ErrorCode } from '../errors.js';
import { DETECTOR_NAMES } from './finding.js';

/** What a command wants of the orchestrator. Each can safely be asked again if the holder dies. */
export const HolderRequest = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('night'), until: z.number().nullable() }),
    z.object({ kind: z.literal('tick') }),
    z.object({ kind: z.literal('merge') }),
    /** From an `up` that waits behind a passing command: keep the schedules until you go. It gets no reply, and has nothing to do with the stand-in. */
    z.object({ kind: z.literal('stand in') }),
    z.object({ kind: z.literal('lease handoff'), to: z.string().nullable(), reason: z.string().nullable() }),
    z.object({ kind: z.literal('job run'), slot: z.string() }),
    z.object({ kind: z.literal('submit'), commission: z.string() }),
    z.object({ kind: z.literal('publish') }),
    z.object({ kind: z.literal('report build'), at: z.number() }),
    z.object({ kind: z.literal('report issue'), report: z.string() }),
    z.object({ kind: z.literal('sweep'), only: z.enum(DETECTOR_NAMES).nullable() }),
  ]),
);
export type HolderRequest = z.infer<typeof HolderRequest>;

const ReplyError = z.object({ code: z.string(), message: z.string() });

/** The outer shape of a reply. The type of `result` depends on the request, so this schema does not check it. */
export const ReplyEnvelope = z.union([z.object({ result: z.unknown() }), z.object({ error: ReplyError })]);
export type ReplyEnvelope = z.infer<typeof ReplyEnvelope>;

export type HolderReply<Result> = { result: Result } | { error: z.infer<typeof ReplyError> & { code: ErrorCode } };
