// Wording that the games share.

import { coins, fewDigits, tone } from "../core/format.js";

export const betLimits = (least, most) => `Bets ${fewDigits(least)} to ${fewDigits(most)}`;

/** A value from the API, such as an option's, as people read it. */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "number" ? coins(value) : String(value ?? "None");
}

export const wonOrLost = (amount) =>
  amount ? `${amount > 0 ? "won" : "lost"} ${coins(Math.abs(amount))}` : "broke even";

/** The part of a status that gives the player's net result. */
export const outcome = (amount) => ({ headline: `You ${wonOrLost(amount)}`, tone: tone(amount) });
