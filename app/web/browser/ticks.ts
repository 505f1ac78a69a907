/** Ticks or unticks all of a form's rows at once. Without script, the same buttons have the server do it. */
export function tickRowsInPlace(): void {
  document.addEventListener('click', (event) => {
    const button = event.target;
    if (!(button instanceof HTMLButtonElement) || !button.matches('.tick-all button')) return;
    event.preventDefault();
    for (const box of button.form?.querySelectorAll<HTMLInputElement>('.row input') ?? [])
      box.checked = button.value === 'all';
  });
}
