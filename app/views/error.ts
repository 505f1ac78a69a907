/** The JSON of an error. The CLI, the web API and MCP all use it. */
export function errorJson({ code, message, details }: { code: string; message: string; details: object }): object {
  return { error: { code, message, ...details } };
}
