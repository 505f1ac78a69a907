/**
 * What secrets look like. These are looser than the gate's scan: to hide too much costs little, and to fail good work
 * costs a night. Where a pattern has a group, the secret is that group, which must end the match.
 */

const PREFIXED_TOKENS = [
  /gh[pousr]_[A-Za-z0-9]\w{19,}/,
  /github_pat_\w{20,}/,
  /gl(?:pat|dt|rt|ptt)-[\w.-]{20,}/,
  /sk-(?:ant-[a-z]+\d\d|proj|svcacct|admin|or-v1)-[\w-]{16,}/,
  /sk-(?<![a-z]sk-)[A-Za-z0-9]{20,}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  /(?:whsec|gsk|hf|npm|ntn|shpat|shpca|shppa|shpss|vc[piark]|dop_v1|lin_api)_[A-Za-z0-9]{20}\w*/,
  /(?:dckr_pat|figd|glsa)_[\w-]{20,}/,
  /(?:glc_|ops_ey)[A-Za-z0-9+/]{30,}=*/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])/,
  /(?:AIza|GOCSPX-|ya29\.|pypi-AgE|hv[sbr]\.)[\w-]{24,}/,
  /(?:xox[abeoprs]|xapp)-[A-Za-z0-9]+-[A-Za-z0-9-]{8,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /dapi[a-fA-F0-9]{32}/,
  /(?:xai-|AGE-SECRET-KEY-1)[A-Za-z0-9]{40,}/,
  /eyJ(?<![\w-]{2}eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
];

/** Sixteen characters or more with a digit among them, so that a word or a variable's name is not taken for one. */
const RANDOM = String.raw`(?=[\w+/.~-]{0,200}\d)[\w+/~-][\w+/.~-]{15,}=*`;

const TOKENS_IN_CONTEXT = [
  // A password in an address, unless it is a placeholder such as ${PASSWORD}.
  /:\/\/[^\s:/@"'\\]{0,100}:(?![$<{*[]|%[s(])([^\s/"'\\<>]{1,200})(?=@[\w[])/,
  /hooks\.slack\.com\/\w+\/([\w/]{20,})/,
  /discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{20,})/,
  /_authToken=(?!\$)([\w+/=.-]{8,})/,
  new RegExp(`(?:[Bb]earer|[Aa]uthorization: (?:Basic|[Tt]oken)|[Xx]-[Aa]pi-[Kk]ey:) (${RANDOM})`),
  new RegExp(`[?&](?:access_token|api_?key|token|secret|password|sig)=(${RANDOM})`),
  new RegExp(String.raw`(?:TOKEN|SECRET|PASSWORD|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)(?:=|: )["']?(${RANDOM})(?![\w(])`),
  new RegExp(
    `(?:[Tt]oken|TOKEN|[Ss]ecret|SECRET|[Pp]assword|PASSWORD|[Aa]pi_?[Kk]ey|API_?KEY)["']? ?[=:] ?["'](${RANDOM})(?=["'])`,
  ),
  /(?:secret_?access_?key|[Ss]ecret_?Access_?Key|SECRET_?ACCESS_?KEY)["']? {0,4}(?:=>|[=:]) {0,4}["']?([A-Za-z0-9/+=]{40})/,
];

export const TOKEN_SHAPES: RegExp = new RegExp(
  [...PREFIXED_TOKENS, ...TOKENS_IN_CONTEXT].map(({ source }) => source).join('|'),
  'g',
);
