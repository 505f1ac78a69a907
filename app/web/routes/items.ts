import * as items from '../../usecases/items.js';
import { itemPage, itemsPage } from '../pages/items.js';
import type { Site } from '../site.js';

export function addItemRoutes({ session, page }: Site): void {
  page('/items', ({ c }) => itemsPage(session, c.req.query()));
  page('/items/:id', ({ id }) => itemPage(items.show(session, id), session.config.timezone));
}
