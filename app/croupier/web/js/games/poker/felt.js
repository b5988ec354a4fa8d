// The oval table: seats round the rim, turned so that the player's own is at the bottom.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { clock, timerOf } from "../../table/controls.js";
import { card, cardBack, pile } from "../../table/pieces.js";
import { mine, nameTag } from "../../table/seating.js";
import { everyone, potName } from "./words.js";

// The places round the rim that a table of each size uses, clockwise from the bottom. See places.css.
const PLACES = {
  2: [0, 5],
  3: [0, 3, 7],
  4: [0, 2, 5, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 7, 8],
  7: [0, 1, 3, 4, 6, 7, 9],
  8: [0, 1, 2, 3, 5, 7, 8, 9],
  9: [0, 1, 2, 3, 4, 6, 7, 8, 9],
};
const BOARD_SIZE = 5;
const STATES = { Folded: "Folded", AllIn: "All in", SittingOut: "Sitting out" };
const ACTIONS = {
  smallBlind: "Small blind",
  bigBlind: "Big blind",
  check: "Check",
  call: "Call",
  bet: "Bet",
  raise: "Raise",
};

/** Dims the cards that play no part in a winning hand. */
function lookOf(view) {
  const winners = view.Pots.flatMap((pot) => pot.Winners);
  const best = everyone(view).flatMap((player) => (winners.includes(player.Id) && player.Hand?.Cards) || []);
  return (face) => best.length > 0 && (best.some((each) => each.Code === face.Code) ? "winning" : "idle");
}

function holeCards(view, player, look) {
  const live = !view.Finished && ["Active", "AllIn"].includes(player.State);
  const faces = player.Cards.map((face, place) => card(face, place, look(face)));
  return h(
    "span.cards.hole",
    { key: view.RoundId, class: faces.length > 0 && "shown" },
    faces.length ? faces : live && [cardBack(0), cardBack(1)],
  );
}

function seat(view, number, place, look) {
  const player = view.Players.find((each) => each.Seat === number);
  const button = view.Button === number && h("span.dealer-button", { title: "Dealer button" }, "D");
  if (!player)
    return h("div.seat.vacant", { key: number, class: `place-${place}` }, h("div.plate", "Free seat", button));

  const acting = view.ToAct === player.Id;
  const won = view.Pots.some((pot) => pot.Winners.includes(player.Id));
  const latest = view.Log.findLast((entry) => entry.PlayerId === player.Id && entry.Street === view.Phase);
  const note = player.Hand?.Name ?? STATES[player.State] ?? ACTIONS[latest?.Action];
  const timer = acting && timerOf(view.Deadline, view.Options.turnSeconds);
  const looks = [
    `place-${place}`,
    player.State.toLowerCase(),
    player.Id === view.You?.Id && "you",
    acting && "acting",
    won && "winner",
  ];
  return [
    h(
      "div.seat",
      { key: number, class: looks },
      holeCards(view, player, look),
      h(
        "div.plate",
        nameTag(player),
        h("span.figures", h("b.stack", coins(player.Stack)), Boolean(player.WinMoney) && net(player.WinMoney)),
        button,
        timer && clock(timer),
      ),
      note && h("span.note", { key: note }, note),
    ),
    player.Bet > 0 && h("div.wager", { key: `wager${number}`, class: `place-${place}` }, pile(player.Bet)),
  ];
}

function middle(view, look) {
  const board = Array.from({ length: BOARD_SIZE }, (_, place) => {
    const face = view.Board[place];
    return h("span.slot", face && card(face, place, look(face)));
  });
  return h(
    "div.middle",
    h("div.pot", view.Pot > 0 && [h("small", "Pot"), pile(view.Pot)]),
    h("div.board", { role: "group", "aria-label": "Board" }, board),
    h(
      "div.side-pots",
      view.Pots.length > 1 &&
        view.Pots.map((pot, index) => h("span", `${potName(index, view.Pots)}: ${coins(pot.Coins)}`)),
    ),
  );
}

export function felt({ view }) {
  const { seats } = view.Options;
  const bottom = mine(view)?.Seat ?? 1;
  const look = lookOf(view);
  return h(
    "div.ring",
    h("div.felt.cloth"),
    middle(view, look),
    PLACES[seats].map((place, step) => seat(view, ((bottom - 1 + step) % seats) + 1, place, look)),
  );
}
