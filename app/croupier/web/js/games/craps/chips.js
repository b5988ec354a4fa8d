// What lies on a spot: the player's chips, the markers of others, and what the last roll did there.

import { h } from "../../core/dom.js";
import { signed, tone } from "../../core/format.js";
import { sum } from "../../core/sum.js";
import { chip } from "../../table/pieces.js";
import { isOff } from "./bets.js";

const MOST_MARKERS = 4;
const TRAVEL_MILLIS = 380;

/** Slides a come or don't come bet that has just been drawn on its number from the spot where it was made. */
function travel(element) {
  if (!element) return;
  const from = document.querySelector(`.spot.${element.dataset.from}`).getBoundingClientRect();
  const to = element.getBoundingClientRect();
  const translate = `${from.right - to.right}px ${from.top - to.top}px`;
  element.animate([{ translate }, { translate: "0 0" }], { duration: TRAVEL_MILLIS, easing: "ease-in-out" });
}

function laid({ view, memory }, bet) {
  const from = bet.Number && { come: "come", dontCome: "dont-come" }[bet.On];
  const moving =
    from && view.Phase === "Paying" && memory.effects.some((each) => each.Type === "BetMoved" && each.BetId === bet.Id);
  return h(
    "span.laid",
    { key: bet.Id, ref: moving ? travel : null, "data-from": from },
    chip(bet.Coins),
    isOff(bet, view) && h("small.off", "OFF"),
    bet.WorksOnComeOut && h("small.working", "ON"),
  );
}

export const ownChips = (table, bets, coming) =>
  (bets.length > 0 || coming > 0) &&
  h(
    "span.yours",
    { "aria-hidden": true },
    bets.map((bet) => laid(table, bet)),
    coming > 0 && h("span.on-its-way", chip(coming)),
  );

export const markers = (players) =>
  players.length > 0 &&
  h(
    "span.company",
    { "aria-hidden": true },
    players
      .slice(0, MOST_MARKERS)
      .map(({ Id, Seat, Left }) => h("i", { key: Id, class: Left && "left", vars: { seat: Seat } })),
    players.length > MOST_MARKERS && `+${players.length - MOST_MARKERS}`,
  );

/** The win or loss, and chips that slide to the player or to the house. */
export function decided(results, roundId) {
  if (!results.length) return null;
  const won = sum(results, "WinMoney");
  return h(
    "span.decided",
    { key: roundId, class: tone(won), "aria-hidden": true },
    chip(Math.abs(won) || sum(results, "Coins")),
    h("span.sum", won ? signed(won) : "back"),
  );
}
