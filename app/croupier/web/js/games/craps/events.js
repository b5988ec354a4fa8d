// What each event does to the dice and to the bets on the table.

import { me } from "../../core/session.js";
import { sum } from "../../core/sum.js";

const ROLLS_SHOWN = 20;
const NOTHING_YET = { bets: [], departed: [], thrownBy: null, roll: null, effects: [] };
const EFFECTS = ["Payout", "BetMoved", "BetMarked", "BetOff"];

function betsAfter(bets, { Type, Action, PlayerId, BetId: Id, On, Number, Coins, Hits, StaysUp, WorksOnComeOut }) {
  if (!Id) return bets;
  const others = bets.filter((bet) => bet.Id !== Id);
  if (Action === "remove" || Type === "Refund" || (Type === "Payout" && !StaysUp)) return others;
  const held = bets.find((bet) => bet.Id === Id);
  const before = Action === "bet" && held ? held.Coins : 0;
  const bet = { Id, PlayerId, On: On === "put" ? "come" : On, Number, Coins: before + Coins, Hits, WorksOnComeOut };
  return held ? bets.map((each) => (each === held ? bet : each)) : [...bets, bet];
}

function playerAfter(player, event) {
  if (event.Type === "RoundStarted") return { ...player, Results: [] };
  if (event.PlayerId !== player.Id) return player;
  const Bets = betsAfter(player.Bets, event);
  const Results = event.Type === "Payout" ? [...player.Results, event] : player.Results;
  return { ...player, Bets, Bet: sum(Bets, "Coins"), Results };
}

function seatsAfter(players, { Type, PlayerId: Id, Username, Seat, Bot }) {
  if (Type === "Joined") return [...players, { Id, Username, Seat, Bot, Bets: [], Bet: 0, Total: 0, Results: [] }];
  return Type === "Left" ? players.filter((player) => player.Id !== Id) : players;
}

/** `Rolling` and `Paying` are the page's own phases, between those that a view can have. */
function diceChanges(view, { Type, Dice, Point, RoundId, PlayerId }) {
  if (Type === "RoundStarted") return { Phase: "Rolling", Deadline: null };
  if (Type === "RoundEnded") return { Phase: view.Point ? "Point" : "ComeOut" };
  if (Type === "NewShooter") return { Shooter: PlayerId };
  if (Type !== "Roll") return {};
  return { Phase: "Paying", Dice, Point, RoundId, Rolls: [...view.Rolls, Dice].slice(-ROLLS_SHOWN) };
}

export function reduce(view, event) {
  const { You } = view;
  const staked = event.Action === "bet" && event.PlayerId === You?.Id ? event.Coins : 0;
  return {
    ...view,
    ...diceChanges(view, event),
    Players: seatsAfter(view.Players, event).map((player) => playerAfter(player, event)),
    // Winnings wait for the server's view, which follows the last chip.
    You: You && { ...You, Balance: You.Balance - staked },
  };
}

function departedAfter({ departed, bets }, { Type, PlayerId: Id, Username, Seat, Bot }) {
  if (Type === "Joined") return departed.filter((player) => player.Id !== Id);
  if (Type !== "Left" && Type !== "RoundStarted") return departed;
  const all = Type === "Left" ? [...departed, { Id, Username, Seat, Bot }] : departed;
  return all.filter((player) => bets.some((bet) => bet.PlayerId === player.Id));
}

/** What a view leaves out: the players who have left bets behind, and the last roll with its `effects` on bets. */
export function remember(memory = NOTHING_YET, event) {
  const next = { ...memory, bets: betsAfter(memory.bets, event), departed: departedAfter(memory, event) };
  if (event.Action === "roll") return { ...next, thrownBy: event.By, roll: null, effects: [] };
  if (event.Type === "Roll") return { ...next, roll: event };
  return EFFECTS.includes(event.Type) ? { ...next, effects: [...memory.effects, event] } : next;
}

/** The seated players, and then those who have `Left` with bets still in play. */
export function bettors({ view, memory = NOTHING_YET }) {
  const departed = memory.departed.map((player) => {
    const Bets = memory.bets.filter((bet) => bet.PlayerId === player.Id);
    const Results = memory.effects.filter((event) => event.Type === "Payout" && event.PlayerId === player.Id);
    return { ...player, Left: true, Bets, Bet: sum(Bets, "Coins"), Results };
  });
  return [...view.Players, ...departed];
}

/** Other players' chips all move at once, since the time for betting is already running. */
export function pause({ Type, PlayerId, On }) {
  if (Type === "RoundStarted") return 300;
  if (Type === "Roll") return 500;
  if (PlayerId !== me()?.Id) return 0;
  if (Type === "BetMoved") return On === "come" || On === "dontCome" ? 400 : 0;
  return Type === "Payout" ? 150 : 0;
}

/** Only a roll changes what a bet means. */
export const situation = (view) => [view.RoundId, view.Point];
