/** The CSS that the web app adds to the report stylesheet. */
export const APP_STYLE = `
:root { --good: #24683c; --bad: #a3322a; --live: #23598f; --on-accent: #fffdf9; }
@media (prefers-color-scheme: dark) {
  :root { --good: #86cf9c; --bad: #f0998f; --live: #93bfee; --on-accent: #12201f; }
}
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .wary { --tone: var(--wary); }
.live { --tone: var(--live); } .plain { --tone: var(--soft); }
body { padding-top: 0; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

.tabs { flex-wrap: wrap; justify-content: flex-start; gap: 0 1.1rem; padding: .6rem 0 .3rem; border-bottom: 1px solid var(--rule); }
.tabs a { padding: .5rem 0; color: var(--soft); text-decoration: none; white-space: nowrap; }
.tabs a[aria-current=page] { color: var(--ink); font-weight: 650; box-shadow: 0 2px var(--accent); }
.tabs b { padding: .05rem .4rem; border-radius: 1rem; background: var(--accent); color: var(--on-accent); font-size: .75rem; }
h1 { margin-top: 1.7rem; }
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
dl { display: grid; grid-template-columns: fit-content(6.5rem) 1fr; gap: .3rem .9rem; margin: .8rem 0; }
dt { overflow-wrap: normal; }
dd { margin: 0; color: var(--ink); }
summary { padding: .6rem 0; cursor: pointer; }
.list, .timeline { padding: 0; list-style: none; }
.list li { margin: 0; padding: .75rem 0; border-bottom: 1px solid var(--rule); line-height: 1.35; }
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
.card { margin: 1rem 0; padding: 1rem 1.1rem .6rem; border: 1px solid var(--rule); border-radius: .7rem; background: var(--card); }
.card.past { background: none; }
.why { margin: 0 0 .6rem; color: var(--soft); font-size: .98rem; line-height: 1.4; }
.row { display: flex; gap: .7rem; margin: 0; padding: .55rem 0; border-top: 1px solid var(--rule); font: .93rem/1.35 var(--sans); }
.row input { flex: none; width: 1.3rem; height: 1.3rem; margin: 0; accent-color: var(--accent); }
.row:has(input:not(:checked)) span { text-decoration: line-through; }
.choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .5rem; margin: .8rem 0 .4rem; }
.choices button { display: flex; flex-direction: column; gap: .1rem; min-height: 2.9rem; padding: .6rem .75rem; border: 1px solid var(--rule); border-radius: .5rem; background: var(--well); text-align: left; }
.choices b { font-weight: 600; }
.choices small { color: inherit; font-size: .76rem; line-height: 1.3; }
.choices .suggested { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }

.player { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .3rem .5rem; align-items: center; margin: .6rem 0; padding: .5rem 0; background: var(--paper); }
.player audio { flex: 1; width: 0; margin: 0; }
.speed { width: 4.2rem; padding: 0; border-radius: 2rem; }
.caption { flex-basis: 100%; margin: 0; color: var(--soft); font: .86rem/1.4 var(--sans); }
.player + section h2 { margin-top: .8rem; }
[data-at] { border-radius: .2rem; cursor: pointer; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
[data-at].now { background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--ink); }
.transcript { margin-top: 2rem; }
.transcript button { display: block; width: 100%; padding: .4rem; border: 0; background: none; text-align: left; }

.axis { display: flex; justify-content: space-between; margin: .8rem 0 .3rem; }
.timeline li { display: flex; flex-wrap: wrap; gap: .25rem .5rem; justify-content: space-between; align-items: baseline; margin: .8rem 0; font: .9rem/1.35 var(--sans); }
.timeline li > span:first-child { flex: 1; }
.track { position: relative; flex-basis: 100%; height: .5rem; border-radius: .25rem; background: var(--well); }
.track i { position: absolute; min-width: 1%; height: 100%; border-radius: inherit; background: var(--tone); }
.gauge { height: .8rem; }
.gauge i { min-width: 0; }
.gauge u { position: absolute; top: -.2rem; bottom: -.2rem; border-left: 2px solid var(--ink); }
.slots { display: flex; gap: 3px; margin-top: .7rem; }
.slots i { flex: 0 1 1rem; height: 1.1rem; border-radius: 2px; background: var(--tone); }
.trend { margin: 1.2rem 0; }
.trend div { display: flex; gap: 3px; align-items: end; min-height: 4.4rem; margin-bottom: .3rem; border-bottom: 1px solid var(--rule); }
.trend span { flex: 1 1 0; min-width: 0; color: var(--soft); font: .62rem/1.6 var(--sans); text-align: center; white-space: nowrap; }
.trend i { display: block; min-height: 1px; border-radius: 2px 2px 0 0; background: var(--accent); }
.diff { padding: .5rem 0; font: .76rem/1.45 var(--mono); }
.card pre { font: .76rem/1.45 var(--mono); }
.diff span { display: block; padding: 0 .7rem; }
.diff .file { font-weight: 600; }
.diff .hunk { color: var(--soft); }
.diff .added { background: color-mix(in srgb, var(--good) 16%, transparent); }
.diff .removed { background: color-mix(in srgb, var(--bad) 16%, transparent); }
footer { margin-top: 3rem; padding-top: .8rem; border-top: 1px solid var(--rule); }
footer a { display: inline-block; padding: .4rem 0; color: inherit; }
.events dl { grid-template-columns: 8rem 1fr; margin: .4rem 0 0; }
main > pre { font: .8rem/1.45 var(--mono); }
@media print { .player, .choices, details { display: none; } }
`;
