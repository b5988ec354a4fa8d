// The API's lists, which are newest first and go back by `before`.

import { get } from "./api.js";
import { h } from "./dom.js";
import { guarded } from "./overlays.js";

/** `key` names the list in the answer. */
export function pagedList(path, key, limit) {
  const list = {
    items: [],
    more: false,
    async load() {
      const page = (await get(path, { limit, before: list.items.at(-1)?.Id }))[key];
      list.items.push(...page);
      list.more = page.length === limit;
    },
    moreButton(label, redraw) {
      return list.more && h("button.more", { onclick: guarded(() => list.load().then(redraw)) }, label);
    },
  };
  return list;
}
