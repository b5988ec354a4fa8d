// Picking a chip, rolling, and taking bets down.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { panel } from "../../table/aside.js";
import { amountInput, plainMove, rack, refillButton } from "../../table/controls.js";
import { dice } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { betName } from "./bets.js";
import { pickedChip } from "./spot.js";

export function controls(table) {
  const { view } = table;
  if (view.You.Balance < view.Options.minBet && !mine(view).Bet) return h("div.controls", refillButton(table));
  const picked = pickedChip(table);
  const pick = (chip) => table.edit({ chip });
  return h(
    "div.controls",
    h(
      "div.stake",
      rack(view.Options.minBet, pick, Number(picked)),
      amountInput("Coins for each click", picked, { Min: 1 }, pick),
    ),
    h(
      "div.moves",
      // On a phone the table's own dice are often scrolled out of sight.
      view.Dice && dice(view.Dice, view.RoundId),
      plainMove(table, "passDice", "Pass dice", "P"),
      plainMove(table, "roll", "Roll", "R", "primary"),
    ),
  );
}

function betRow(table, bet) {
  const removable = table.view.You.Actions.some((each) => each.BetId === bet.Id);
  return h(
    "li",
    { key: bet.Id },
    h("span", betName(bet), bet.Hits?.length > 0 && h("small", `Hit: ${bet.Hits.join(", ")}`)),
    h("b", coins(bet.Coins)),
    h(
      "button.tag",
      {
        "aria-label": `Take down ${betName(bet)}`,
        title: removable ? "Take down" : "This bet has to stay",
        disabled: !removable,
        onclick: () => table.move(`remove/${bet.Id}`),
      },
      "×",
    ),
  );
}

export function panels(table) {
  const you = mine(table.view);
  if (!you) return null;
  return [
    panel(
      "Your bets",
      you.Bets.length
        ? h(
            "ul.tally",
            you.Bets.map((bet) => betRow(table, bet)),
          )
        : h("p.muted", "Pick a chip, then click the layout."),
    ),
    you.Results.length > 0 &&
      panel(
        "Last roll",
        h(
          "ul.tally",
          you.Results.map((result) =>
            h("li", h("span", `${betName(result)} for ${coins(result.Coins)}`), net(result.WinMoney)),
          ),
        ),
      ),
  ];
}
