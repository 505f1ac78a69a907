/** The `pages` of a scripted provider, as Ollama 0.24 and llama.cpp b9222 answer them. */

export function ollamaPages(window, { parameters, trained = 40_960 } = {}) {
  let models = [];
  return {
    '/api/ps': () => ({ models }),
    '/api/generate': () => {
      models = [
        { name: 'other:latest', context_length: 131_072 },
        { name: 'big-5:latest', context_length: window },
      ];
      return { done: true, done_reason: 'load' };
    },
    '/api/show': () => ({
      parameters,
      model_info: { 'general.architecture': 'qwen3', 'qwen3.context_length': trained },
    }),
  };
}

export function llamaCppPages(window, slots = 1) {
  return { '/props': () => ({ default_generation_settings: { n_ctx: window }, total_slots: slots }) };
}
