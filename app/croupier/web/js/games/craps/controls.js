// Picking a chip, rolling, and taking bets down.

import { h } from "../../core/dom.js";
import { coins } from "../../core/format.js";
import { amountInput, moveButton, plainMove, rack, refillButton } from "../../table/controls.js";
import { panel } from "../../table/panel.js";
import { mine } from "../../table/seating.js";
import { betName, isOff, roundingHint } from "./bets.js";
import { canTakeDown, latestBet, pickedChip, undo } from "./betting.js";

function undoButton(table) {
  const latest = latestBet(table);
  // While a move is on its way, the latest bet is not the one that the player has in mind.
  const ready = latest && !table.busy && canTakeDown(table, latest.bet);
  return moveButton("Undo", "U", ready && (() => undo(table, latest)), "quiet");
}

function workingSwitch({ draft, edit }) {
  const props = {
    type: "button",
    title: "Have the place, buy and come odds bets that you make work on a come-out",
    "aria-pressed": Boolean(draft.working),
    "aria-keyshortcuts": "W",
    onclick: () => edit({ working: !draft.working }),
  };
  return h("button.move.quiet", props, "Working", h("kbd", { "aria-hidden": true }, "W"));
}

export function controls(table) {
  const { view, draft } = table;
  if (view.You.Balance < view.Options.minBet && !mine(view).Bet && !["Rolling", "Paying"].includes(view.Phase)) {
    return h("div.controls", refillButton(table));
  }
  const picked = pickedChip(table);
  return h(
    "div.controls",
    h(
      "div.stake",
      rack(view.Options.minBet, (chip) => table.edit({ chip, typed: null }), draft.typed == null ? picked : null),
      amountInput("Coins for each click", draft.typed ?? picked, { Min: 1 }, (typed) => table.edit({ typed })),
    ),
    h(
      "div.moves",
      workingSwitch(table),
      undoButton(table),
      plainMove(table, "passDice", "Pass dice", "P"),
      plainMove(table, "roll", "Roll", "R", "primary"),
    ),
  );
}

function betRow(table, bet) {
  const removable = canTakeDown(table, bet);
  const notes = [
    bet.Hits?.length > 0 && `Hit: ${bet.Hits.join(", ")}`,
    isOff(bet, table.view) && "Off for the come-out",
    bet.WorksOnComeOut && "Works on come-outs",
    roundingHint(bet),
  ];
  return h(
    "li",
    { key: bet.Id },
    h(
      "span",
      betName(bet),
      notes.map((note) => note && h("small", note)),
    ),
    h("b", coins(bet.Coins)),
    h(
      "button.tag",
      {
        "aria-label": `Take down ${betName(bet)}`,
        title: removable ? "Take down" : "This bet cannot come down now",
        disabled: !removable,
        onclick: () => table.moveInTurn(`remove/${bet.Id}`),
      },
      "×",
    ),
  );
}

export function panels(table) {
  const bets = mine(table.view)?.Bets;
  if (!bets) return null;
  const rows = bets.map((bet) => betRow(table, bet));
  return panel("Your bets", rows.length ? h("ul.tally", rows) : h("p.muted", "Pick a chip, then click the layout."));
}
