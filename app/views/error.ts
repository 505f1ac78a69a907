/** The JSON of an error, on the command line, over HTTP and over MCP alike. */
export function errorJson({ code, message, details }: { code: string; message: string; details: object }): object {
  return { error: { code, message, ...details } };
}
