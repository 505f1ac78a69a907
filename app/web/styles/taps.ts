/**
 * A tap that was meant for the page before, or for a `details` that has just closed, must not land on what is there
 * now. So a clear sheet covers the screen for a moment. It needs no script, and the page still scrolls under it.
 */
export const TAPS_STYLE = `
:root { --deaf-ms: 700; --deaf: calc(var(--deaf-ms) * 1ms); }
body::after, details::before { content: ''; position: fixed; inset: 0; z-index: 9; visibility: hidden; }
body::after { animation: cover var(--deaf); }
@keyframes cover { from, to { visibility: visible; } }
details::before { transition: visibility 0s var(--deaf); }
details[open]::before { visibility: visible; pointer-events: none; transition: none; }
a, button, summary, label { touch-action: manipulation; }
form { scroll-margin-top: 8rem; }
form:focus { outline: none; }

form[aria-busy] button:not(.working) { opacity: .45; }
.working { position: relative; overflow: hidden; }
.working::after { content: 'Working…'; position: absolute; inset: 0; display: grid; place-content: center; background: var(--well); color: var(--ink); font-weight: 600; white-space: nowrap; }
.working::before { content: ''; position: absolute; z-index: 1; bottom: 0; left: 0; width: 40%; height: 3px; background: var(--accent); }
@media (prefers-reduced-motion: no-preference) { .working::before { animation: working 1s ease-in-out infinite alternate; } }
@keyframes working { to { left: 60%; } }

#notice { position: sticky; top: 0; z-index: 3; display: flow-root; pointer-events: none; }
#notice .flash { display: flex; align-items: start; margin: .5rem 0 0; padding: 0 0 0 .9rem; box-shadow: 0 2px 12px #0004; white-space: normal; pointer-events: auto; }
#notice p { flex: 1; white-space: pre-line; }
#notice label { position: relative; display: grid; flex: none; place-content: center; width: 2.75rem; height: 2.75rem; font-size: 1.3rem; }
#notice input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; appearance: none; cursor: pointer; }
#notice:has(:checked) { visibility: hidden; }
`;
