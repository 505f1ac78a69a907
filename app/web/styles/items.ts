export const ITEMS_STYLE = `
.page-head { display: flex; gap: 1rem; align-items: center; justify-content: space-between; margin-top: 1.2rem; }
.page-head h1 { margin: 0; }
.links { display: flex; flex-wrap: wrap; gap: .5rem; margin: .7rem 0; }
.links [rel=next] { margin-left: auto; }
a.quiet { display: inline-flex; align-items: center; color: var(--ink); font: .9rem var(--sans); text-decoration: none; white-space: nowrap; }
.list li:has(> .whole-row) { padding: 0; }
.list a.whole-row { display: block; padding: .75rem 0; text-decoration: none; }
.whole-row > span:first-child { text-decoration: underline var(--rule); text-underline-offset: .15em; }
.item-text { font-size: 1rem; white-space: pre-wrap; }
.long-text summary b { color: var(--accent); white-space: nowrap; }
.item-actions { grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); }
.item-actions:has(#tonight) { grid-template-columns: 1fr; }
.item-actions.ends { grid-template-columns: repeat(3, 1fr); }
.item-actions button { width: 100%; height: 100%; }
.field { display: block; margin: 1rem 0; color: var(--soft); font: .86rem/1.8 var(--sans); }
.field :is(input, textarea) { color: var(--ink); }
.field input { display: block; width: 100%; min-height: 2.75rem; padding: .55rem .8rem; border: 1px solid var(--soft); border-radius: .45rem; background: var(--card); font-size: 1rem; }
`;
