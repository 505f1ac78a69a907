import { deafen, deafenMoved, isOnScreen } from './deaf.js';
import { patchPart } from './patch.js';
import { enhancePlayers } from './player.js';

/** Draws `next` in place of what `part` holds, and keeps the reader's place. `sent` is the form that caused it. */
export function update(part: Element, next: Node, sent?: HTMLFormElement): void {
  const focused = document.activeElement;
  const focusedForm = focused?.closest('form');
  const wording = new Map([...document.forms].map((form) => [form, form.textContent]));
  const cards = [...part.querySelectorAll<HTMLElement>('.card')].map((card) => ({
    card,
    text: card.textContent,
    height: card.getBoundingClientRect().height,
  }));

  keepingPlace(sent, () => {
    patchPart(part, next);
    enhancePlayers();
    // An answered card has less to say, and keeps its height so that the next card stays where it is.
    for (const { card, text, height } of cards) if (card.textContent !== text) card.style.minHeight = `${height}px`;
  });

  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    if (focusedForm) focusedForm.tabIndex = -1;
    (focused.isConnected ? focused : focusedForm)?.focus({ preventScroll: true });
  }
  deafenMoved();
  // A button that has not moved may still mean something else now.
  const changed = [...wording].filter(([form, text]) => form === sent || form.textContent !== text);
  for (const [form] of changed) for (const element of [form, ...buttonsOutside(form)]) deafen(element);
}

function buttonsOutside(form: HTMLFormElement): Element[] {
  return [...form.elements].filter((control) => !form.contains(control));
}

/** Scrolls by as much as `change` moves `anchor`, or else the first thing on the screen that it does not remove. */
function keepingPlace(anchor: Element | undefined, change: () => void): void {
  const others = document.querySelectorAll('main :is(form, h1, h2, li, p):not(#notice *, .player *)');
  const marks = [...(anchor ? [anchor] : []), ...others]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => isOnScreen(box));
  change();
  const mark = marks.find(({ element }) => element.getClientRects().length > 0);
  if (mark) scrollBy({ top: mark.element.getBoundingClientRect().top - mark.box.top, behavior: 'instant' });
}
