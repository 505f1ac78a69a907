export const CARDS_STYLE = `
.card { margin: 1rem 0; padding: 1rem 1.1rem .6rem; border: 1px solid var(--rule); border-radius: .7rem; background: var(--card); }
.card.past { background: none; }
.why { margin: 0 0 .6rem; color: var(--soft); font-size: .98rem; line-height: 1.4; }
.card > .eyebrow, .past .eyebrow { display: flex; align-items: center; gap: .3rem; margin: -.8rem 0 -.3rem; }
.card .eyebrow a { display: flex; flex: none; align-items: center; min-width: 2.75rem; min-height: 2.75rem; }
.past > div { position: sticky; top: 7rem; }
.past h3 { color: var(--soft); font-size: 1.05rem; }
.row { display: flex; border-top: 1px solid var(--rule); font: .93rem/1.35 var(--sans); }
.row > :is(label, p) { display: flex; flex: 1; gap: .7rem; min-width: 0; min-height: 2.75rem; margin: 0; padding: .55rem 0; }
.row input { flex: none; width: 1.5rem; height: 1.5rem; margin: 0; accent-color: var(--accent); }
.row a { display: grid; flex: none; place-content: center; width: 2.75rem; margin-right: -.8rem; font-size: 1.5rem; text-decoration: none; }
.row:has([type=checkbox]:not(:checked)) span { color: var(--soft); }
.rows details:has(:checked) summary::after { content: ', some ticked'; }
.rows details:not(:has(:checked)) summary::after { content: ', none ticked'; }
.rows details:not(:has(input:not(:checked))) summary::after { content: ', all ticked'; }
.tick-all { display: flex; align-items: center; gap: 1rem; }
.tick-all small { flex: 1; }
.tick-all button { min-width: 2.75rem; min-height: 2.75rem; padding: 0; border: 0; background: none; color: var(--accent); font-size: .86rem; }
.choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .5rem; margin: .8rem 0 .4rem; }
.choices button { display: flex; flex-direction: column; gap: .1rem; min-height: 2.9rem; padding: .6rem .75rem; border: 1px solid var(--rule); border-radius: .5rem; background: var(--well); text-align: left; }
.card .choices { display: flex; flex-wrap: wrap; }
.card .choices button { flex: 1 1 8.5rem; }
.card .choices button:has(.final) { flex-basis: 100%; }
.choices b { font-weight: 600; }
.choices :is(b, small)::first-letter { text-transform: uppercase; }
.choices small { color: inherit; font-size: .76rem; line-height: 1.3; }
.choices .final { font-style: italic; }
.choices .suggested { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
.card blockquote { margin: .3rem 0 .8rem; font-size: .98rem; line-height: 1.4; }
.card .aside:has(+ pre, + blockquote) { margin-bottom: 0; }
.card dl:has(+ .work-links) { margin-bottom: .2rem; }
.card .work-links + .choices { margin-top: .2rem; }
.card dd { min-width: 0; }
.card pre { max-height: 16rem; margin-top: .3rem; overflow-y: auto; font: .76rem/1.45 var(--mono); }
`;
