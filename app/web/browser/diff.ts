/** Opens a changed file, or its next part, under its link. If that fails, the link is followed as it is without script. */
export function openFilesInPlace(): void {
  document.addEventListener('click', (event) => {
    const link =
      event.target instanceof Element && event.target.closest('.change :is(a.file[href^="/"], .lines a.more)');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const lines = link.nextElementSibling;
    if (lines instanceof HTMLElement) {
      lines.hidden = !lines.hidden;
      link.ariaExpanded = String(!lines.hidden);
    } else if (link.ariaBusy !== 'true') void load(link);
  });
}

async function load(link: HTMLAnchorElement): Promise<void> {
  link.ariaBusy = 'true';
  const markup = await fetch(`${link.pathname}/lines${link.search}`)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  link.ariaBusy = null;
  if (markup === null) return location.assign(link.href);
  const lines = document.createElement('div');
  lines.className = 'lines';
  lines.innerHTML = markup;
  link.after(lines);
  link.ariaExpanded = 'true';
}
