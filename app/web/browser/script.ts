/** The web app's script. Every page works without it. */
import { watchControls } from './deaf.js';
import { openFilesInPlace } from './diff.js';
import { pollFragment } from './live.js';
import { rememberPage } from './patch.js';
import { enhancePlayers } from './player.js';
import { sendFormsInBackground } from './send.js';
import { tickRowsInPlace } from './ticks.js';

// This must come before anything that changes the page.
rememberPage();
watchControls();
sendFormsInBackground();
tickRowsInPlace();
enhancePlayers();
for (const element of document.querySelectorAll<HTMLElement>('[data-live]'))
  pollFragment(element, element.dataset.live ?? '');
openFilesInPlace();
