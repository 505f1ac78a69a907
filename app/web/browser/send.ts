import { update } from './update.js';

const NO_ANSWER = 'Steward did not answer. What you typed is still here: try again, and it will be done only once.';

/** The key of each form whose answer was lost. With the same key, the server does not act twice. */
const unanswered = new WeakMap<HTMLFormElement, FormDataEntryValue>();

/** Sends every form that returns to this page in the background, and shows its result in place. */
export function sendFormsInBackground(): void {
  document.addEventListener('submit', (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    const fields = new FormData(form, submitter);
    if (String(fields.get('back')).split('?')[0] !== location.pathname) return;
    event.preventDefault();
    if (!form.hasAttribute('aria-busy')) void send(form, submitter, fields);
  });
}

async function send(form: HTMLFormElement, button: HTMLElement | null, fields: FormData): Promise<void> {
  const typed = typedIn(form);
  const key = unanswered.get(form) ?? fields.get('key');
  if (key) {
    fields.set('key', key);
    unanswered.set(form, key);
  }
  form.setAttribute('aria-busy', 'true');
  button?.classList.add('working');
  const address = button?.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
  const answer = await post(address, fields).catch(() => null);
  form.removeAttribute('aria-busy');
  button?.classList.remove('working');
  if (!answer?.ok) {
    showFailure(form, answer?.page.querySelector('main p')?.textContent ?? NO_ANSWER);
    return;
  }

  unanswered.delete(form);
  const isTypedSince = typedIn(form) !== typed;
  document.title = answer.page.title;
  update(document.body, answer.page.body, form);
  if (!isTypedSince && !answer.page.querySelector('#notice [role=alert]')) form.reset();
}

async function post(address: string, fields: FormData): Promise<{ ok: boolean; page: Document }> {
  const body = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));
  const response = await fetch(address, { method: 'POST', body });
  return { ok: response.ok, page: new DOMParser().parseFromString(await response.text(), 'text/html') };
}

function typedIn(form: HTMLFormElement): string {
  return JSON.stringify([...new FormData(form)]);
}

function showFailure(form: HTMLFormElement, text: string): void {
  const notice = document.getElementById('notice');
  const failure = document.querySelector<HTMLTemplateElement>('template#failure')?.content.cloneNode(true);
  if (!notice || !(failure instanceof DocumentFragment)) return;
  failure.querySelector('[role=alert]')?.append(text);
  update(notice, failure, form);
  for (const close of notice.querySelectorAll('input')) close.checked = false;
}
