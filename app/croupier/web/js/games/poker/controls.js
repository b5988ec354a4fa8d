// The three moves of a turn keep a place of their own. Beside them are the size of a raise in the player's turn, and
// the other controls outside it, so that a late press on one of those can stake nothing.

import { h } from "../../core/dom.js";
import { coins, counted } from "../../core/format.js";
import { field, formDialog, guarded } from "../../core/overlays.js";
import { amountInput, exactAmount, moveButton, plainMove, refillButton, within } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { checksOrFolds, topUp } from "./advance.js";
import { situation } from "./events.js";
import { isBroke } from "./players.js";

const POT_SHARES = [
  ["½ pot", 0.5],
  ["¾ pot", 0.75],
  ["Pot", 1],
];

/** Under a limit, the largest raise may be less than the whole stack. */
const isAllIn = (table, offer, total) => Boolean(table.offer("allIn")) && total === offer.Max;

function sizing(table, offer, amount, choose) {
  const { CurrentBet, Pot, You } = table.view;
  const presets = [
    ["Min", offer.Min],
    ...POT_SHARES.map(([label, share]) => [label, CurrentBet + share * (Pot + You.ToCall)]),
    ...(table.offer("allIn") ? [["Max", offer.Max]] : []),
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

function play(table, route, allIn) {
  const text = `This stakes your whole stack of ${coins(mine(table.view).Stack)}.`;
  table.moveInTurn(route, {}, { confirm: allIn && { title: "Go all in?", text, button: "All in" } });
}

function callButton(table) {
  if (!table.offer("call")) return plainMove(table, "check", "Check", "C", "go");
  const { ToCall } = table.view.You;
  const allIn = ToCall >= mine(table.view).Stack;
  return moveButton(`Call ${coins(ToCall)}`, "C", () => play(table, "call", allIn), "go");
}

function raiseLabel(table, offer, amount) {
  if (!offer) return "Raise";
  const verb = offer.Action === "bet" ? "Bet" : "Raise";
  if (!Number.isInteger(amount) || amount < offer.Min || amount > offer.Max) return verb;
  return `${isAllIn(table, offer, amount) ? "All in for" : verb === "Bet" ? verb : "Raise to"} ${coins(amount)}`;
}

function askTopUp(table, { Min, Max }) {
  const value = within(table.view.Options.maxBuyIn / 2 - mine(table.view).Stack, { Min, Max });
  formDialog(() => ({
    title: "Add to your stack",
    button: "Top up",
    fields: field(
      "Coins",
      { name: "amount", type: "number", required: true, min: Min, max: Max, value },
      `${coins(Min)} to ${coins(Max)}`,
    ),
    submit: ({ amount }) => topUp(table, Number(amount)),
  }));
}

function topUpButton(table) {
  if (table.draft.topUp) return moveButton("Cancel top-up", "T", () => table.edit({ topUp: null }), "quiet");
  const offer = table.offer("topUp");
  const look = isBroke(mine(table.view)) ? "primary" : "quiet";
  return moveButton("Top up", "T", offer && (() => askTopUp(table, offer)), look);
}

function sittingButton(table) {
  const out = table.offer("sitIn") || mine(table.view).State === "SittingOut";
  const action = out ? "sitIn" : "sitOut";
  const press = table.offer(action) && guarded(() => table.send(action));
  return out ? moveButton("Sit in", "I", press, "primary") : moveButton("Sit out", "O", press, "quiet");
}

function checkFoldButton(table) {
  const { view } = table;
  const chosen = checksOrFolds(table);
  const open = !view.Finished && view.Phase !== "Showdown" && mine(view).State === "Active" && !table.offer("fold");
  const props = {
    type: "button",
    onclick: () => table.edit({ checkFold: chosen ? null : view.RoundId }),
    "aria-pressed": open && chosen,
    "aria-disabled": !open,
    "aria-keyshortcuts": "K",
  };
  return h("button.move.quiet.check-fold", props, "Check/fold", h("kbd", { "aria-hidden": true }, "K"));
}

function outOfTurn(table) {
  const { You, Options, TournamentId } = table.view;
  const needsCoins = !TournamentId && isBroke(mine(table.view)) && You.Balance < Options.minBuyIn;
  if (needsCoins) return h("div.between", refillButton(table));
  return h(
    "div.between",
    checkFoldButton(table),
    // In the place of Check/fold, a press that the deal overtakes would fold the new hand.
    Options.showdown === "muck" && plainMove(table, "show", "Show", "S", "go"),
    // In a tournament, sitting out is leaving, which the page explains first.
    !TournamentId && [sittingButton(table), topUpButton(table)],
    plainMove(table, "deal", "Deal", "D", "primary"),
  );
}

export function controls(table) {
  const { view, draft } = table;
  const offer = table.offer("raise") ?? table.offer("bet");
  const turn = String(situation(view));
  const hasRange = offer && offer.Min < offer.Max;
  const amount = hasRange && draft.turn === turn ? draft.amount : offer?.Min;
  const choose = (chosen) => table.edit({ turn, amount: chosen });
  function onsubmit(event) {
    event.preventDefault();
    const total = offer && exactAmount(amount, offer);
    if (total) play(table, `${offer.Action}/${total}`, isAllIn(table, offer, total));
  }
  const submit = offer && ((event) => event.currentTarget.form.requestSubmit());
  return h(
    "form.controls.betting",
    { onsubmit, noValidate: true },
    hasRange ? sizing(table, offer, amount, choose) : outOfTurn(table),
    h(
      "div.moves",
      plainMove(table, "fold", "Fold", "F", "stop"),
      callButton(table),
      moveButton(raiseLabel(table, offer, Number(amount)), "R", submit, "primary", offer?.Action),
    ),
  );
}

function buyInRule({ minBuyIn, maxBuyIn, rejoinSeconds }) {
  const range = `Buy in for ${coins(minBuyIn)} to ${coins(maxBuyIn)}.`;
  if (!rejoinSeconds) return range;
  const time = rejoinSeconds % 60 ? counted(rejoinSeconds, "second") : counted(rejoinSeconds / 60, "minute");
  return `${range} Within ${time} of leaving, bring at least the stack that you left with. A blank buy-in does that.`;
}

export const sitFields = ({ Options }) => [
  h("span.muted", { id: "buy-in-range" }, buyInRule(Options)),
  h("input.amount", {
    name: "buyIn",
    type: "number",
    min: Options.minBuyIn,
    // A stack that must come back may be over the most buy-in, and only the server knows it.
    max: Options.rejoinSeconds ? null : Options.maxBuyIn,
    placeholder: "Buy-in",
    "aria-label": "Buy-in",
    "aria-describedby": "buy-in-range",
  }),
];
