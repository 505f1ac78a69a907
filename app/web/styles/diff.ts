export const DIFF_STYLE = `
.change :is(h1, h2, .file) { scroll-margin-top: 3.2rem; }
.choices[id] { scroll-margin-top: 30vh; }
.change h2 { margin-bottom: 0; }
.change ins { color: var(--good); text-decoration: none; }
.change del { color: var(--bad); text-decoration: none; }
.change mark { margin: 0 .1em; padding: 0 .25em; border-radius: .2rem; background: var(--wary); color: var(--paper); font-size: .85em; white-space: nowrap; }
.change mark.note { margin-left: .6em; border: 1px solid var(--soft); background: none; color: var(--ink); font-family: var(--sans); }
.change .brings { padding: .6rem .8rem; border-left: 3px solid var(--wary); border-radius: .3rem; background: var(--well); font: .92rem/1.45 var(--sans); }
.change-bar { position: sticky; top: 0; z-index: 1; display: flex; justify-content: space-between; margin: 0; border-bottom: 1px solid var(--rule); background: var(--paper); }
.change-bar a, .change .more, .change .steps a { display: flex; align-items: center; min-height: 2.75rem; font: .9rem var(--sans); }
.change .steps { display: flex; justify-content: space-between; }
.change .steps a { color: inherit; text-decoration: none; }
.files { margin: .7rem 0 1.4rem; padding: 0; border-bottom: 1px solid var(--rule); list-style: none; }
.files li { margin: 0; }
.change .file { display: grid; grid-template-columns: 1fr auto; align-content: center; gap: .2rem .8rem; min-height: 2.75rem; margin: 0; padding: .5rem 0; border-top: 1px solid var(--rule); color: inherit; text-decoration: none; }
.change .path { font: .82rem/1.4 var(--mono); unicode-bidi: isolate-override; direction: ltr; white-space: pre-wrap; }
.change a.file > .path { color: var(--accent); }
.change p.file > .path, .change .file[aria-expanded=true] > .path { font-weight: 650; }
.change .size { color: var(--soft); font: .78rem/1.5 var(--sans); font-variant-numeric: tabular-nums; white-space: nowrap; }
.change .file small { grid-column: 1 / -1; font-size: .8rem; }
.change [aria-busy=true] { opacity: .6; }
.lines { margin-bottom: 1rem; }
.lines .aside { margin: .3rem 0; }
.diff { margin: .3rem 0; background: var(--card); font: .76rem/1.5 var(--mono); tab-size: 4; }
.diff > div { display: flex; }
.diff i { flex: none; min-width: 4.6ch; color: var(--soft); font-style: normal; text-align: right; user-select: none; }
.diff b { flex: none; width: 2.2ch; font-weight: 400; text-align: center; user-select: none; }
.diff span { min-width: 0; padding-right: .3rem; unicode-bidi: isolate-override; direction: ltr; white-space: break-spaces; }
.diff .gap { justify-content: center; background: var(--well); color: var(--soft); }
.diff .added { background: color-mix(in srgb, var(--good) 14%, transparent); }
.diff .removed { background: color-mix(in srgb, var(--bad) 14%, transparent); }
.diff :is(.added, .removed) i { color: inherit; }
@media (max-width: 44rem) { .diff { margin-inline: -1.15rem; } }
`;
