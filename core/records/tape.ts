import { z } from 'zod';

/** A seat's tapes, named as they are in steward.yaml. */
export const TapeSettings = z.object({
  /** The tape that each exchange is added to. */
  write: z.string().nullable(),
  /** The tape that answers in place of the provider. With `write`, it answers requests that differ too. */
  read: z.string().nullable(),
  /** The context window that the seat's server was found to give. */
  window: z.number().optional(),
});
export type TapeSettings = z.infer<typeof TapeSettings>;

export function isReplaying(endpoint: { tapes?: TapeSettings | undefined } | undefined): boolean {
  return Boolean(endpoint?.tapes?.read);
}

/** Whether an order's replies come from a tape. */
export function isReplayed({
  assignment,
}: {
  assignment: { endpoint: Parameters<typeof isReplaying>[0] } | null;
}): boolean {
  return isReplaying(assignment?.endpoint);
}

/** The model whose tape gave some of an order's work, in this attempt or in one that it goes on from. */
export function replayedModelOf(order: {
  assignment: { model: string; endpoint: Parameters<typeof isReplaying>[0] } | null;
  replayedModel?: string | undefined;
}): string | undefined {
  return isReplayed(order) ? order.assignment?.model : order.replayedModel;
}

export const REPLAYED_LABEL = '(replayed from a tape)';

/** A model's name, with a label if its replies came from a tape. */
export function labelIfReplayed(model: string, replayed: boolean | undefined): string {
  return replayed ? `${model} ${REPLAYED_LABEL}` : model;
}
