import type { Redis } from 'ioredis';
import { z } from 'zod';

/** A holder writes this to Redis, so that a worker with only a URL and a clone can find the holder's queue. */
export const WorkspaceAnnouncement = z.object({
  name: z.string(),
  /** The repository's root commits, which every full clone has. */
  roots: z.array(z.string()),
});
export type WorkspaceAnnouncement = z.infer<typeof WorkspaceAnnouncement>;

/** The key is part of the worker protocol, in which an announcement is called a "signpost". */
export function announcementKey(workspace: string): string {
  return `steward:signpost:${workspace}`;
}

/** The workspaces whose holders have used this Redis recently, by id. */
export async function readAnnouncements(redis: Redis): Promise<Map<string, WorkspaceAnnouncement>> {
  const found = new Map<string, WorkspaceAnnouncement>();
  for await (const keys of redis.scanStream({ match: announcementKey('*'), count: 1000 })) {
    for (const key of z.array(z.string()).parse(keys)) {
      const { data } = WorkspaceAnnouncement.safeParse(JSON.parse((await redis.get(key)) ?? 'null'));
      if (data) found.set(key.slice(announcementKey('').length), data);
    }
  }
  return found;
}
