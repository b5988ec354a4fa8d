// A finished hand, in the history and on its own page.

import { h } from "../../core/dom.js";
import { coins, isolated, net } from "../../core/format.js";
import { cards } from "../../table/pieces.js";
import { capitalised, describeHand, lowInWords } from "./hands.js";
import { cardBacks } from "./players.js";
import { awards } from "./results.js";
import { gameName, stakes } from "./rules.js";

const VERBS = {
  ante: "antes",
  smallBlind: "posts the small blind,",
  bigBlind: "posts the big blind,",
  straddle: "posts the straddle,",
  check: "checks",
  call: "calls",
  bet: "bets",
  raise: "raises to",
  allIn: "is all in for",
  fold: "folds",
};

function fate({ Hand, Folded, Mucked, Showed }) {
  if (Hand) return capitalised(describeHand(Hand));
  const ending = Folded ? "Folded" : Mucked && "Mucked";
  if (Showed) return ending ? `${ending}, then showed` : "Showed";
  return ending || "Not shown";
}

const playerEntry = (round, player) =>
  h(
    "div.entry",
    h("b", h("bdi", player.Username), net(player.WinMoney)),
    player.Cards.length ? cards(player.Cards) : h("span.cards", cardBacks(round.HoleCards)),
    h("small", fate(player)),
    player.Low && h("small", `Low ${lowInWords(player.Low)}`),
  );

export const roundSummary = (round, notes) => [
  round.Board.length ? cards(round.Board) : h("small", "No flop"),
  h("small.game-name", gameName(notes)),
];

export const roundView = (round, nameOf, notes) => [
  h(
    "div.entry.whole",
    h("small", stakes(round.Options, notes)),
    cards(round.Board),
    awards(round, { who: (id) => isolated(nameOf(id)) }).map((award) => h("b", award)),
  ),
  round.Players.map((player) => playerEntry(round, player)),
];

export const describeMove = ({ Action, Coins, Street }) => [
  VERBS[Action],
  Coins > 0 && ` ${coins(Coins)}`,
  h("small", ` ${Street.toLowerCase()}`),
];
