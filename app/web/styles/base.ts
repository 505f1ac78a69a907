export const BASE_STYLE = `
:root { --good: #24683c; --bad: #a3322a; --live: #23598f; --on-accent: #fffdf9; }
@media (prefers-color-scheme: dark) {
  :root { --good: #86cf9c; --bad: #f0998f; --live: #93bfee; --on-accent: #12201f; }
}
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .wary { --tone: var(--wary); }
.live { --tone: var(--live); } .plain { --tone: var(--soft); }
body { padding-top: 0; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

.tabs { flex-wrap: wrap; margin: 0 -.4rem; font-size: clamp(.75rem, 3.2vw, .85rem); border-bottom: 1px solid var(--rule); }
.tabs a, footer a { display: flex; align-items: center; gap: .2rem; min-width: 2.75rem; min-height: 2.75rem; color: var(--soft); white-space: nowrap; }
.tabs a { justify-content: center; text-decoration: none; }
.tabs span, footer span { display: contents; font: inherit; letter-spacing: 0; text-transform: none; }
@media (max-width: 43.99rem) { .tabs .wide { display: none; } }
@media (min-width: 44rem) { .tabs .narrow, footer .narrow { display: none; } }
.tabs a[aria-current=page] { color: var(--ink); font-weight: 650; box-shadow: 0 2px var(--accent); }
.tabs b { padding: .05rem .33rem; border-radius: 1rem; background: var(--accent); color: var(--on-accent); font-size: .7rem; }
h1 { margin-top: 1.4rem; font-size: clamp(1.5rem, 5vw, 2.1rem); }
h2 { margin: 2rem 0 .6rem; }
h1 + h2 { margin-top: 1.2rem; }
h2.name { margin: 0; padding: 0; border: 0; color: var(--ink); font: 600 1.2rem/1.4 var(--serif); letter-spacing: 0; text-transform: none; }
.aside, .eyebrow, .axis, small, summary, dl { color: var(--soft); font: .86rem/1.45 var(--sans); }
.eyebrow { margin: 0 0 .35rem; font-size: .78rem; }
.eyebrow a { color: inherit; }
.prose, .flash, dd { white-space: pre-line; }
.flash { padding: .7rem .9rem; border-left: 3px solid var(--tone); border-radius: .3rem; background: var(--well); font: .92rem/1.45 var(--sans); }
.badge { padding: .05rem .5rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font: 500 .74rem/1.5 var(--sans); vertical-align: .12em; white-space: nowrap; }
.empty { margin: 1.2rem 0; padding: 1.6rem 1rem; border: 1px dashed var(--rule); border-radius: .6rem; text-align: center; }
.empty p { margin: .2rem 0; }
.empty p + p { color: var(--soft); font: .88rem/1.5 var(--sans); }
dl { display: grid; grid-template-columns: fit-content(6.5rem) 1fr; align-items: baseline; gap: .3rem .9rem; margin: .8rem 0; }
dt { overflow-wrap: normal; }
dd { margin: 0; color: var(--ink); }
dd > a { display: inline-flex; align-items: center; min-width: 2.75rem; min-height: 2.75rem; }
summary { min-height: 2.75rem; padding: .76rem 0; cursor: pointer; }
.list, .timeline { padding: 0; list-style: none; }
.list li { margin: 0; padding: .75rem 0; border-bottom: 1px solid var(--rule); line-height: 1.35; }
.list li:last-child { border-bottom: 0; }
.list a, .timeline a { color: inherit; text-decoration-color: var(--rule); }
.list small, .row small, .choices small { display: block; }
.list small { margin-top: .2rem; }

button, textarea, input, select { color: inherit; font: .95rem var(--sans); }
button { cursor: pointer; }
textarea, .search input, .search select, .quiet, .speed { min-height: 2.75rem; padding: .55rem .8rem; border: 1px solid var(--soft); border-radius: .45rem; background: var(--card); }
textarea { display: block; width: 100%; margin-bottom: .5rem; font-size: 1rem; }
.search { display: flex; gap: .5rem; margin: 1.2rem 0; }
.search input { flex: 1; min-width: 0; font-size: 1rem; }
.search button { flex: none; }

footer { display: grid; grid-template-columns: repeat(4, auto); column-gap: .5rem; margin-top: 3rem; padding-top: .8rem; border-top: 1px solid var(--rule); }
.events dl { grid-template-columns: 8rem 1fr; margin: .4rem 0 0; }
main > pre { font: .8rem/1.45 var(--mono); }
@media print { .player, .choices, details { display: none; } }
`;
