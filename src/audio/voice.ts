/** A speech engine. */
export interface Voice {
  sampleRate: number;
  /** Mono samples, from -1 to 1, for each sentence. */
  speak(sentences: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
}
