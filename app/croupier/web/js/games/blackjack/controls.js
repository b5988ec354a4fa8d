// Building a bet from chips, and playing a hand.

import { h } from "../../core/dom.js";
import { amountInput, exactAmount, moveButton, plainMove, rack, refillButton, within } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { isEvenMoney, isShort } from "./status.js";

const OPENING_BET = 10;

function betting(table) {
  const { draft, view } = table;
  const offer = table.offer("bet");
  // The form stays while no bet is on offer, as when the connection is lost, and keeps what was typed.
  const range = offer ?? { Min: view.Options.minBet, Max: Math.min(view.Options.maxBet, view.You.Balance) };
  const amount = draft.amount ?? within(draft.lastBet ?? OPENING_BET, range);
  // The first chip replaces the suggested bet; further chips add to it.
  const addChip = (worth) => table.edit({ amount: within(Number(draft.amount ?? 0) + worth, range) });
  async function onsubmit(event) {
    event.preventDefault();
    const stake = offer && exactAmount(amount, offer);
    if (stake && (await table.moveInTurn(`bet/${stake}`, {}, { stake }))) table.edit({ amount: null, lastBet: stake });
  }
  return h(
    "form.controls",
    { key: "betting", onsubmit, noValidate: true },
    rack(range.Min, addChip),
    h(
      "div.moves",
      h("button.quiet", { type: "button", onclick: () => table.edit({ amount: "" }) }, "Clear"),
      amountInput("Bet", amount, range, (typed) => table.edit({ amount: typed })),
      moveButton("Bet", "B", offer && ((event) => event.currentTarget.form.requestSubmit()), "primary"),
    ),
  );
}

function answers(table) {
  const { view } = table;
  const [take, decline] = isEvenMoney(view) ? ["Even money", "No even money"] : ["Insurance", "No insurance"];
  return h(
    "div.controls",
    { key: "answers" },
    h(
      "div.moves",
      plainMove(table, "noInsurance", decline, "N", "primary"),
      plainMove(table, "insurance", take, "I", null, Math.floor(mine(view).Bet / 2)),
    ),
  );
}

export function controls(table) {
  const { view } = table;
  if (view.Phase === "Betting" && !mine(view).NextBet) {
    return isShort(view) ? h("div.controls", refillButton(table)) : betting(table);
  }
  if (mine(view).Deciding) return answers(table);
  // Insurance keeps its place for the whole round, so that the other buttons do not shift once it is taken.
  const insurable = !view.Options.peek && view.Phase !== "Betting" && view.Dealer.Cards[0]?.Art === "Ace";
  const { Hands, ActiveHand } = mine(view);
  const bet = Hands[ActiveHand]?.Bet;
  return h(
    "div.controls.playing",
    h(
      "div.moves",
      plainMove(table, "hit", "Hit", "H", "go"),
      plainMove(table, "stand", "Stand", "S", "stop"),
      plainMove(table, "double", "Double", "D", null, bet),
      plainMove(table, "split", "Split", "P", null, bet),
      view.Options.surrender && plainMove(table, "surrender", "Surrender", "U"),
      insurable && plainMove(table, "insurance", "Insurance", "I", "primary", Math.floor(bet / 2)),
    ),
  );
}
