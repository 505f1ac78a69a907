import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../core/records/seat.js';

/** What an agent is to do. */
export interface AgentTask {
  model: string;
  /** For its system channel. */
  contract: string;
  brief: string;
  /** `none` is for the orchestrator's own calls, which only want an answer. */
  tools: 'all' | 'looking' | 'none';
  /** The JSON Schema of its last reply. `strict`: every key is required, as Codex needs. */
  output: { schema: object; strict: boolean } | null;
}

export interface Wiring {
  /** The agent's own folder: its login, or an empty one. */
  home: string;
  /** For files that it is to read. */
  folder: string;
  baseUrl: string | null;
  /** The witness's token, which stands in for the key. Null for a login. */
  token: string | null;
  /** Steward's sandbox is around it. */
  confined: boolean;
}

type Launcher = (task: AgentTask, wiring: Wiring) => { args: string[]; env: NodeJS.ProcessEnv };

function fileOf(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const CLAUDE_TOOLS = { all: 'Bash,Read,Edit,Write,Glob,Grep', looking: 'Bash,Read,Glob,Grep', none: '' };

const claude: Launcher = ({ model, contract, tools, output }, { home, folder, baseUrl, token }) => ({
  args: [
    ...['-p', '--output-format', 'stream-json', '--verbose', '--model', model, '--no-session-persistence'],
    // No settings are read, so neither the checkout's hooks nor any MCP server can run.
    ...['--setting-sources', '', '--strict-mcp-config', '--disable-slash-commands'],
    ...['--settings', JSON.stringify({ switchModelsOnFlag: false })],
    ...['--tools', CLAUDE_TOOLS[tools], '--permission-mode', 'dontAsk'],
    ...(tools === 'none' ? [] : ['--allowedTools', CLAUDE_TOOLS[tools]]),
    ...[
      tools === 'none' ? '--system-prompt-file' : '--append-system-prompt-file',
      fileOf(folder, 'contract.md', contract),
    ],
    ...(output ? ['--json-schema', JSON.stringify(output.schema)] : []),
  ],
  env: {
    CLAUDE_CONFIG_DIR: home,
    ANTHROPIC_BASE_URL: baseUrl?.replace(/\/v1\/?$/, ''),
    ANTHROPIC_API_KEY: token ?? undefined,
    // The witness admits one model, so the CLI's small calls of its own must use that too.
    ANTHROPIC_DEFAULT_HAIKU_MODEL: token ? model : undefined,
    CLAUDE_CODE_MAX_RETRIES: '3',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
  },
});

const CODEX_OFF = [
  ...['analytics.enabled', 'feedback.enabled', 'check_for_update_on_startup'],
  ...['hooks', 'plugins', 'apps', 'multi_agent', 'image_generation', 'unbounded_connection_retries'].map(
    (name) => `features.${name}`,
  ),
];

const codex: Launcher = ({ model, contract, tools, output }, { home, folder, baseUrl, token, confined }) => {
  // A JSON string is a TOML string too.
  const text = (value: string): string => JSON.stringify(value);
  const shape =
    output && !output.strict
      ? `\n\nReply with one JSON object and nothing else. Its schema: ${JSON.stringify(output.schema)}`
      : '';
  const witness = `{name="witness",base_url=${text(`${baseUrl}/v1`)},env_key="STEWARD_WITNESS",wire_api="responses",supports_websockets=false,request_max_retries=2,stream_max_retries=2}`;
  const settings = [
    ...CODEX_OFF.map((name) => `${name}=false`),
    ...['exporter', 'trace_exporter', 'metrics_exporter'].map((name) => `otel.${name}="none"`),
    // The brief holds the workspace's instructions, as they were before any attempt could edit them.
    ...['web_search="disabled"', 'approval_policy="never"', 'project_doc_max_bytes=0'],
    ...(tools === 'none' ? ['features.shell_tool=false'] : []),
    ...(token ? ['model_provider="witness"', `model_providers.witness=${witness}`] : []),
    ...(baseUrl && !token ? [`openai_base_url=${text(baseUrl)}`] : []),
    `developer_instructions=${text(contract + shape)}`,
  ];
  // One sandbox cannot be relied on to start within another.
  const sandbox = tools === 'none' ? 'read-only' : confined ? 'danger-full-access' : 'workspace-write';
  return {
    args: [
      ...[
        'exec',
        '--json',
        '--model',
        model,
        '--sandbox',
        sandbox,
        '--skip-git-repo-check',
        '--ignore-user-config',
        '--ignore-rules',
      ],
      ...settings.flatMap((setting) => ['-c', setting]),
      ...(output?.strict ? ['--output-schema', fileOf(folder, 'schema.json', JSON.stringify(output.schema))] : []),
      '-',
    ],
    env: { CODEX_HOME: home, STEWARD_WITNESS: token ?? undefined },
  };
};

export const LAUNCHERS: Record<Agent['name'], Launcher> = { 'claude-code': claude, codex };
