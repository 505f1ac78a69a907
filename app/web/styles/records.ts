export const RECORDS_STYLE = `
.job h2 a, .records li > a, .records small a, .run a, .page-links a, .notice a { display: inline-flex; align-items: center; min-width: 2.75rem; min-height: 2.75rem; }
.job h2 a { color: inherit; text-decoration-color: var(--rule); }
.job-buttons { display: flex; gap: .5rem; margin: .3rem 0 .7rem; }
h1 + .job-buttons { margin-top: 1rem; }
.job-buttons button { min-width: 6.5rem; }
.page-links { display: flex; justify-content: space-between; gap: 1rem; }
.page-links [rel=next] { margin-left: auto; }
.run { border-bottom: 1px solid var(--rule); }
.run summary { min-height: 2.75rem; padding: .8rem 0; color: var(--ink); }
.output { font: .78rem/1.45 var(--mono); white-space: pre-wrap; overflow-wrap: anywhere; }
main table:has(.record) :is(th, td) { white-space: normal; }
main table:has(.record) td:first-child { min-width: 4.5rem; }
main td a.record { display: block; padding-left: 0; white-space: normal; }
.records { overflow-wrap: anywhere; }
`;
