// Wording and form fields that the games share.

import { coins, fewDigits, tone } from "../core/format.js";

export const YES_NO = { true: "Yes", false: "No" };
export const TURN_CLOCK = { name: "turnSeconds", label: "Seconds a turn", usual: "60" };
export const BET_LIMITS = [
  { name: "minBet", label: "Least bet", usual: "1" },
  { name: "maxBet", label: "Most bet", usual: "1,000,000" },
];

export const betLimits = ({ minBet, maxBet }) => `Bets ${fewDigits(minBet)} to ${fewDigits(maxBet)}`;

/** The part of a status that gives the player's net result. */
export function outcome(amount) {
  const headline =
    amount > 0 ? `You won ${coins(amount)}` : amount < 0 ? `You lost ${coins(-amount)}` : "You broke even";
  return { headline, tone: tone(amount) };
}
