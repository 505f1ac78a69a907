import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseYaml } from '../../core/config/yaml.js';

test('a text that was parsed before gives a value of its own, and its faults still have their lines', () => {
  const parse = (schema) => parseYaml('\nlist: [1]\n', 'some.yaml', schema, 'bad-config');
  for (let time = 0; time < 3; time += 1) expect(parse(z.unknown()).list.push(2)).toBe(2);
  expect(() => parse(z.object({ list: z.string() }))).toThrow('some.yaml:2:');
});
