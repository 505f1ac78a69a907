import { z } from 'zod';
import { keyword, variableName, webAddress } from './fields.js';

export const ForgeSettings = z.strictObject({
  type: keyword(['github', 'gitea']).describe('`github` uses `gh` and its login. `gitea` is for Forgejo too'),
  url: webAddress.optional().describe('The address of a Gitea'),
  tokenEnv: variableName.optional().describe('The variable that holds the token for a Gitea'),
});
export type ForgeSettings = z.output<typeof ForgeSettings>;
