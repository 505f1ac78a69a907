import { z } from 'zod';
import { type Receipt, receiptsOf } from './receipt.js';

/** A source that a model was shown, and may therefore cite. */
export const Retrieval = z.object({ by: z.enum(['read', 'fetch', 'recall']), name: z.string() });
export type Retrieval = z.infer<typeof Retrieval>;

/** The note of a fetch holds the URL that it was redirected to. The note of a recall holds the ids of its hits. */
export function retrievalsIn(receipts: readonly Receipt[]): Retrieval[] {
  return receiptsOf(receipts, 'tool').flatMap(({ tool, result, target, note }): Retrieval[] => {
    if (result !== 'ok') return [];
    if (tool === 'read') return [{ by: tool, name: target }];
    if (tool === 'open') return [{ by: 'recall', name: target }];
    if (tool === 'fetch') return [target, ...(note ? [note] : [])].map((name) => ({ by: tool, name }));
    return tool === 'recall' && note ? note.split(' ').map((name) => ({ by: tool, name })) : [];
  });
}
