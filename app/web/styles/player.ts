export const PLAYER_STYLE = `
.player { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .3rem .5rem; align-items: center; margin: .6rem 0; padding: .5rem 0; background: var(--paper); }
.player audio { flex: 1; width: 0; margin: 0; }
.speed { width: 4.2rem; padding: 0; border-radius: 2rem; }
.caption { flex-basis: 100%; margin: 0; color: var(--soft); font: .86rem/1.4 var(--sans); }
.player + section h2 { margin-top: .8rem; }
[data-at] { border-radius: .2rem; cursor: pointer; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
[data-at].now { background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--ink); }
.transcript { margin-top: 2rem; }
.transcript button { display: block; width: 100%; padding: .4rem; border: 0; background: none; text-align: left; }
`;
