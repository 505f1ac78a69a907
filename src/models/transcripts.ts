import { open } from 'node:fs/promises';
import { z } from 'zod';
import { splitLines } from '../core/text.js';

/** The newest records are at the end. */
const TAIL_BYTES = 1024 * 1024;

const Line = z.object({
  type: z.string(),
  timestamp: z.iso.datetime({ offset: true }),
  isSidechain: z.boolean().nullish(),
  isMeta: z.boolean().nullish(),
  message: z.object({ model: z.string().nullish(), content: z.unknown() }).nullish(),
});

/** When an agent last did anything, by the newest main-chain record of its transcript. Null if there is none, or it cannot be read. */
export async function lastActivity(path: string): Promise<number | null> {
  const times = splitLines(await tailOf(path).catch(() => '')).flatMap((line) => activityIn(line) ?? []);
  return times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : null;
}

function activityIn(line: string): number | null {
  try {
    const { type, timestamp, isSidechain, isMeta, message } = Line.parse(JSON.parse(line));
    const isEcho = typeof message?.content === 'string' && /^<(command-|local-command-)/.test(message.content);
    const isWork =
      ['user', 'assistant', 'response_item'].includes(type) &&
      !isSidechain &&
      !isMeta &&
      !isEcho &&
      message?.model !== '<synthetic>';
    return isWork ? Date.parse(timestamp) : null;
  } catch {
    return null;
  }
}

async function tailOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(size, TAIL_BYTES)), {
      position: Math.max(0, size - TAIL_BYTES),
    });
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await file.close();
  }
}
