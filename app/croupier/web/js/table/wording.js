// Wording that the games share.

import { coins, fewDigits, tone } from "../core/format.js";

export const betLimits = (least, most) => `Bets ${fewDigits(least)} to ${fewDigits(most)}`;

/** A value from the API, such as an option's, as people read it. */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "number" ? coins(value) : String(value ?? "None");
}

/** The part of a status that gives the player's net result. */
export function outcome(amount) {
  const headline =
    amount > 0 ? `You won ${coins(amount)}` : amount < 0 ? `You lost ${coins(-amount)}` : "You broke even";
  return { headline, tone: tone(amount) };
}
