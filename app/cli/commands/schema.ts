import { configJsonSchema } from '../../../core/config/json-schema.js';
import type { Output } from '../output.js';

export function schema(): Output {
  const json = configJsonSchema();
  return { json, text: JSON.stringify(json, null, 2) };
}
