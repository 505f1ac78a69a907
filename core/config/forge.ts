import { z } from 'zod';
import { keyword, variableName, webAddress } from './fields.js';

const Keys = z.strictObject({
  type: keyword(['github', 'gitea']).describe('`github` uses `gh` and its login. `gitea` is for Forgejo too'),
  url: webAddress
    .refine((url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url), 'must hold no password or query')
    .optional()
    .describe('The address of its home page. For `github`, only if the remote’s address does not give the host'),
  tokenEnv: variableName.optional().describe('For `gitea`: the variable that holds the token'),
});

export type ForgeSettings =
  { type: 'github'; url?: string | undefined } | { type: 'gitea'; url: string; tokenEnv: string };

export const ForgeSettings = Keys.transform(({ type, url, tokenEnv }, context): ForgeSettings => {
  const refuse = (key: string, message: string): never => {
    context.addIssue({ code: 'custom', path: [key], message });
    return z.NEVER;
  };
  if (type === 'github')
    return tokenEnv ? refuse('tokenEnv', 'is only for gitea. Run "gh auth login", or set GH_TOKEN') : { type, url };
  if (!url) return refuse('url', 'is missing: give the address of the Gitea or Forgejo');
  if (!tokenEnv) return refuse('tokenEnv', 'is missing: name the variable that holds the token');
  return { type, url, tokenEnv };
});
