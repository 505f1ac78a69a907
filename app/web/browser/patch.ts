/**
 * Brings the page up to date with new markup, by changing only what the server has changed since it last drew it. So
 * what the reader or a script has done stays: typed text, ticks, open `details`, playing audio.
 */

/** Each node of the page as the server last drew it. A node that a script added has no entry, and is left alone. */
const drawn = new WeakMap<Node, Node>();
const outOfDate = new WeakSet<Node>();

/** Call it before any script changes the page. */
export function rememberPage(node: Node = document.body, copy: Node = node.cloneNode(true)): void {
  drawn.set(node, copy);
  let childCopy = copy.firstChild;
  for (const child of node.childNodes) {
    if (childCopy) rememberPage(child, childCopy);
    childCopy = childCopy?.nextSibling ?? null;
  }
}

export function patchPart(part: Element, next: Node): void {
  patchChildren(part, next);
  // What was remembered of the part and of all around it is out of date, and must not pass for unchanged.
  for (let outer: Element | null = part; outer; outer = outer.parentElement) outOfDate.add(outer);
}

function patchChildren(parent: Node, next: Node): void {
  const current = [...parent.childNodes].filter((node) => drawn.has(node));
  const unused = new Map<string, Node[]>();
  for (const node of current) {
    const key = keyOf(drawn.get(node) ?? node);
    const alike = unused.get(key) ?? [];
    alike.push(node);
    unused.set(key, alike);
  }
  const wanted = [...next.childNodes].map((child) =>
    patch(unused.get(keyOf(child))?.shift() ?? foundElsewhere(child) ?? create(child), child),
  );

  // Old nodes go first, so that those that stay need not be moved, which would take the focus from them.
  const kept = new Set(wanted);
  for (const node of current) if (!kept.has(node) && node.parentNode === parent) node.remove();
  let place: Node | null = parent.firstChild;
  for (const node of wanted) {
    while (place && !drawn.has(place)) place = place.nextSibling;
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** Siblings with the same key are paired in order. A button or a link that says something else is another one. */
function keyOf(node: Node): string {
  if (!(node instanceof Element)) return node.nodeName;
  const id = node.getAttribute('id');
  if (id) return `${node.nodeName}#${id}`;
  return JSON.stringify([
    node.nodeName,
    ...['class', 'name', 'type', 'href', 'src', 'action'].map((name) => node.getAttribute(name)),
    node.matches('button, [type=checkbox], [type=radio]') && node.getAttribute('value'),
    node.matches('button, a') && node.textContent,
    node.querySelector('form[id]')?.getAttribute('id'),
  ]);
}

/** A form keeps what was typed in it even when it moves to another part of the page. */
function foundElsewhere(next: Node): Node | null {
  return next instanceof HTMLFormElement ? document.forms.namedItem(next.getAttribute('id') ?? '') : null;
}

function create(next: Node): Node {
  const node = document.importNode(next, false);
  drawn.set(node, next.cloneNode(false));
  return node;
}

function patch(node: Node, next: Node): Node {
  const last = drawn.get(node) ?? node;
  // A form that is being sent is drawn again when its own answer comes.
  const isBusy = node instanceof HTMLFormElement && node.hasAttribute('aria-busy');
  const isSame = !outOfDate.has(node) && last.isEqualNode(next);
  if (isBusy || isSame) return node;
  if (node instanceof Element && last instanceof Element && next instanceof Element) {
    for (const name of new Set([...last.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      // The server opens a `details` to show a refused form. Only the reader closes one.
      if (value === last.getAttribute(name) || (name === 'open' && value === null)) continue;
      if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
    patchChildren(node, next);
  } else node.nodeValue = next.nodeValue;
  drawn.set(node, next);
  return node;
}
