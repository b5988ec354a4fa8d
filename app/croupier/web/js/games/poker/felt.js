// The oval table: seats round the rim, turned so that the player's own is at the bottom.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { sum } from "../../core/sum.js";
import { clock } from "../../table/controls.js";
import { card, pile } from "../../table/pieces.js";
import { mine, nameTag } from "../../table/seating.js";
import { capitalised, handLabel, lowInWords } from "./hands.js";
import { cardBacks, collected, collectedPots, everyone, holdsCards, isBroke } from "./players.js";
import { prizes } from "./results.js";
import { blindName } from "./rules.js";
import { turnTimer } from "./turn-clock.js";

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
  10: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
};
const BOARD_SIZE = 5;
const MOST_POT_LABELS = 4;
const STATES = { Folded: "Folded", AllIn: "All in", SittingOut: "Sitting out" };
const ACTIONS = {
  smallBlind: "Small blind",
  straddle: "Straddle",
  check: "Check",
  call: "Call",
  bet: "Bet",
  raise: "Raise",
};

const winsHigh = (view, { Id, WonHigh }) =>
  WonHigh || view.Pots.some((pot) => (pot.HighWinners ?? pot.Winners).includes(Id));
const winsLow = (view, { Id, WonLow }) => WonLow || view.Pots.some((pot) => pot.LowWinners?.includes(Id));
const isWinner = (view, player) => winsHigh(view, player) || winsLow(view, player);

/** Dims the cards that play no part in a winning hand. */
function lookOf(view) {
  const best = everyone(view).flatMap((player) => [
    ...((winsHigh(view, player) && player.Hand?.Cards) || []),
    ...(winsLow(view, player) ? player.Low : []),
  ]);
  return (face) => best.length > 0 && (best.some((each) => each.Code === face.Code) ? "winning" : "idle");
}

function holeCards(view, player, look) {
  const faces = player.Cards.map((face, place) => card(face, place, !player.Showed && look(face)));
  const backs = holdsCards(view, player) && cardBacks(player.Dealt ?? view.HoleCards);
  return h(
    "span.cards.hole",
    { key: view.RoundId, class: [faces.length > 0 && "shown", view.HoleCards > 2 && "fanned"] },
    faces.length ? faces : backs,
    player.Low && h("span.low", { class: winsLow(view, player) && "wins" }, `Low ${lowInWords(player.Low)}`),
  );
}

function noteOn(view, player) {
  if (player.Hand) return handLabel(player.Hand);
  if (player.Showed) return "Showed";
  if (player.Mucked) return "Mucked";
  if (isBroke(player)) return "No chips";
  if (view.TournamentId && player.State === "SittingOut") return "Away";
  const latest = view.Log.findLast((entry) => entry.PlayerId === player.Id && entry.Street === view.Phase);
  const done = latest?.Action === "bigBlind" ? capitalised(blindName(view.Options)) : ACTIONS[latest?.Action];
  return STATES[player.State] ?? done;
}

/** What lies before a seat: a bet, chips on their way to or from the pot, or the hand's result. */
function wager({ Seat, Bet, Swept, Won, WinMoney }, place) {
  const lying = (kind, content) => h("div.wager", { key: `${kind}${Seat}`, class: [kind, `place-${place}`] }, content);
  if (Won > 0) return lying("from-pot", pile(Won));
  if (Bet > 0) return lying("bet", pile(Bet));
  if (Swept > 0) return lying("to-pot", pile(Swept));
  return Boolean(WinMoney) && lying("result", net(WinMoney));
}

/** A hand whose owner has left keeps its place for as long as it has cards to show, even if the seat is taken again. */
function occupants(view, number) {
  const seated = view.Players.find((player) => player.Seat === number);
  const left = view.Departed.find((player) => player.Seat === number);
  const hasCards = left && (holdsCards(view, left) || left.Hand || left.Showed);
  const stays = left && (hasCards || left.Bet > 0 || (!seated && isWinner(view, left)));
  return stays ? { player: left, gone: true, next: seated } : { player: seated };
}

function seat({ view, memory }, number, place, look) {
  const { player, gone, next } = occupants(view, number);
  const button = view.Button === number && h("span.dealer-button", { title: "Dealer button" }, "D");
  const props = { key: number, class: `place-${place}` };
  const vacancy = view.TournamentId ? "Empty seat" : "Free seat";
  if (!player) return h("div.seat.vacant", props, h("span.hole"), h("div.plate", vacancy, button));

  const acting = view.ToAct === player.Id;
  const note = noteOn(view, player);
  const timer = acting && turnTimer(view);
  const looks = [
    props.class,
    player.State.toLowerCase(),
    player.Id === view.You?.Id && "you",
    gone && "gone",
    player.Showed ? "showed" : player.Mucked && "mucked",
    acting && "acting",
    isWinner(view, player) && "winner",
  ];
  return [
    h(
      "div.seat",
      { ...props, class: looks, role: "group", "aria-label": player.Username },
      holeCards(view, player, look),
      h(
        "div.plate",
        nameTag(player),
        gone
          ? h("span.departure", next ? ["Next: ", h("bdi", next.Username)] : (memory?.departures[player.Id] ?? "Left"))
          : h("b.stack", coins(player.Stack)),
        note && h("span.note", { key: note, class: winsHigh(view, player) && "wins" }, note),
        button,
        timer && clock(timer),
      ),
    ),
    wager(player, place),
  ];
}

/** A lone pot is labelled only by its halves. Pots that there is no room for share the last label. */
function potLabels(pots) {
  if (pots.length < 2) {
    return pots.flatMap(prizes).flatMap(({ half, Coins }) => (half ? `${capitalised(half)}: ${coins(Coins)}` : []));
  }
  const labels = pots.map((pot, index) => `${index ? `Side ${index}` : "Main"}: ${coins(pot.Coins)}`);
  if (labels.length <= MOST_POT_LABELS) return labels;
  const last = MOST_POT_LABELS - 1;
  return [...labels.slice(0, last), `Sides ${last}–${pots.length - 1}: ${coins(sum(pots.slice(last), "Coins"))}`];
}

function middle({ game, view }, look) {
  const board = Array.from({ length: BOARD_SIZE }, (_, place) => {
    const face = view.Board[place];
    return h("span.slot", face && card(face, place, look(face)));
  });
  const inMiddle = collected(view);
  const labels = potLabels(collectedPots(view)).map((label) => h("span", label));
  return h(
    "div.middle",
    h(
      "div.pot",
      view.Pot > 0 &&
        !view.Finished && [
          h("small", "Pot"),
          inMiddle > 0 && pile(inMiddle),
          inMiddle < view.Pot && h("small.in-all", `${coins(view.Pot)} with bets`),
        ],
    ),
    h("div.board", { role: "group", "aria-label": "Board" }, board),
    labels.length ? h("div.side-pots", labels) : h("p.printed", { "aria-hidden": true }, game.stakes(view.Options)),
  );
}

export function felt(table) {
  const { view } = table;
  const { seats } = view.Options;
  const bottom = mine(view)?.Seat ?? 1;
  const look = lookOf(view);
  return h(
    "div.ring",
    { vars: { "hole-cards": view.HoleCards } },
    h("div.felt.cloth"),
    middle(table, look),
    PLACES[seats].map((place, step) => seat(table, ((bottom - 1 + step) % seats) + 1, place, look)),
  );
}
