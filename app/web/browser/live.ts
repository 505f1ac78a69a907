import { update } from './update.js';

const REFRESH_MS = 3000;

export function pollFragment(element: HTMLElement, url: string): void {
  setInterval(async () => {
    const markup = document.hidden ? null : await read(url).catch(() => null);
    if (markup === null) return;
    const template = document.createElement('template');
    template.innerHTML = markup;
    update(element, template.content);
  }, REFRESH_MS);
}

async function read(url: string): Promise<string | null> {
  const response = await fetch(url);
  return response.ok ? response.text() : null;
}
