// Betting, with the raise slider, and what a player may do between turns.

import { h } from "../../core/dom.js";
import { coins } from "../../core/format.js";
import { field, formDialog } from "../../core/overlays.js";
import { amountInput, moveButton, plainMove, refillButton, within } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { isBroke } from "./words.js";

const POT_SHARES = [
  ["½ pot", 0.5],
  ["¾ pot", 0.75],
  ["Pot", 1],
];

function sizing(table, offer, amount, choose) {
  const { CurrentBet, Pot, You } = table.view;
  const presets = [
    ["Min", offer.Min],
    ...POT_SHARES.map(([label, share]) => [label, CurrentBet + share * (Pot + You.ToCall)]),
  ];
  return h(
    "div.sizing",
    h(
      "div.presets",
      presets.map(([label, size]) =>
        h("button.small", { type: "button", onclick: () => choose(within(size, offer)) }, label),
      ),
    ),
    h("input.slider", {
      type: "range",
      min: offer.Min,
      max: offer.Max,
      value: amount,
      "aria-label": "Raise slider",
      oninput: (event) => choose(event.target.value),
    }),
    amountInput("Total for this street", amount, offer, choose),
  );
}

function betting(table) {
  const { view, draft } = table;
  const offer = table.offer("raise") ?? table.offer("bet");
  const turn = `${view.RoundId}/${view.Log.length}`;
  const amount = draft.turn === turn ? draft.amount : offer?.Min;
  const play = (route) => table.moveInTurn(route);
  const button = (action, label, hotkey, look) =>
    moveButton(label, hotkey, table.offer(action) && (() => play(action)), look);
  function onsubmit(event) {
    event.preventDefault();
    if (offer) play(`${offer.Action}/${Number(amount)}`);
  }
  const raiseLabel = offer ? `${offer.Action === "bet" ? "Bet" : "Raise to"} ${coins(Number(amount))}` : "Raise";
  return h(
    "form.controls",
    { onsubmit },
    offer && sizing(table, offer, amount, (chosen) => table.edit({ turn, amount: chosen })),
    h(
      "div.moves",
      button("fold", "Fold", "F", "stop"),
      table.offer("call")
        ? button("call", `Call ${coins(view.You.ToCall)}`, "C", "go")
        : button("check", "Check", "C", "go"),
      moveButton(
        raiseLabel,
        "R",
        offer && ((event) => event.currentTarget.form.requestSubmit()),
        "primary",
        offer?.Action,
      ),
      button("allIn", "All in"),
    ),
  );
}

function topUp(table, { Min, Max }) {
  const value = within(table.view.Options.maxBuyIn / 2 - mine(table.view).Stack, { Min, Max });
  formDialog(() => ({
    title: "Add to your stack",
    button: "Top up",
    fields: field(
      "Coins",
      { name: "amount", type: "number", required: true, min: Min, max: Max, value },
      `${coins(Min)} to ${coins(Max)}`,
    ),
    submit: ({ amount }) => table.send(`topUp/${Number(amount)}`),
  }));
}

export const sitFields = ({ Options }) =>
  h("input.amount", {
    name: "buyIn",
    type: "number",
    min: Options.minBuyIn,
    max: Options.maxBuyIn,
    placeholder: "Buy-in",
    "aria-label": "Buy-in",
  });

export function controls(table) {
  if (table.view.ToAct === table.view.You.Id) return betting(table);
  const more = table.offer("topUp");
  const topUpButton = (look) => more && moveButton("Top up", "T", () => topUp(table, more), look);
  if (isBroke(mine(table.view))) return h("div.controls", topUpButton("primary") ?? refillButton(table));
  // Sitting out is at the left, away from where the betting buttons were a moment ago.
  return h(
    "div.controls.between",
    h("div.moves", table.offer("sitOut") && plainMove(table, "sitOut", "Sit out", "O", "quiet"), topUpButton("quiet")),
    h(
      "div.moves",
      table.offer("sitIn") && plainMove(table, "sitIn", "Sit in", "I", "primary"),
      table.offer("deal") && plainMove(table, "deal", "Deal", "D", "primary"),
    ),
  );
}
