import { z } from 'zod';
import { clip, oneLine } from '../../../core/text/text.js';
import { ForgeError } from '../forge.js';
import type { RepositoryAddress } from './address.js';
import { type ForgeApi, MAX_PAGES } from './api.js';
import { rateLimit } from './faults.js';
import { listOf, text } from './shapes.js';

const QUERY = `query ReviewThreads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

const Errors = z.object({ errors: listOf(z.object({ type: text, message: text })) });
const Thread = z.object({
  isResolved: z.boolean(),
  comments: z.object({ nodes: listOf(z.object({ fullDatabaseId: z.coerce.number() })) }),
});
const Threads = z.object({ pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: text }), nodes: listOf(Thread) });
const Page = z
  .object({ data: z.object({ repository: z.object({ pullRequest: z.object({ reviewThreads: Threads }) }) }) })
  .transform(({ data }) => data.repository.pullRequest.reviewThreads);

/** The id of the first comment of each resolved thread. Only GraphQL says which those are. */
export async function resolvedThreads(
  api: ForgeApi,
  { owner, name }: RepositoryAddress,
  number: number,
): Promise<Set<number>> {
  const { host } = api.transport;
  const resolved = new Set<number>();
  let after: string | null = null;
  for (let page = 1; page <= MAX_PAGES; page += 1) {
    const body: object = { query: QUERY, variables: { owner, name, number, after } };
    const reply = await api.send({ method: 'POST', path: 'graphql', body });
    const [error] = api.parse(reply, Errors).errors;
    if (error?.type.startsWith('RATE_LIMIT')) throw rateLimit(host, reply.headers, api.now());
    if (error)
      throw new ForgeError('refused', `${host} refused (${clip(oneLine(api.redactor.redact(error.message)), 300)}).`);

    const { pageInfo, nodes } = api.parse(reply, Page);
    for (const { isResolved, comments } of nodes)
      if (isResolved && comments.nodes[0]) resolved.add(comments.nodes[0].fullDatabaseId);
    if (!pageInfo.hasNextPage) return resolved;
    after = pageInfo.endCursor;
  }
  throw api.tooManyPages('review threads');
}
