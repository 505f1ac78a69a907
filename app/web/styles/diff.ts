export const DIFF_STYLE = `
.diff { padding: .5rem 0; font: .76rem/1.45 var(--mono); }
.diff span { display: block; padding: 0 .7rem; }
.diff .file { font-weight: 600; }
.diff .hunk { color: var(--soft); }
.diff .added { background: color-mix(in srgb, var(--good) 16%, transparent); }
.diff .removed { background: color-mix(in srgb, var(--bad) 16%, transparent); }
`;
