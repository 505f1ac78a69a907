export const CARDS_STYLE = `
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
.card pre { font: .76rem/1.45 var(--mono); }
`;
