import { z } from 'zod';
import { MINUTE } from '../time/duration.js';
import { duration, keyword, text, variableName, webAddress } from './fields.js';

/** An address, or the environment variable that holds it. Most of these addresses are secrets. */
export interface Address {
  url?: string | undefined;
  urlEnv?: string | undefined;
}

const address = {
  url: webAddress.optional().describe('The address'),
  urlEnv: variableName.optional().describe('Or the variable that holds it'),
};
const hasOneAddress = ({ url, urlEnv }: Address): boolean => (url === undefined) !== (urlEnv === undefined);
const ONE_ADDRESS_HELP = 'needs either url or urlEnv';

export const Channel = z
  .strictObject({
    type: keyword(['ntfy', 'slack', 'discord', 'webhook', 'command']).describe('The channel'),
    ...address,
    run: z
      .union([text, z.array(z.string()).min(1)], { error: 'must be a command, or a list of its words' })
      .optional()
      .describe('For `command`: a shell line, or a list of words'),
  })
  .superRefine((channel, context) => {
    const { type, run, url, urlEnv } = channel;
    const isCommand = type === 'command';
    const isValid = isCommand ? run && !url && !urlEnv : !run && hasOneAddress(channel);
    if (isValid) return;
    context.addIssue({
      code: 'custom',
      message: isCommand ? 'needs run, and no url' : `${ONE_ADDRESS_HELP}, and no run`,
    });
  });
export type Channel = z.output<typeof Channel>;

export const Heartbeat = z
  .strictObject({
    ...address,
    every: duration
      .refine((ms) => ms >= MINUTE, 'must be at least 1m')
      .prefault('1m')
      .describe('How often `up` pings it. At least `1m`'),
  })
  .refine(hasOneAddress, ONE_ADDRESS_HELP);
