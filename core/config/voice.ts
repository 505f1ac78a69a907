import { z } from 'zod';
import { keyword, serverAddress, text, variableName } from './fields.js';

/** In a command's arguments, this stands for the path of the file to write. */
export const WAV_PLACEHOLDER = '{wav}';

export interface SpeechServer {
  baseUrl: string;
  model: string;
  voice: string;
  keyEnv?: string | undefined;
}

export type VoiceConfig =
  { engine: 'auto' | 'flite' | 'off' } | { engine: 'command'; run: string[] } | ({ engine: 'openai' } & SpeechServer);

const ENGINE_BY_KEY = { run: 'command', baseUrl: 'openai', model: 'openai', voice: 'openai', keyEnv: 'openai' };

/** YAML reads the 150 of `[espeak, -s, 150]` as a number. */
const argument = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string());

const Keys = z.strictObject({
  engine: keyword(['auto', 'flite', 'command', 'openai', 'off'])
    .default('auto')
    .describe('`auto` takes the neural voice, `say` or RHVoice where installed, else `flite`'),
  run: z
    .array(argument)
    .refine(
      (words) => words.some((part) => part.includes(WAV_PLACEHOLDER)),
      `must hold "${WAV_PLACEHOLDER}", the file to write`,
    )
    .optional()
    .describe('For `command`: its words, with `{wav}` for the file to write. The text is on its input'),
  baseUrl: serverAddress.optional().describe('For `openai`: the speech server'),
  model: text.optional().describe('For `openai`: its model'),
  voice: text.optional().describe('For `openai`: its voice'),
  keyEnv: variableName.optional().describe('For `openai`: the variable that holds its key, if it needs one'),
});

/** `voice: off` means `voice: { engine: off }`. */
export const VoiceSettings = z.preprocess(
  (value) => (typeof value === 'string' ? { engine: value } : value),
  Keys.transform((keys, context): VoiceConfig => {
    const refuse = (key: string, message: string): never => {
      context.addIssue({ code: 'custom', message, path: [key] });
      return z.NEVER;
    };
    const { engine, run, baseUrl, model, voice, keyEnv } = keys;
    const missing = (key: string): never => refuse(key, `is missing, and the engine ${engine} needs it`);
    for (const [key, keyEngine] of Object.entries(ENGINE_BY_KEY)) {
      if (key in keys && keyEngine !== engine) refuse(key, `is only for the engine ${keyEngine}`);
    }
    if (engine === 'command') return { engine, run: run ?? missing('run') };
    if (engine !== 'openai') return { engine };
    return {
      engine,
      baseUrl: baseUrl ?? missing('baseUrl'),
      model: model ?? missing('model'),
      voice: voice ?? missing('voice'),
      keyEnv,
    };
  }),
);

export function voiceKeyVariables(voice: VoiceConfig): string[] {
  return voice.engine === 'openai' && voice.keyEnv ? [voice.keyEnv] : [];
}
