import type { Redis } from 'ioredis';
import { z } from 'zod';

/** What a holder leaves in Redis, so that a worker with only a URL and a clone can find its queue. */
export const Signpost = z.object({
  name: z.string(),
  /** The repository's first commits, which every full clone of it has. */
  roots: z.array(z.string()),
});
export type Signpost = z.infer<typeof Signpost>;

export function signpostKey(workspace: string): string {
  return `steward:signpost:${workspace}`;
}

/** The workspaces whose holders have used this Redis lately, by id. */
export async function readSignposts(redis: Redis): Promise<Map<string, Signpost>> {
  const found = new Map<string, Signpost>();
  for await (const keys of redis.scanStream({ match: signpostKey('*'), count: 1000 })) {
    for (const key of z.array(z.string()).parse(keys)) {
      const { data } = Signpost.safeParse(JSON.parse((await redis.get(key)) ?? 'null'));
      if (data) found.set(key.slice(signpostKey('').length), data);
    }
  }
  return found;
}
