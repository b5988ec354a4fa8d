// Who is in a poker hand, and the chips that they have put in.

import { cardBack } from "../../table/pieces.js";

export const everyone = (view) => [...(view.Departed ?? []), ...view.Players];

const isLive = (player) => ["Active", "AllIn"].includes(player.State);

export const holdsCards = (view, player) => !view.Finished && isLive(player) && !player.Mucked;

export const cardBacks = (count) => Array.from({ length: count }, (_, place) => cardBack(place));

export const isBroke = (player) => player.State === "SittingOut" && player.Stack === 0;

/** The chips in the middle, without the bets that still lie before the players. */
export const collected = (view) => everyone(view).reduce((rest, player) => rest - player.Bet, view.Pot);

/** A view's pots include this street's bets, so one that nobody has called yet would pass for a side pot. */
export function collectedPots(view) {
  if (view.Finished || view.Phase === "Showdown") return view.Pots;
  let rest = collected(view);
  return view.Pots.flatMap((pot) => {
    const Coins = Math.min(pot.Coins, rest);
    rest -= Coins;
    return Coins > 0 ? { ...pot, Coins } : [];
  });
}
