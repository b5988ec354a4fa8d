// One place on the layout: a button that bets there, with the chips that lie on it.

import { h } from "../../core/dom.js";
import { coins } from "../../core/format.js";
import { me } from "../../core/session.js";
import { sum } from "../../core/sum.js";
import { betName, isOff, numberOf, workingNote } from "./bets.js";
import { betsOnTheirWay, placeBet } from "./betting.js";
import { decided, markers, ownChips } from "./chips.js";
import { bettors } from "./events.js";

const HOTKEYS = { pass: "L", passOdds: "O", come: "C", field: "F" };
const FIRST_STOPS = ["Pass line", "Hop 1-1"];

/**
 * Gives `spot({ On, Number, holds, look }, ...face)`. A click there bets on `On`. `holds` names the kinds of bet whose
 * chips lie there, where that is not the same: a come bet lies with its odds.
 */
export function spotMaker(table) {
  const { view } = table;
  const players = bettors(table);
  const you = players.find((player) => player.Id === me()?.Id);
  const others = players.filter((player) => player !== you);
  const sent = betsOnTheirWay(table);

  return ({ On, Number = null, holds = [On], look }, ...face) => {
    const here = (bet) => holds.includes(bet.On) && numberOf(bet) === Number;
    const offer = view.You?.Actions.find(
      (each) => each.On === On && (Number === null || each.Numbers.includes(Number)),
    );
    const yours = you?.Bets.filter(here) ?? [];
    const coming = sum(sent.filter(here), "Coins");
    const company = others.filter((player) => player.Bets.some(here));
    const name = betName({ On, Number });
    const state = (bet) => (isOff(bet, view) ? ", off" : workingNote(bet));
    const describe = (bet) =>
      `${coins(bet.Coins)} of yours${bet.On === On ? "" : ` on ${betName(bet)}`}${state(bet)}`;
    const props = {
      key: `${On}${Number}`,
      class: [look, yours.length > 0 && "taken"],
      type: "button",
      tabindex: FIRST_STOPS.includes(name) ? 0 : -1,
      "aria-disabled": !offer,
      "aria-keyshortcuts": HOTKEYS[On],
      "data-meaning": name,
      title: [
        offer ? `${name}: ${coins(offer.Min)} to ${coins(offer.Max)}` : `${name}: not open now`,
        ...company.map((player) => `${player.Username}: ${coins(sum(player.Bets.filter(here), "Coins"))}`),
      ].join("\n"),
      onclick: offer && (() => placeBet(table, { On, Number }, offer)),
    };
    return h(
      "button.spot",
      props,
      // The lettering leans on its place in the layout, so a screen reader gets the bet's whole name in its stead.
      h(
        "span.spoken",
        [name, ...yours.map(describe), coming && `${coins(coming)} on its way`].filter(Boolean).join(", "),
      ),
      h("span.print", { "aria-hidden": true }, face),
      view.You && HOTKEYS[On] && h("kbd", { "aria-hidden": true }, HOTKEYS[On]),
      markers(company),
      ownChips(table, yours, coming),
      decided(you?.Results.filter(here) ?? [], view.RoundId),
    );
  };
}
