export const WORK_STYLE = `
.list.work li { padding: 0; }
.list.work a { display: block; min-height: 2.75rem; padding: .75rem 0; text-decoration: none; }
.list.work a > span:first-child { text-decoration: underline var(--rule); }
.timeline.work li { align-items: center; margin: .2rem 0; row-gap: 0; }
.timeline.work a { display: flex; align-items: center; min-height: 2.75rem; }
.work-pages, .work-links { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.2rem; margin: 0; font: .9rem/1.35 var(--sans); }
.work-pages { justify-content: space-between; margin: .8rem 0; }
.work-pages a, .work-links a, .period a { display: flex; align-items: center; min-width: 2.75rem; min-height: 2.75rem; }
.period { margin: 1rem 0 0; }
.commission pre { font: .76rem/1.45 var(--mono); }
.work-actions .choices { grid-template-columns: minmax(0, 1fr); gap: .3rem; margin: .7rem 0; }
.work-actions textarea, .work-actions dl { margin: 0 0 .2rem; }
`;
