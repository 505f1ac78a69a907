export const PLAYER_STYLE = `
.player { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .3rem .5rem; align-items: center; margin: .6rem 0; padding: .5rem 0; background: var(--paper); }
.player audio { flex: 1; width: 0; margin: 0; }
.speed { width: 4.2rem; padding: 0; border-radius: 2rem; }
.caption { display: -webkit-box; flex-basis: 100%; height: 2.8em; margin: 0; overflow: hidden; color: var(--soft); font: .86rem/1.4 var(--sans); -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
@media (scripting: none) { .caption { display: none; } }
html:has(.player) { scroll-padding-top: 7.5rem; }
main a.record { min-width: 2.75rem; min-height: 2.75rem; padding: .3rem .5rem 0 .1rem; font-size: .82rem; vertical-align: top; }
main:has(#needs-you) section > ul:not([class]) { padding: 0; font-size: 1.08rem; list-style: none; }
main:has(#needs-you) section > ul:not([class]) > li { margin: 0; padding: .5rem 0; }
main:has(#needs-you) section > ul:not([class]) > li:has(.record) { padding-bottom: 0; }
main:has(#needs-you) section > ul:not([class]) > li + li { border-top: 1px solid var(--rule); }
.player + section h2 { margin-top: .8rem; }
[data-at] { border-radius: .2rem; cursor: pointer; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
[data-at].now { background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--ink); }
.transcript { margin-top: 2rem; }
.transcript button { display: block; width: 100%; min-height: 2.75rem; padding: .4rem; border: 0; background: none; text-align: left; }
`;
