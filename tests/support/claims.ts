import { testedClaimsIn } from '../../core/records/claim-results.js';
import { callTool } from './provider.js';

export const PARSER = [
  '// Parses the arguments.',
  ...Array.from({ length: 30 }, (_, index) => `const filler${index} = ${index};`),
  'function parse(text) {',
  '  if (text === "__proto__") return null;',
  '  return JSON.parse(text);',
  '}',
  '',
].join('\n');

export const TRUE_CLAIM = { claim: 'It parses JSON.', place: 'index.js:34', quote: 'return JSON.parse(text);' };
/** Its quotation is there, and says the opposite. */
export const FALSE_CLAIM = {
  claim: 'Nothing guards against __proto__.',
  place: 'index.js:32',
  quote: 'function parse(text) {',
};
export const REFUTATION = {
  result: 'refuted',
  because: 'The next line returns early.',
  place: 'index.js:33',
  quote: 'if (text === "__proto__") return null;',
};

/** A model that hands in the same claims, however often it is told to correct them. */
export const insistsOn = (claims, text = 'My findings.') => Array(3).fill({ text, claims });

/** A reviewer's last reply, with one result for each claim in order. */
export const results = (...each) =>
  callTool('finish', { results: each.map((result, index) => ({ claim: index + 1, ...result })) });
export const STANDS = { result: 'stands' };

export const claimsOf = (attempt) => testedClaimsIn(attempt.outcome.receipts);
export const statusesOf = (attempt) => claimsOf(attempt).claims.map(({ status }) => status);

/** A claim that holds in the sample project. */
export const ANSWER_CLAIMS = [{ claim: 'The answer is 41.', place: 'answer:1', quote: '41' }];
