/** The only style sheet. It is inlined, so that a report opens from a folder without any other file. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #f8f5ef; --card: #fffdf9; --ink: #24211c; --soft: #6a6358; --rule: #e2dccf; --well: #f0ebe0; --accent: #1f5f5b; --wary: #7d5700;
  --serif: Charter, "Bitstream Charter", "Iowan Old Style", Georgia, serif;
  --sans: system-ui, -apple-system, "Segoe UI", sans-serif;
  --mono: ui-monospace, "SF Mono", Menlo, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root { --paper: #16181a; --card: #1d2023; --ink: #e6e2da; --soft: #a39e94; --rule: #30343a; --well: #262a2e; --accent: #86c7bf; --wary: #e3bf6c; }
}
* { box-sizing: border-box; }
body {
  max-width: 44rem; margin: 0 auto; padding: 1.5rem 1.15rem 5rem; background: var(--paper); color: var(--ink);
  font: 1.1rem/1.55 var(--serif); overflow-wrap: anywhere; -webkit-text-size-adjust: 100%;
}
a { color: var(--accent); text-underline-offset: .15em; }
nav { display: flex; justify-content: space-between; font: .85rem var(--sans); }
nav span, h2 { color: var(--accent); font: 650 .78rem var(--sans); letter-spacing: .11em; text-transform: uppercase; }
h1 { margin: 2.2rem 0 .4rem; font-size: clamp(1.7rem, 6vw, 2.3rem); font-weight: 600; line-height: 1.15; text-wrap: balance; }
h2 { margin: 2.8rem 0 1rem; padding-top: 1rem; border-top: 1px solid var(--rule); }
h3 { margin: 0 0 .4rem; font-size: 1.22rem; line-height: 1.3; }
p, ul, pre, table { margin: .7rem 0; }
header > p, figcaption { color: var(--soft); font: .88rem/1.5 var(--sans); }
.listen { margin: 1.4rem 0 0; }
audio { display: block; width: 100%; margin-bottom: .5rem; }
ul { padding-left: 1.15rem; }
li { margin: .55rem 0; }
li::marker { color: var(--accent); }
section:first-of-type > ul { font-size: 1.18rem; }
article { margin: 1rem 0; padding: 1.1rem 1.2rem .6rem; border: 1px solid var(--rule); border-radius: .6rem; background: var(--card); font-size: 1.03rem; }
article ul { padding: 0; list-style: none; font: .92rem/1.45 var(--sans); }
article li { margin: 0; padding: .5rem 0; border-top: 1px solid var(--rule); color: var(--soft); }
article li:last-child { border-bottom: 1px solid var(--rule); }
article li strong { color: var(--ink); font-weight: 500; }
article li em { display: block; font-size: .84rem; font-style: normal; }
code { padding: .1em .3em; border-radius: .25rem; background: var(--well); font: .8em var(--mono); }
li strong + code { padding: 0 0 0 .3em; background: none; white-space: nowrap; }
pre { padding: .65rem .8rem; border-radius: .4rem; background: var(--well); line-height: 1.3; white-space: pre-wrap; }
pre code { padding: 0; }
table { width: 100%; margin: 1.2rem 0; border-collapse: collapse; font: clamp(.72rem, 3vw, .85rem) var(--sans); font-variant-numeric: tabular-nums; }
th, td { padding: .4rem 0 .4rem .5rem; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap; }
th { color: var(--soft); font-weight: 500; }
th:first-child, td:first-child { padding-left: 0; text-align: left; white-space: normal; }
.record { display: inline-block; margin-right: .15rem; padding: .15rem .1rem; color: var(--soft); font: .74rem/1.5 var(--sans); text-decoration-color: var(--rule); white-space: nowrap; }
.record:hover { color: var(--accent); }
blockquote { margin: 1rem 0; padding: .1rem 1rem; border-left: 3px solid var(--rule); }
header blockquote { border-color: var(--wary); border-radius: .3rem; background: var(--well); font-size: 1.02rem; }
section table:has(.record) :is(th, td), .document :is(th, td) { text-align: left; vertical-align: top; }
section table:has(.record) td:nth-child(2), .document :is(th, td) { white-space: normal; }
.document { margin-top: 1.6rem; border-top: 1px solid var(--rule); }
.document :is(h1, h2) { margin: 1.8rem 0 .5rem; padding: 0; border: 0; color: inherit; font: 600 1.4rem/1.25 var(--serif); letter-spacing: 0; text-transform: none; }
.document h3 { margin-top: 1.4rem; }
@media print { nav, .listen { display: none; } article { break-inside: avoid; } }
`;
