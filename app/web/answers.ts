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
import type { Flash, Flashes } from './flashes.js';
import { Refusal } from './refusal.js';

const Body = z.strictObject({
  choice: z.string(),
  note: z.string().nullish(),
  except: z.array(z.string()).default([]),
});

/** Everything by which the author decides something from a page or a program. */
export function answerRoutes(session: Session, flashes: Flashes, signal: AbortSignal): Hono {
  const app = new Hono();
  const answer = (card: string, given: Omit<Answer, 'channel'>): Promise<{ card: CardDetails; said: string }> =>
    answerCard(session, card, { ...given, channel: 'web' }, NO_PROGRESS, signal);

  // Whatever came of it, the lease holder may now have something to do.
  app.post('*', async (_, next) => {
    await next();
    ringDoorbell(session.workspace.doorbell);
  });

  /** Does what a form asks, and goes back to its page, which says what came of it. */
  const posted =
    (act: (form: FormData, id: string) => string | Promise<string>) =>
    async (c: Context): Promise<Response> => {
      const form = await c.req.formData().catch(() => {
        throw new Refusal(400, 'usage', 'That is not a form.');
      });
      let flash: Flash;
      try {
        flash = { text: await act(form, c.req.param('id') ?? ''), failed: false };
      } catch (error) {
        if (!(error instanceof StewardError)) throw error;
        flash = { text: error.message, failed: true };
      }
      const back = /^(\/[\w-]+)+$/.exec(field(form, 'back'))?.[0] ?? '/';
      return c.redirect(`${back}?done=${flashes.put(flash)}`, 303);
    };

  app.post('/api/cards/:id/answer', async (c) => {
    const { data } = Body.safeParse(await c.req.json().catch(() => null));
    if (!data)
      throw new Refusal(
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
    posted(async (form, id) => {
      const card = cards.show(session, id);
      const choice = field(form, 'choice');
      const words = field(form, 'words');
      const ticked = form.getAll('row');
      const except =
        card.hasTicks && card.rows.length > 1 ? card.rows.map(rowId).filter((row) => !ticked.includes(row)) : [];
      if (except.length > 0 && except.length === card.rows.length)
        throw new StewardError('usage', 'No row is ticked, so that answer would apply to nothing.');
      return (await answer(card.id, { choice: choice || words, note: (choice && words) || null, except })).said;
    }),
  );

  app.post(
    '/cards/:id/veto',
    posted((_, id) => {
      const { undone } = vetoCard(session, id, null);
      return prose('The stand-in’s answer is vetoed.', ...undone);
    }),
  );

  app.post(
    '/constitution/:id/ratify',
    posted((form, id) => {
      const article = constitution.show(session).articles.find((known) => known.id === id);
      if (!article || (article.written?.hash ?? 'repeal') !== field(form, 'hash')) {
        throw new StewardError('refused', 'That clause has been edited since this page was drawn. Read it again.');
      }
      return constitution.ratify(session, [article]).length > 0
        ? `${article.state === 'deleted' ? 'Repealed' : 'Ratified'} “${article.title}”.`
        : 'It is in force already.';
    }),
  );
  return app;
}

function field(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : '';
}
