import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { ringDoorbell } from '../../core/doorbell.js';
import { StewardError } from '../../core/errors.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { rowId } from '../../core/records/card.js';
import type { Answer } from '../../decisions/answer.js';
import { prose } from '../../reports/render/markdown.js';
import type { Session } from '../session.js';
import { answerCard } from '../usecases/answer-card.js';
import * as cards from '../usecases/cards.js';
import * as constitution from '../usecases/constitution.js';
import type { CardDetails } from '../usecases/details.js';
import { vetoCard } from '../usecases/veto-card.js';
import { cardJson } from '../views/decisions.js';
import type { FlashMessage, FlashStore } from './flash-store.js';
import { HttpError } from './http-error.js';

const AnswerBody = z.strictObject({
  choice: z.string(),
  note: z.string().nullish(),
  except: z.array(z.string()).default([]),
});

/** The routes that record the author's decisions: answer, veto and ratify. */
export function answerRoutes(session: Session, flashes: FlashStore, signal: AbortSignal): Hono {
  const app = new Hono();
  const answer = (card: string, input: Omit<Answer, 'channel'>): Promise<{ card: CardDetails; said: string }> =>
    answerCard(session, card, { ...input, channel: 'web' }, NO_PROGRESS, signal);

  // The lease holder may have work to do now, even if the request failed.
  app.post('*', async (_, next) => {
    await next();
    ringDoorbell(session.workspace.doorbell);
  });

  /** Runs a form's action, then redirects back to the form's page with a flash message. */
  const formHandler =
    (action: (form: FormData, id: string) => string | Promise<string>) =>
    async (c: Context): Promise<Response> => {
      const form = await c.req.formData().catch(() => {
        throw new HttpError(400, 'usage', 'That is not a form.');
      });
      let flash: FlashMessage;
      try {
        flash = { text: await action(form, c.req.param('id') ?? ''), failed: false };
      } catch (error) {
        if (!(error instanceof StewardError)) throw error;
        flash = { text: error.message, failed: true };
      }
      const back = /^(\/[\w-]+)+$/.exec(formField(form, 'back'))?.[0] ?? '/';
      return c.redirect(`${back}?done=${flashes.add(flash)}`, 303);
    };

  app.post('/api/cards/:id/answer', async (c) => {
    const { data } = AnswerBody.safeParse(await c.req.json().catch(() => null));
    if (!data)
      throw new HttpError(
        400,
        'usage',
        'The body must be JSON such as {"choice": "park", "note": "why"}, with no other key but "except".',
      );
    const { card, said } = await answer(c.req.param('id'), {
      choice: data.choice,
      note: data.note?.trim() || null,
      except: data.except,
    });
    return c.json({ ...cardJson(card), said });
  });

  app.post(
    '/cards/:id/answer',
    formHandler(async (form, id) => {
      const card = cards.show(session, id);
      const choice = formField(form, 'choice');
      const words = formField(form, 'words');
      const ticked = form.getAll('row');
      const except =
        card.hasCheckboxes && card.rows.length > 1 ? card.rows.map(rowId).filter((row) => !ticked.includes(row)) : [];
      if (except.length > 0 && except.length === card.rows.length)
        throw new StewardError('usage', 'No row is ticked, so that answer would apply to nothing.');
      // The typed words are a note if a button was pressed. Otherwise they are the answer.
      const note = choice && words ? words : null;
      const { said } = await answer(card.id, { choice: choice || words, note, except });
      return said;
    }),
  );

  app.post(
    '/cards/:id/veto',
    formHandler((_, id) => {
      const { undone } = vetoCard(session, id, null);
      return prose('The stand-in’s answer is vetoed.', ...undone);
    }),
  );

  app.post(
    '/constitution/:id/ratify',
    formHandler((form, id) => {
      const clause = constitution.show(session).clauses.find((candidate) => candidate.id === id);
      if (!clause || (clause.written?.hash ?? 'repeal') !== formField(form, 'hash')) {
        throw new StewardError('refused', 'That clause has been edited since this page was drawn. Read it again.');
      }
      return constitution.ratify(session, [clause]).length > 0
        ? `${clause.state === 'deleted' ? 'Repealed' : 'Ratified'} “${clause.title}”.`
        : 'It is in force already.';
    }),
  );
  return app;
}

function formField(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : '';
}
