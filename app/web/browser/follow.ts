/** How long the page stays still after the reader has done anything. */
const STILL_MS = 4000;
/** Scroll events this soon after a scroll of ours are taken for ours. */
const OWN_SCROLL_MS = 1500;
const MARGIN = 24;
const READER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'touchmove', 'wheel', 'keydown'];

/**
 * Returns a function that scrolls the spoken sentence into view. It does nothing while the reader is busy, or has
 * scrolled away to read something else.
 */
export function sentenceFollower(player: HTMLElement, audio: HTMLAudioElement): (sentence: Element[]) => void {
  let stillUntil = 0;
  let ownScrollUntil = 0;
  let isTouching = false;
  let hasLeft = false;
  const holdStill = (): void => {
    stillUntil = performance.now() + STILL_MS;
  };
  for (const type of READER_EVENTS) addEventListener(type, holdStill, { capture: true, passive: true });
  for (const type of ['touchstart', 'touchend', 'touchcancel'] as const) {
    const noteTouch = ({ touches }: TouchEvent): void => {
      isTouching = touches.length > 0;
      holdStill();
    };
    addEventListener(type, noteTouch, { capture: true, passive: true });
  }
  addEventListener('scroll', () => {
    if (performance.now() < ownScrollUntil && performance.now() >= stillUntil) return;
    hasLeft = true;
    holdStill();
  });
  for (const type of ['play', 'seeked'])
    audio.addEventListener(type, () => {
      hasLeft = false;
    });

  return (sentence) => {
    const top = sentence[0]?.getBoundingClientRect().top;
    const bottom = sentence.at(-1)?.getBoundingClientRect().bottom;
    if (top === undefined || bottom === undefined || audio.paused) return;
    const ceiling = player.offsetHeight;
    if (bottom > ceiling && top < innerHeight) hasLeft = false;
    const isInView = top >= ceiling && bottom <= innerHeight - MARGIN;
    if (isInView || hasLeft || isTouching || performance.now() < stillUntil || isEditing()) return;
    ownScrollUntil = performance.now() + OWN_SCROLL_MS;
    const behavior = matchMedia('(prefers-reduced-motion: reduce)').matches ? 'instant' : 'smooth';
    scrollBy({ top: shortOfButtons(top - ceiling - MARGIN), behavior });
  };
}

function isEditing(): boolean {
  return document.activeElement?.matches('input, textarea, select') === true || getSelection()?.isCollapsed === false;
}

/** As much of a scroll as moves no button that is in view, and brings none into view. */
function shortOfButtons(distance: number): number {
  let allowed = distance;
  for (const element of document.querySelectorAll('main form, .transcript[open]')) {
    const { top, bottom, height } = element.getBoundingClientRect();
    if (height === 0) continue;
    if (top >= innerHeight) allowed = Math.min(allowed, top - innerHeight);
    else if (bottom <= 0) allowed = Math.max(allowed, bottom);
    else return 0;
  }
  return Math.trunc(allowed);
}
