// What is happening at a hold'em table, in words.

import { h } from "../../core/dom.js";
import { coins, isolated, listed } from "../../core/format.js";
import { panel } from "../../table/aside.js";
import { timerOf } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { outcome } from "../../table/wording.js";

const VERBS = {
  ante: "antes",
  smallBlind: "posts the small blind,",
  bigBlind: "posts the big blind,",
  check: "checks",
  call: "calls",
  bet: "bets",
  raise: "raises to",
  allIn: "is all in for",
  fold: "folds",
};

export const everyone = (view) => [...view.Players, ...(view.Departed ?? [])];

export const isBroke = (player) => player.State === "SittingOut" && player.Stack === 0;

const absence = (you) => you?.State === "SittingOut" && (isBroke(you) ? "Your stack is empty" : "You are sitting out");

export const describeMove = ({ Action, Coins }) => VERBS[Action] + (Coins ? ` ${coins(Coins)}` : "");

export const potName = (index, pots) => (pots.length === 1 ? "Pot" : index ? `Side pot ${index}` : "Main pot");

const playerOf = (view, id) => everyone(view).find((player) => player.Id === id);
const nameOf = (view, id) => isolated(playerOf(view, id)?.Username ?? `Player ${id}`);

/** A sentence for each settled pot of a view or a round. */
export function awards(view) {
  return view.Pots.filter((pot) => pot.Winners.length).map((pot, index) => {
    const hand = playerOf(view, pot.Winners[0])?.Hand?.Name;
    const what =
      view.Pots.length > 1
        ? `${index ? "" : "the "}${potName(index, view.Pots).toLowerCase()} (${coins(pot.Coins)})`
        : coins(pot.Coins);
    const verb = pot.Winners.length > 1 ? "split" : "takes";
    return `${listed(pot.Winners.map((id) => nameOf(view, id)))} ${verb} ${what} ${hand ? `with ${hand}` : "uncontested"}`;
  });
}

function betweenHands(table, you) {
  const { view } = table;
  const timer = timerOf(view.Deadline, view.Options.autoDealSeconds);
  const yourPot = view.Pots.findIndex((pot) => pot.Winners.includes(you?.Id));
  const award = awards(view)[Math.max(yourPot, 0)];
  if (you?.WinMoney) return { ...outcome(you.WinMoney), detail: award, timer };
  if (absence(you)) return { headline: absence(you), detail: award, timer };
  if (view.Finished) return { headline: "The hand is over", detail: award, timer };
  return { headline: timer || table.offer("deal") ? "Ready to deal" : "Waiting for players", timer };
}

export function status(table) {
  const { view } = table;
  const you = mine(view);
  if (view.ToAct === null) return betweenHands(table, you);
  const timer = timerOf(view.Deadline, view.Options.turnSeconds);
  if (view.ToAct === you?.Id) {
    const detail = view.You.ToCall ? `${coins(view.You.ToCall)} to call` : "Nothing to call";
    return { headline: "Your turn", detail: `${view.Phase} · ${detail}`, yourTurn: true, timer };
  }
  const aside = you?.State === "Waiting" ? "You are in the next hand" : absence(you);
  return {
    headline: `${nameOf(view, view.ToAct)} to act`,
    detail: aside ? `${view.Phase} · ${aside}` : view.Phase,
    timer,
  };
}

export function panels({ view }) {
  const lines = view.Log.map((entry, index) => [
    entry.Street !== view.Log[index - 1]?.Street && h("li.street", entry.Street),
    h("li", h("b", nameOf(view, entry.PlayerId)), " ", describeMove(entry)),
  ]);
  return panel(
    "This hand",
    lines.length
      ? h(
          "div.newest",
          { tabindex: 0, role: "group", "aria-label": "Moves" },
          h(
            "ol.log",
            lines,
            awards(view).map((award) => h("li.award", award)),
          ),
        )
      : h("p.muted", "No cards have been dealt yet."),
  );
}
