// Building a bet from chips, and playing a hand.

import { h } from "../../core/dom.js";
import { amountInput, moveButton, plainMove, rack, refillButton, within } from "../../table/controls.js";

const OPENING_BET = 10;

function betting(table, offer) {
  const { draft } = table;
  const amount = draft.amount ?? within(draft.lastBet ?? OPENING_BET, offer);
  // The first chip replaces the suggested bet; further chips add to it.
  const addChip = (worth) => table.edit({ amount: within(Number(draft.amount ?? 0) + worth, offer) });
  function onsubmit(event) {
    event.preventDefault();
    table.moveInTurn(`bet/${Number(amount)}`);
    table.edit({ amount: null, lastBet: Number(amount) });
  }
  return h(
    "form.controls",
    { onsubmit },
    rack(offer.Min, addChip),
    h(
      "div.moves",
      h("button.quiet", { type: "button", onclick: () => table.edit({ amount: "" }) }, "Clear"),
      amountInput("Bet", amount, offer, (typed) => table.edit({ amount: typed })),
      moveButton("Bet", "B", (event) => event.currentTarget.form.requestSubmit(), "primary"),
    ),
  );
}

export function controls(table) {
  const { view } = table;
  const offer = table.offer("bet");
  if (offer) return betting(table, offer);
  const staked = view.Players.some((player) => player.Id === view.You.Id && player.NextBet);
  if (view.Phase === "Betting" && !staked) return h("div.controls", refillButton(table));
  return h(
    "div.controls",
    h(
      "div.moves",
      plainMove(table, "hit", "Hit", "H", "go"),
      plainMove(table, "stand", "Stand", "S", "stop"),
      plainMove(table, "double", "Double", "D"),
      plainMove(table, "split", "Split", "P"),
      view.Options.surrender && plainMove(table, "surrender", "Surrender", "U"),
      table.offer("insurance") && plainMove(table, "insurance", "Insurance", "I", "primary"),
    ),
  );
}
