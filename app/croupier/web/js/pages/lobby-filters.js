// The lobby's search, filters and order. They are the query of `/v1/tables`, and the address keeps them.

import { addressQuery } from "../core/address.js";
import { h } from "../core/dom.js";

const MAX_SEARCH = 64;
const USUAL_ORDER = "active";
const ORDERS = [
  [USUAL_ORDER, "Busiest first"],
  ["newest", "Newest first"],
];

const filtersOf = (values) => ({
  q: values.get("q")?.slice(0, MAX_SEARCH) || null,
  game: values.get("game") || null,
  open: values.get("open") === "true" || null,
  sort: values.get("sort") === "newest" ? "newest" : USUAL_ORDER,
});

export const isFiltered = ({ q, game, open }) => Boolean(q || game || open);

export function filtersInAddress(games) {
  const values = addressQuery();
  if (!games.some((game) => game.name === values.get("game"))) values.delete("game");
  return filtersOf(values);
}

export function putInAddress(filters) {
  const chosen = Object.entries(filters).filter(([name, value]) => value && (name !== "sort" || value !== USUAL_ORDER));
  history.replaceState(history.state, "", `#/${chosen.length ? "?" : ""}${new URLSearchParams(chosen)}`);
}

const menu = (label, name, choices, chosen) =>
  h(
    "select",
    { name, "aria-label": label },
    choices.map(([value, text]) => h("option", { value, selected: value === (chosen ?? "") }, text)),
  );

export function filterForm({ q, game, open, sort }, games, onChange) {
  return h(
    "form.filters",
    {
      role: "search",
      onsubmit: (event) => event.preventDefault(),
      oninput: (event) => onChange(filtersOf(new FormData(event.currentTarget))),
    },
    h("input", {
      name: "q",
      type: "search",
      value: q ?? "",
      maxlength: MAX_SEARCH,
      placeholder: "Search by name",
      "aria-label": "Search tables",
    }),
    menu("Game", "game", [["", "All games"], ...games.map((each) => [each.name, each.title])], game),
    menu("Sort", "sort", ORDERS, sort),
    h(
      "label.check",
      h("input", { name: "open", type: "checkbox", value: "true", defaultChecked: Boolean(open) }),
      "With a free seat",
    ),
  );
}
