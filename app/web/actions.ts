import type { Context, Hono } from 'hono';
import type { z } from 'zod';
import { ringDoorbell } from '../../core/doorbell.js';
import { StewardError } from '../../core/errors.js';
import { sha256 } from '../../core/text/text.js';
import type { Workspace } from '../../core/workspace.js';
import type { FlashMessage, FlashStore } from './flash-store.js';
import { HttpError } from './http-error.js';

/** A POST route under `/api`. */
export interface JsonRoute<Input, Result = Pick<ActionResult, 'json'>> {
  /** Such as `/items/:id/park`. */
  path: string;
  /** The JSON body. */
  input: z.ZodType<Input>;
  run(id: string, input: Input): Result | Promise<Result>;
}

/** Something that the author can do. It gets a route for a form, and the same one under `/api` for JSON. */
export interface Action<Input> extends JsonRoute<Input, ActionResult> {
  /** Turns a form into the JSON body. By default, each field that is filled in is a key. */
  fromForm?(form: FormData, id: string): unknown;
}

export interface ActionResult {
  /** For the author. */
  said: string;
  /** In the shape of the CLI's `--json`. */
  json: object;
}

const MAX_REMEMBERED = 200;
const OWN_FIELDS = ['back', 'form', 'key'];

export class Actions {
  /** A form that is sent again, as by a double tap, does nothing more and gets the first result. */
  private readonly sentForms = new Map<string, Promise<FlashMessage>>();

  constructor(
    private readonly app: Hono,
    private readonly flashes: FlashStore,
    private readonly workspace: Workspace,
  ) {}

  addJsonRoute<Input>(route: JsonRoute<Input>): void {
    this.app.post(`/api${route.path}`, async (c) => {
      const { json } = await this.run(route, idOf(c), await jsonBody(c));
      return c.json(json);
    });
  }

  add<Input>(action: Action<Input>): void {
    this.addJsonRoute(action);
    this.app.post(action.path, async (c) => {
      const form = await c.req.formData().catch(() => {
        throw new HttpError(400, 'usage', 'That is not a form.');
      });
      const flash = await this.once(c.req.path, form, () => this.submit(action, idOf(c), form));
      return c.redirect(addressAfter(form, this.flashes.add(flash)), 303);
    });
  }

  private async run<Input, Result>(action: JsonRoute<Input, Result>, id: string, body: unknown): Promise<Result> {
    const parsed = action.input.safeParse(body);
    if (!parsed.success) throw new StewardError('usage', sayIssues(parsed.error));
    try {
      return await action.run(id, parsed.data);
    } finally {
      // The lease holder may have work to do now, even if the action failed.
      ringDoorbell(this.workspace.doorbell);
    }
  }

  private async submit<Input>(action: Action<Input>, id: string, form: FormData): Promise<FlashMessage> {
    const formId = formField(form, 'form');
    // A button named `redraw` only asks for the form again, with what it holds.
    if (form.has('redraw')) return { text: '', failed: false, form: formId, fields: form };
    try {
      const { said } = await this.run(action, id, (action.fromForm ?? filledFields)(form, id));
      return { text: said, failed: false, form: formId, fields: null };
    } catch (error) {
      if (!(error instanceof StewardError)) throw error;
      return { text: error.message, failed: true, form: formId, fields: form };
    }
  }

  private async once(path: string, form: FormData, submit: () => Promise<FlashMessage>): Promise<FlashMessage> {
    if (!form.has('key')) return submit();
    const key = sha256(JSON.stringify([path, [...form].filter(([name]) => name !== 'back')]));
    const result = this.sentForms.get(key) ?? submit();
    this.sentForms.set(key, result);
    for (const old of [...this.sentForms.keys()].slice(0, -MAX_REMEMBERED)) this.sentForms.delete(old);
    const flash = await result.catch((error: unknown) => {
      this.sentForms.delete(key);
      throw error;
    });
    if (flash.failed) this.sentForms.delete(key);
    return flash;
  }
}

export function formField(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : '';
}

export function filledFields(form: FormData): Record<string, string> {
  const names = [...form.keys()].filter((name) => !OWN_FIELDS.includes(name) && formField(form, name) !== '');
  return Object.fromEntries(names.map((name) => [name, formField(form, name)]));
}

function idOf(c: Context): string {
  return c.req.param('id') ?? '';
}

async function jsonBody(c: Context): Promise<unknown> {
  if ((await c.req.text()).trim() === '') return {};
  return c.req.json().catch(() => {
    throw new HttpError(400, 'usage', 'The body must be JSON.');
  });
}

function sayIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message}.`).join(' ');
}

/** The form's own page, at the form. Only a path on this server is followed. */
function addressAfter(form: FormData, flashKey: string): string {
  const [, path = '/', query] = /^((?:\/[\w%-][\w%.-]*)*\/?)(?:\?(.*))?$/.exec(formField(form, 'back')) ?? [];
  const search = new URLSearchParams(query);
  search.set('done', flashKey);
  const place = encodeURIComponent(formField(form, 'form'));
  return `${path || '/'}?${search}${place ? `#${place}` : ''}`;
}
