// The API's lists, which go on by `before`.

import { get } from "./api.js";
import { h } from "./dom.js";
import { guarded } from "./overlays.js";

const LARGEST_PAGE = 200;

/** A list in a live order can give an entry again on a later page. */
const distinct = (items) => [...new Map(items.map((item) => [item.Id, item])).values()];

/**
 * `key` names the list in the answer. `place` is the screen's, and keeps the list's length for when the player comes
 * back. Draw each entry with its `Id` as `data-id`, so that the focus can go to the first that is new.
 */
export function pagedList({ path, key, query, pageSize, place }) {
  let before;
  let queue = Promise.resolve();

  /** One request at a time, so that a reload never undoes a longer list. */
  function inTurn(work) {
    queue = queue.catch(() => null).then(work);
    return queue;
  }

  async function read(count, from) {
    const found = { items: [], before: from, more: true };
    while (found.more && found.items.length < count) {
      const limit = Math.min(count - found.items.length, LARGEST_PAGE);
      const answer = await get(path, { ...query, limit, before: found.before });
      found.firstAnswer ??= answer;
      found.items.push(...answer[key]);
      found.before = found.items.at(-1)?.Id;
      found.more = answer[key].length === limit;
    }
    return found;
  }

  const extend = guarded((redraw) =>
    inTurn(async () => {
      const known = list.items.length;
      const found = await read(pageSize, before);
      ({ before, more: list.more } = found);
      list.items = distinct([...list.items, ...found.items]);
      place.length = (place.length ?? pageSize) + pageSize;
      await redraw();
      const row = document.querySelector(`[data-id="${(list.items[known] ?? list.items.at(-1))?.Id}"]`);
      (row?.querySelector("a") ?? row)?.focus();
    }),
  );

  const list = {
    items: [],
    more: false,
    /** All the `data` that came with the first page. */
    firstAnswer: null,
    /** From the start, as far as it has been shown. */
    load: () =>
      inTurn(async () => {
        const found = await read(place.length ?? pageSize);
        ({ before, more: list.more, firstAnswer: list.firstAnswer } = found);
        list.items = distinct(found.items);
      }),
    moreButton: (label, redraw) => list.more && h("button.more", { onclick: () => extend(redraw) }, label),
  };
  return list;
}
