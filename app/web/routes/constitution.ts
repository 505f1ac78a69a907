import { z } from 'zod';
import { StewardError } from '../../../core/errors.js';
import * as constitution from '../../usecases/constitution.js';
import * as rulings from '../../usecases/rulings.js';
import { rulingJson } from '../../views/decisions.js';
import { constitutionPage } from '../pages/constitution.js';
import type { Site } from '../site.js';

export function addConstitutionRoutes({ session, page, actions }: Site): void {
  page('/constitution', ({ visit }) =>
    constitutionPage(visit, constitution.show(session), rulings.list(session, 'in force')),
  );

  actions.add({
    path: '/constitution/:id/ratify',
    input: z.strictObject({ hash: z.string() }),
    run(id, { hash }) {
      const clause = constitution.show(session).clauses.find((candidate) => candidate.id === id);
      if (!clause || (clause.written?.hash ?? 'repeal') !== hash)
        throw new StewardError('refused', 'That clause has been edited since this page was drawn. Read it again.');
      const said =
        constitution.ratify(session, [clause]).length > 0
          ? `${clause.state === 'deleted' ? 'Repealed' : 'Ratified'} “${clause.title}”.`
          : 'It is in force already.';
      return { said, json: { said } };
    },
  });
  actions.add({
    path: '/constitution/:id/revoke',
    input: z.strictObject({}),
    run(id) {
      const said = constitution.revoke(session, id);
      return { said, json: { said } };
    },
  });
  actions.add({
    path: '/rulings/:id/revoke',
    input: z.strictObject({ because: z.string().nullish() }),
    run(id, { because }) {
      const { ruling } = rulings.revoke(session, id, because ?? null);
      return { said: `${ruling.id} is revoked. What it has already done stays done.`, json: rulingJson(ruling) };
    },
  });
}
