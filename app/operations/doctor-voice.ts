import { narrateWithFallback } from '../../audio/fallback.js';
import { voiceFolder } from '../../audio/piper/installed.js';
import { SAMPLE_SENTENCE } from '../../audio/sample.js';
import type { VoiceConfig } from '../../core/config/voice.js';
import { messageOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';

export async function tryVoice(
  settings: VoiceConfig,
  root: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  try {
    const { voice, seconds, fallback } = await narrateWithFallback(SAMPLE_SENTENCE, settings, root, progress, signal);
    if (fallback === null) return pass(`${voice} spoke for ${seconds.toFixed(1)} seconds`);
    return fail(
      `${fallback} Reports fall back to ${voice}`,
      `Run "steward voice install" to repair it, or delete ${voiceFolder()}`,
    );
  } catch (error) {
    const isCustomVoice = ['command', 'openai'].includes(settings.engine);
    return fail(
      messageOf(error).replace(/\.$/, ''),
      isCustomVoice
        ? 'Correct "voice" in steward.yaml, or set voice.engine to auto'
        : 'Install Steward again, or set voice.engine to off',
    );
  }
}
