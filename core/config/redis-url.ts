/** What is wrong with a Redis URL, or null. The message never quotes the URL, which may contain a password. */
export function redisUrlFault(text: string): string | null {
  if (!URL.canParse(text)) return 'is not a URL';
  const url = new URL(text);
  if (url.protocol === 'unix:') return null;
  if (url.protocol !== 'redis:' && url.protocol !== 'rediss:') return 'must start with redis://, rediss:// or unix://';
  if (url.password !== '') return null;
  return 'needs a password, as in redis://:PASSWORD@host:6379, because whoever can write to the queue can run commands';
}
