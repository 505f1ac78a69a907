const REFRESH_MS = 3000;

export function pollFragment(element: HTMLElement, url: string): void {
  let last = '';
  setInterval(async () => {
    const response = document.hidden ? null : await fetch(url).catch(() => null);
    const markup = response?.ok ? await response.text() : last;
    if (markup !== last) element.innerHTML = markup;
    last = markup;
  }, REFRESH_MS);
}
