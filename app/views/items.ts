import type { Item } from '../../core/records/item.js';
import { iso } from '../../core/time/calendar.js';

export function itemJson(item: Item): object {
  const { id, ref, title, state, priority, labels, source, sourceState, file, line } = item;
  const times = { createdAt: iso(item.createdAt), lastSignalAt: iso(item.lastSignalAt), dueAt: iso(item.dueAt) };
  return {
    id,
    ref,
    title,
    state,
    priority,
    labels,
    dependsOn: item.dependsOn,
    ...times,
    source,
    sourceState,
    file,
    line,
    vanishedAt: iso(item.vanishedAt),
  };
}
