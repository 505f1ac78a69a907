/** The fields by which a request has the provider contact another host. */
const ADDRESS_FIELDS = ['image_url', 'file_url', 'server_url'];

/**
 * Whether a request would have the provider fetch an address. The agent's shell has the witness's token, so it could
 * otherwise reach any host that way.
 */
export function asksProviderToFetch(request: object): boolean {
  if ('mcp_servers' in request) return true;
  const values: unknown[] = [request];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    const isToolCall = 'type' in value && value.type === 'tool_use';
    if (isToolCall) continue;
    if ('type' in value && value.type === 'url' && 'url' in value) return true;
    for (const [name, field] of Object.entries(value)) {
      if (ADDRESS_FIELDS.includes(name) && typeof field === 'string' && !field.startsWith('data:')) return true;
      values.push(field);
    }
  }
  return false;
}
