/** Made-up tokens of real shapes. They are put together here, so that no scanner takes this file for a leak. */
const filler = (length, seed = 'Zq7') => seed.concat('aB3dE6gH9jK2mN5pQ8sT1vW4y'.repeat(20)).slice(0, length);

/** A GitHub token that begins with `seed`, so that a test can tell its tokens apart. */
export const githubToken = (seed = 'Zq7') => `ghp_${filler(36, seed)}`;

export const KEY_LINES = ['MIIEvQIBADANBgkqhkiG9w0BAQEFAASC', 'Bq1', 'Cq2'].map((seed) => filler(64, seed));
export const PRIVATE_KEY = [
  `-----BEGIN ${'PRIVATE'} KEY-----`,
  ...KEY_LINES,
  'Xk9w==',
  `-----END ${'PRIVATE'} KEY-----`,
].join('\n');

/** Each is the text around a secret, with the secret in the middle. */
export const TOKENS = {
  github: ['', githubToken(), ''],
  'github, fine-grained': ['', `github_pat_${filler(82)}`, ''],
  gitlab: ['', `glpat-${filler(20)}`, ''],
  anthropic: ['', `sk-ant-api03-${filler(93)}AA`, ''],
  openai: ['', `sk-proj-${filler(74)}T3BlbkFJ${filler(74)}`, ''],
  'openai, old': ['', `sk-${filler(20)}T3BlbkFJ${filler(20)}`, ''],
  groq: ['', `gsk_${filler(52)}`, ''],
  huggingface: ['', `hf_${'abcDEF'.repeat(6).slice(0, 34)}`, ''],
  linear: ['', `lin_api_${filler(40)}`, ''],
  notion: ['', `ntn_12345678901${filler(35)}`, ''],
  npm: ['', `npm_${filler(36)}`, ''],
  slack: ['', `xoxb-${'123456789012'}-${filler(24)}`, ''],
  'slack webhook': [`https://hooks.${'slack'}.com/services/`, `T0123ABC/B0123ABC/${filler(24)}`, ''],
  sendgrid: ['', `SG.${filler(22)}.${filler(43)}`, ''],
  shopify: ['', `shpat_${filler(32)}`, ''],
  grafana: ['', `glc_${filler(40)}`, ''],
  vault: ['', `hvs.${filler(95)}`, ''],
  vercel: ['', `vcp_${filler(24)}`, ''],
  databricks: ['', `dapi${'0a1b'.repeat(8)}`, ''],
  docker: ['', `dckr_pat_${filler(27)}`, ''],
  figma: ['', `figd_${filler(40)}`, ''],
  aws: ['AWS_SECRET_ACCESS_KEY=', filler(40), ''],
  'basic authentication': ['https://deploy:', filler(10), '@example.org/repo'],
  postgres: ['postgres://app:', filler(10), '@db.example.org/shop'],
};

/** Shapes that the gate's scan does not know, and that are redacted all the same. */
export const MORE_TOKENS = {
  npmrc: ['//registry.example.com/:_authToken=', filler(12), ''],
  stripe: ['', `sk_${'live'}_${filler(24)}`, ''],
  google: ['', `AIza${filler(35)}`, ''],
  'aws key id': ['', `AKIA${'Q7B3D6G9J2M5P8T1'}`, ''],
  'claude login': ['', `sk-ant-oat01-${filler(60)}`, ''],
  jwt: ['', `eyJ${filler(20)}.eyJ${filler(30)}.${filler(20)}`, ''],
  bearer: ['Authorization: Bearer ', filler(24), ''],
  query: ['https://example.org/a?access_token=', filler(20), '&b=1'],
  variable: ['DEPLOY_TOKEN=', filler(20), ''],
  'string in code': ['const apiKey = "', filler(20), '";'],
  'password with an at sign': ['redis://:', 'p@ss!w0rd', '@cache:6379'],
};
