// Stands in for an agent's CLI. Each run takes the next plan from the file that is its first argument, and notes what it was given.
import { execSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [plans, ...args] = process.argv.slice(2);
const { env } = process;
const [{ proof, work }, isProof] = [
  JSON.parse(readFileSync(plans, 'utf8')),
  args.some((word) => /^--system-prompt-file$|shell_tool=false/.test(word)),
];
const contract = args.includes('exec')
  ? args.join(' ')
  : readFileSync(args[args.findIndex((word) => word.endsWith('system-prompt-file')) + 1], 'utf8');
const isOwnCall = isProof && !contract.includes('Reply with one word.');
const steps = isProof && !isOwnCall ? proof : (work.shift() ?? []);
writeFileSync(plans, JSON.stringify({ proof, work }));

const first = Buffer.alloc(steps.find((step) => step.reads)?.reads ?? 0);
const brief = first.length > 0 ? first.toString('utf8', 0, readSync(0, first)) : readFileSync(0, 'utf8');
const seen = { args, env, contract, brief, statuses: [] };
const note = () => !(isProof && !isOwnCall) && writeFileSync(`${plans}.${work.length}.seen`, JSON.stringify(seen));
note();

for (const step of steps) {
  if (step.type) console.log(JSON.stringify(step));
  if (step.raw) process.stdout.write(step.raw);
  if (step.sh) execSync(step.sh, { stdio: ['ignore', 'inherit', 'inherit'] });
  if (step.rollout) {
    mkdirSync(join(env.CODEX_HOME, 'sessions/2026'), { recursive: true });
    appendFileSync(join(env.CODEX_HOME, 'sessions/2026/rollout-1-thread-1.jsonl'), `${JSON.stringify(step.rollout)}\n`);
  }
  if (step.call) {
    const base = env.ANTHROPIC_BASE_URL ?? /base_url="(.+?)\/v1"/.exec(args.join(' '))[1];
    const {
      token = env.ANTHROPIC_API_KEY ?? env.STEWARD_WITNESS,
      path = env.CODEX_HOME ? '/v1/responses' : '/v1/messages',
      cut,
      ...body
    } = step.call;
    const request = {
      model: args[args.indexOf('--model') + 1],
      tools: [],
      contract,
      brief: brief.slice(0, cut),
      ...body,
    };
    const reply = await fetch(base + path, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(request),
    });
    seen.statuses.push([reply.status, await reply.text()]);
    seen.base = base;
    note();
  }
  if (step.hang) await new Promise(() => setInterval(() => {}, 1000));
  if (step.exit) process.exitCode = step.exit;
}
