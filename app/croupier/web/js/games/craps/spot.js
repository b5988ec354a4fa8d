// One place on the layout: a button that bets there, with the chips that lie on it.

import { h } from "../../core/dom.js";
import { coins, signed, tone } from "../../core/format.js";
import { rackFor, within } from "../../table/controls.js";
import { chip } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { betName, numberOf } from "./bets.js";

const MOST_MARKERS = 4;

const sum = (items, field) => items.reduce((coinsSoFar, item) => coinsSoFar + item[field], 0);

export const pickedChip = ({ draft, view }) => draft.chip ?? rackFor(view.Options.minBet)[1];

/**
 * Gives `spot(On, Number, look, ...face)`. A click there bets on `On`; `holds` names the kinds of bet whose chips lie
 * there, where that is not the same: a put bet becomes a come bet.
 */
export function spotMaker(table) {
  const { view } = table;
  const you = mine(view);
  const others = view.Players.filter((player) => player !== you);

  return ({ On, Number = null, holds = [On], look }, ...face) => {
    const here = (bet) => holds.includes(bet.On) && numberOf(bet) === Number;
    const offer = view.You?.Actions.find(
      (each) => each.On === On && (Number === null || each.Numbers.includes(Number)),
    );
    const yours = you?.Bets.filter(here) ?? [];
    const decided = you?.Results.filter(here) ?? [];
    const company = others.filter((player) => player.Bets.some(here));
    const name = betName({ On, Number });
    const amount = offer && within(pickedChip(table), offer);
    const props = {
      key: `${On}${Number}`,
      class: [look, (yours.length > 0 || company.length > 0) && "taken"],
      type: "button",
      tabindex: offer ? null : -1,
      "aria-disabled": !offer,
      "data-meaning": name,
      "aria-label": name + (yours.length ? `, ${coins(sum(yours, "Coins"))} of yours` : ""),
      title: [
        offer ? `${name}: bet ${coins(amount)}` : `${name}: not open now`,
        ...company.map((player) => `${player.Username}: ${coins(sum(player.Bets.filter(here), "Coins"))}`),
      ].join("\n"),
      onclick: offer && (() => table.move(`bet/${amount}`, { on: On, number: Number })),
    };
    const won = sum(decided, "WinMoney");
    return h(
      "button.spot",
      props,
      h("span.print", face),
      company.length > 0 &&
        h(
          "span.company",
          company.slice(0, MOST_MARKERS).map((player) => h("i", { vars: { seat: player.Seat } })),
          company.length > MOST_MARKERS && `+${company.length - MOST_MARKERS}`,
        ),
      yours.length > 0 &&
        h(
          "span.yours",
          yours.map((bet) => chip(bet.Coins)),
        ),
      decided.length > 0 && h("span.decided", { key: view.RoundId, class: tone(won) }, signed(won)),
    );
  };
}
