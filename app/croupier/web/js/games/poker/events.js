// What each event does to the table. The picture has keys that no view has: the phases `Dealing` and `Showdown`, and
// for a player the cards `Dealt` so far, the bet just `Swept` into the pot, the chips just `Won`, and whether they
// `WonHigh` or `WonLow`. A whole pot counts as high.

import { everyone } from "./players.js";

const NO_CARDS = { Cards: [], Hand: null, Low: null, Mucked: false, Showed: false, Dealt: 0 };
const NO_CHIPS = { Bet: 0, WinMoney: null, Swept: 0, Won: 0, WonHigh: false, WonLow: false };
const NO_HAND = { ...NO_CARDS, ...NO_CHIPS, LastAction: null };
const NOTHING_YET = { street: null, cards: [], folds: {}, mucks: [], payouts: [], departures: {} };
const OUTSIDE_THE_HAND = ["deal", "sitOut", "sitIn", "topUp", "show"];

const isPlay = ({ Type, Action }) => Type === "Move" && !OUTSIDE_THE_HAND.includes(Action);

function chipsAdded(player, { Action, Coins }) {
  return ["bet", "raise", "allIn"].includes(Action) ? Coins - player.Bet : (Coins ?? 0);
}

function played(player, event) {
  const { Action, Stack } = event;
  return {
    Stack,
    Bet: Action === "ante" ? 0 : player.Bet + chipsAdded(player, event),
    State: Action === "fold" ? "Folded" : Stack ? "Active" : "AllIn",
  };
}

function paid(player, { Coins, Hand, Low, Halves = [] }) {
  return {
    Stack: player.Stack + Coins,
    Won: (player.Won ?? 0) + Coins,
    WonHigh: player.WonHigh || (Halves.length ? Halves.includes("High") : Coins > 0),
    WonLow: player.WonLow || Halves.includes("Low"),
    Hand,
    Low,
  };
}

function playerChanges(player, event) {
  const { Coins, Card } = event;
  switch (event.Type) {
    case "BuyIn":
      return { Stack: player.Stack + Coins };
    case "Move":
      if (event.Action === "show") return { Showed: true };
      return isPlay(event) ? played(player, event) : { Stack: event.Stack ?? player.Stack };
    case "Card":
      return {
        Dealt: player.Dealt + 1,
        Cards: Card ? [...player.Cards, Card] : [],
        State: player.Stack ? "Active" : "AllIn",
      };
    case "Refund":
      return { Stack: player.Stack + Coins, Bet: Math.max(player.Bet - Coins, 0) };
    case "Reveal":
      return { Cards: event.Cards };
    case "Muck":
      return { Mucked: true };
    case "TimeBank":
      return { TimeBank: event.Seconds };
    case "Payout":
      return paid(player, event);
    default:
      return {};
  }
}

function changePlayers(view, changes) {
  const changed = (players) => players.map((player) => ({ ...player, ...changes(player) }));
  return { ...view, Players: changed(view.Players), Departed: changed(view.Departed) };
}

const swept = (view) => changePlayers(view, ({ Bet }) => Bet > 0 && { Bet: 0, Swept: Bet });

function newHand(view, { RoundId, Button }) {
  const fresh = { RoundId, Button, Phase: "Dealing", Finished: false, Deadline: null };
  return changePlayers({ ...view, ...fresh, Board: [], Pot: 0, Pots: [], Log: [], Departed: [] }, ({ State }) => ({
    ...NO_HAND,
    State: State === "SittingOut" ? State : "Waiting",
  }));
}

function afterPlay(view, event, player) {
  const { PlayerId, Action } = event;
  return {
    ...view,
    Pot: view.Pot + chipsAdded(player, event),
    Log: [...view.Log, { PlayerId, Action, Street: view.Phase === "Dealing" ? "Preflop" : view.Phase }],
    ...(PlayerId === view.ToAct && { ToAct: null, Deadline: null }),
  };
}

function afterLeaving(view, id) {
  const leaver = view.Players.filter((player) => player.Id === id && player.State !== "Waiting");
  return { ...view, Players: view.Players.filter(({ Id }) => Id !== id), Departed: [...view.Departed, ...leaver] };
}

function tableAfter(view, event, player) {
  const { PlayerId: Id, Username, Seat, Bot } = event;
  const showdown = view.Phase === "Showdown";
  switch (event.Type) {
    case "Joined":
      return {
        ...view,
        Players: [...view.Players, { ...NO_HAND, Id, Username, Seat, Bot, Stack: 0, State: "Waiting" }],
      };
    case "Left":
      return afterLeaving(view, Id);
    case "RoundStarted":
      return newHand(view, event);
    case "Move":
      return isPlay(event) ? afterPlay(view, event, player) : view;
    case "ToAct":
      return { ...view, ToAct: Id, Phase: view.Phase === "Dealing" ? "Preflop" : view.Phase };
    case "Street":
      return swept({ ...view, Pots: event.Pots, Phase: showdown ? view.Phase : event.Street });
    case "Card":
      return event.To === "Board" ? { ...view, Board: [...view.Board, event.Card] } : view;
    case "Refund":
      return { ...view, Pot: view.Pot - event.Coins };
    case "Reveal":
    case "Muck":
    case "Payout": {
      // Cards may be shown by choice once the hand is over.
      if (view.Finished) return view;
      const ended = showdown ? view : swept({ ...view, Phase: "Showdown", Pots: [], ToAct: null, Deadline: null });
      return { ...ended, Pot: view.Pot - (event.Coins ?? 0) };
    }
    default:
      return view;
  }
}

/** Someone who left a hand and sat down again is there twice, and the hand's events are about the one who left. */
function subjectOf(view, event) {
  const candidates = event.RoundId === null ? view.Players : everyone(view);
  return candidates.find((player) => player.Id === event.PlayerId);
}

export function reduce(view, event) {
  const subject = subjectOf(view, event);
  const changed = changePlayers(view, (player) => player === subject && playerChanges(player, event));
  return tableAfter(changed, event, subject);
}

const departed = (memory, { PlayerId }, why) => ({ ...memory, departures: { ...memory.departures, [PlayerId]: why } });

/**
 * What the words need of a hand: the cards seen on this street, what made each fold, the mucks, the payouts, and why
 * a player has left a tournament's table.
 */
export function remember(memory = NOTHING_YET, event) {
  if (event.Type === "RoundStarted") return NOTHING_YET;
  if (event.Type === "Street") return { ...memory, street: event.Street, cards: [] };
  if (event.Type === "Placed") return departed(memory, event, event.Place > 1 ? "Out" : "Winner");
  if (event.Type === "TableChanged") return departed(memory, event, "Moved");
  if (event.Card) return { ...memory, cards: [...memory.cards, event.Card] };
  if (event.Type === "Muck") return { ...memory, mucks: [...memory.mucks, event.PlayerId] };
  if (event.Type === "Payout") return { ...memory, payouts: [...memory.payouts, event] };
  return event.Action === "fold" ? { ...memory, folds: { ...memory.folds, [event.PlayerId]: event.By } } : memory;
}

/** The longest ending, of ten all-ins and nine pots, must stay short of the lag at which playback skips it. */
export function pause(event) {
  const { Type, To, Outcome, By } = event;
  if (Type === "Card") return To === "Board" ? 250 : 50;
  if (Type === "Move") return isPlay(event) && By !== "House" ? 250 : 0;
  if (Type === "Payout") return Outcome === "Win" ? 250 : 0;
  return { Street: 500, Refund: 300, Reveal: 150, Muck: 150, RoundEnded: 850 }[Type] ?? 0;
}

/** A turn comes round again only on a new street or after a raise. What others do out of turn does not bear on it. */
export function situation({ RoundId, Finished, ToAct, Phase, CurrentBet, You }) {
  return ToAct === You.Id ? [RoundId, Phase, CurrentBet] : [RoundId, Finished];
}
