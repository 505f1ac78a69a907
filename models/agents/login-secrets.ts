/** Steward never reads a login, so it knows a login's secrets only by how they look. */

const CLAUDE_TOKEN = /sk-ant-o[ar]t\d\d-[\w-]{20,}/g;
const WEB_TOKEN = /eyJ[\w-]{10,}\.(eyJ[\w-]{10,})\.[\w-]+/g;
const LOGIN_FILE = /\.credentials\.json|codex[^\s/]*\/auth\.json|CLAUDE_CONFIG_DIR|CODEX_HOME/;
const SECRET_FIELD = /"(?:(?:access|refresh|id)_?token|\w*api_?key)"\s*:\s*"([^"\s]{8,})"/gi;
/** A field that only the login file of Claude Code, or of Codex, has. */
const LOGIN_FIELD = /"(claudeAiOauth|last_refresh)"\s*:/;

/** Claude's tokens, and the web tokens that OpenAI has issued. Test data with other tokens does not match. */
export function loginTokensIn(text: string): string[] {
  const isFromOpenAi = (claims = ''): boolean => Buffer.from(claims, 'base64url').includes('https://auth.openai.com');
  const webTokens = [...text.matchAll(WEB_TOKEN)].flatMap(([token, claims]) => (isFromOpenAi(claims) ? token : []));
  const tokens = [...(text.match(CLAUDE_TOKEN) ?? []), ...webTokens];
  // Codex's refresh token has no known form, but a copy of its login has it beside the others.
  return tokens.length > 0 && LOGIN_FIELD.test(text) ? [...new Set([...tokens, ...secretFieldsIn(text)])] : tokens;
}

/** The tokens that a command printed. If it names the login, each secret field counts, whatever its value looks like. */
export function loginSecretsPrintedBy(command: string, output: string): string[] {
  return [...loginTokensIn(`${command}\n${output}`), ...(LOGIN_FILE.test(command) ? secretFieldsIn(output) : [])];
}

function secretFieldsIn(text: string): string[] {
  return [...text.matchAll(SECRET_FIELD)].flatMap(([, value]) => value ?? []);
}
