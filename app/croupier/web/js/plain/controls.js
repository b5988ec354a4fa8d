// A form for each move on offer, built from `You.Actions` and the move's entry in `/v1/games`.

import { h } from "../core/dom.js";
import { spaced } from "../core/format.js";
import { amountInput, moveButton, refillButton } from "../table/controls.js";

const PATH_PARAMETER = /\{(\w+)\}/g;

const pathParameters = (move) => [...move.Route.matchAll(PATH_PARAMETER)].map(([, name]) => name);

/** The kinds and numbers to choose from, and the offer that the choice falls on. A choice that has gone is replaced. */
function choose(offers, draft) {
  const kinds = [...new Set(offers.map((offer) => offer.On).filter(Boolean))];
  const on = kinds.find((kind) => kind === draft.on) ?? kinds[0];
  const alike = offers.filter((offer) => !on || offer.On === on);
  const numbers = alike.flatMap((offer) => offer.Numbers ?? []).sort((one, other) => one - other);
  const number = numbers.find((each) => String(each) === draft.number) ?? numbers[0];
  const offer = alike.find((each) => each.Numbers?.includes(number)) ?? alike[0];
  return { kinds, on, numbers, number, offer };
}

function send(table, move, values) {
  const route = move.Route.replace(PATH_PARAMETER, (_, name) => encodeURIComponent(values[name]));
  const query = Object.fromEntries(move.Query.map((name) => [name, values[name] || null]));
  table.moveInTurn(route, query, { stake: move.Route.includes("{coins}") ? Number(values.coins) : undefined });
}

/** The fields and the button for one move, or nothing while it is not on offer. */
export function moveForm(table, action) {
  const move = table.game.moves.find((each) => each.Action === action);
  const offers = table.view.You?.Actions.filter((each) => each.Action === action);
  if (!move || !offers?.length) return null;
  const draftKey = `form.${action}`;
  const draft = table.draft[draftKey] ?? {};
  const edit = (name, value) => table.edit({ [draftKey]: { ...draft, [name]: value } });
  const { kinds, on, numbers, number, offer } = choose(offers, draft);
  const inPath = pathParameters(move);

  function field(name) {
    const props = { key: name, name, "aria-label": spaced(name), oninput: (event) => edit(name, event.target.value) };
    const menu = (choices, chosen) =>
      h(
        "select",
        { ...props, value: chosen },
        choices.map((choice) => h("option", { key: choice, value: choice }, spaced(String(choice)))),
      );
    if (name === "coins") return amountInput("Coins", draft.coins ?? offer.Min, offer, (typed) => edit(name, typed));
    if (name === "on" && kinds.length) return menu(kinds, on);
    if (name === "number" && offer.Numbers) return numbers.length > 0 && menu(numbers, number);
    // The offer says nothing of this parameter, so the player types it and the server checks it.
    return h("input.amount", { ...props, placeholder: spaced(name), required: inPath.includes(name) });
  }

  function onsubmit(event) {
    event.preventDefault();
    const coins = String(Number(draft.coins ?? offer.Min));
    send(table, move, { ...Object.fromEntries(new FormData(event.target)), coins });
  }

  return h(
    "form.moves.move-form",
    { key: action, title: move.Description, onsubmit },
    [...move.Query, ...inPath].map(field),
    moveButton(spaced(action), null, (event) => event.currentTarget.form.requestSubmit(), "primary"),
  );
}

export function controls(table) {
  const { Actions, Balance } = table.view.You;
  return h(
    "div.controls",
    table.game.moves.map((move) => moveForm(table, move.Action)),
    !Actions.length && Balance === 0 && refillButton(table),
  );
}
