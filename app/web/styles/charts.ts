export const CHARTS_STYLE = `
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
`;
