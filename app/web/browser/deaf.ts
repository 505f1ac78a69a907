/** A control that has just appeared or moved ignores taps for a moment, since they were meant for what was there. */

const CONTROLS = 'a, button, summary, label, input, select, textarea';

/** Where each control was last seen, from the top of the page. */
let places = new WeakMap<Element, { x: number; y: number }>();
let lastScrollY = 0;

export function deafen(element: Element): void {
  const duration = Number.parseFloat(getComputedStyle(element).getPropertyValue('--deaf-ms'));
  element.animate({ pointerEvents: ['none', 'none'] }, duration);
}

export function isOnScreen({ top, bottom }: DOMRect): boolean {
  return bottom > 0 && top < innerHeight;
}

/** Notes where every control is, and returns those on the screen that were not there before. */
function findMoved(): Element[] {
  const before = places;
  places = new WeakMap();
  const moved = [...document.querySelectorAll(CONTROLS)].filter((control) => {
    if (control.matches('details:not([open]) > :not(summary), details:not([open]) > :not(summary) *')) return false;
    const box = control.getBoundingClientRect();
    const last = before.get(control);
    places.set(control, { x: box.x, y: box.y + scrollY });
    return isOnScreen(box) && (!last || Math.hypot(last.x - box.x, last.y - lastScrollY - box.y) > 2);
  });
  lastScrollY = scrollY;
  return moved;
}

export function deafenMoved(): void {
  for (const control of findMoved()) deafen(control);
}

/** Whatever moves a control changes the page's height, as a rule. The observer runs before the change is painted. */
export function watchControls(): void {
  findMoved();
  addEventListener('scroll', () => {
    lastScrollY = scrollY;
  });
  new ResizeObserver(deafenMoved).observe(document.body);
}
