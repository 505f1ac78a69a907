import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { ACCOUNT_FIELDS, WORK_OUTCOMES } from '../../../core/records/account.js';
import { makesClaims } from '../../../core/records/claim-results.js';
import { StatedClaim } from '../../../core/records/claims.js';
import type { CommissionKind } from '../../../core/records/commission.js';
import type { ReceiptOf } from '../../../core/records/receipt.js';
import { clip } from '../../../core/text/text.js';
import { asTopic } from '../../../decisions/subject.js';
import type { AgentTask } from '../../../models/agents/launch.js';
import { structuredReplyOf } from '../../../models/agents/orchestrator-call.js';
import type { TranscriptSummary } from '../../../models/agents/summary.js';
import { strictSchemaOf } from '../../../models/prompt.js';
import { accountFrom } from '../account-fields.js';

const STATUSES = ['finished', 'question', 'unfinished'] as const;

const TEXT_FIELDS = {
  report: 'If the work is a document, an audit, research or a diagnosis, this is the work itself',
  commitMessage: ACCOUNT_FIELDS.commitMessage,
  notDone: ACCOUNT_FIELDS.notDone,
  notes: 'What is done, what you learnt and what is left. Empty if you have finished',
  question: 'The author has not seen this conversation, so make it stand alone. Empty if you have none',
  topic: 'What is to be decided, in a word or two',
  reopens: 'The id of a ruling that no longer fits, or empty',
  because: 'What has changed since that ruling, or empty',
};

const LIST_FIELDS = {
  followUps: ACCOUNT_FIELDS.followUps,
  evidence: ACCOUNT_FIELDS.evidence,
  options: 'Up to five short answers, the one that you recommend first',
};

const properties = {
  status: { type: 'string', enum: STATUSES },
  outcome: { type: 'string', enum: WORK_OUTCOMES, description: ACCOUNT_FIELDS.outcome },
  ...Object.fromEntries(
    Object.entries(TEXT_FIELDS).map(([name, description]) => [name, { type: 'string', description }]),
  ),
  ...Object.fromEntries(
    Object.entries(LIST_FIELDS).map(([name, description]) => [
      name,
      { type: 'array', items: { type: 'string' }, description },
    ]),
  ),
};

export function agentOutputFor(kind: CommissionKind): AgentTask['output'] {
  const claims = { type: 'array', items: strictSchemaOf(StatedClaim) };
  const all = { ...properties, ...(makesClaims(kind) && { claims }) };
  return {
    schema: { type: 'object', properties: all, required: Object.keys(all), additionalProperties: false },
    strict: true,
  };
}

/** A malformed claim is kept with empty fields, so that it is marked as unfounded and does not vanish. */
const claimField = z.string().catch('');
const LooseClaim = z.union([
  z.object({ claim: claimField, place: claimField, quote: claimField }),
  z.unknown().transform((claim) => ({ claim: typeof claim === 'string' ? claim : '', place: '', quote: '' })),
]);

export function claimsOfAgent(summary: TranscriptSummary): StatedClaim[] {
  return z.object({ claims: z.array(LooseClaim) }).safeParse(structuredReplyOf(summary)).data?.claims ?? [];
}

const clippedText = (maxLength: number): z.ZodType<string> =>
  z
    .string()
    .nullish()
    .transform((text) => clip(text?.trim() ?? '', maxLength));

const AgentOutput = z.object({
  status: z.enum(STATUSES),
  outcome: z.string().trim().toLowerCase().pipe(z.enum(WORK_OUTCOMES)).nullable().catch(null),
  report: clippedText(LIMITS.noteBytes),
  commitMessage: clippedText(LIMITS.noteBytes),
  notDone: clippedText(LIMITS.noteBytes),
  followUps: z.array(z.string()).catch([]),
  evidence: z.array(z.string()).catch([]),
  notes: clippedText(8000),
  question: clippedText(1000),
  topic: clippedText(100),
  reopens: clippedText(40),
  because: clippedText(1000),
  options: z.array(clippedText(100)).catch([]),
});

/** Neither agent CLI enforces the schema. Plain text is taken as the report, and JSON of another shape is ignored. */
export function parseAgentOutput(
  account: TranscriptSummary,
): Pick<ReceiptOf<'loop'>, 'ending' | 'text' | 'checkpoint' | 'account'> {
  const structured = structuredReplyOf(account);
  const output = AgentOutput.safeParse(structured).data;
  if (!output)
    return {
      ending: { kind: 'finished' },
      text: typeof structured === 'object' ? '' : clip(account.text, LIMITS.noteBytes),
      checkpoint: null,
    };

  const { status, report, notes, question, options, topic, reopens, because } = output;
  const checkpoint = notes || null;
  if (status === 'finished')
    return { ending: { kind: 'finished' }, text: report, checkpoint, account: accountFrom(output) };
  if (status === 'unfinished' || question === '')
    return { ending: { kind: 'limit', of: 'effort' }, text: report, checkpoint };
  const asked = {
    question,
    options: options.slice(0, 5),
    topic: asTopic(topic),
    reopens: reopens && because ? { ruling: reopens, because } : null,
  };
  return { ending: { kind: 'asked', ...asked }, text: '', checkpoint };
}
