/** The web app's script. Every page works without it. */
import { openFilesInPlace } from './diff.js';
import { pollFragment } from './live.js';
import { enhancePlayer } from './player.js';

for (const audio of document.querySelectorAll('audio'))
  if (audio.parentElement) enhancePlayer(audio.parentElement, audio);
for (const element of document.querySelectorAll<HTMLElement>('[data-live]'))
  pollFragment(element, element.dataset.live ?? '');
for (const change of document.querySelectorAll<HTMLElement>('.change')) openFilesInPlace(change);
