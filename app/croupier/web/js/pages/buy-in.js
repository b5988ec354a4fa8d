// The buy-in of a table that does not exist yet, so that none is made where its creator could not sit.

import { coins } from "../core/format.js";
import { FieldError, field } from "../core/overlays.js";

const LEAST_BIG_BLINDS = 20;
const MOST_BIG_BLINDS = 200;

/** `[least, most]`, or null for a game with no buy-in. Blank options follow the blinds, as they do on the server. */
function limits(game, options) {
  const declared = game.options.find((option) => option.Name === "minBuyIn");
  if (!declared) return null;
  const valueOf = (name) => Number(options[name] ?? game.options.find((option) => option.Name === name)?.Default);
  const bigBlind = valueOf("bigBlind") || 2 * (valueOf("smallBlind") || 1);
  return [valueOf("minBuyIn") || LEAST_BIG_BLINDS * bigBlind, valueOf("maxBuyIn") || MOST_BIG_BLINDS * bigBlind];
}

export function buyInField(game, options, balance) {
  const range = limits(game, options);
  const hint = range && `${range.map(coins).join(" to ")}. You have ${coins(balance)}.`;
  return range && field("Your buy-in", { name: "buyIn", type: "number", placeholder: "Automatic" }, hint);
}

/** `typed` may be blank, for the server's usual amount. */
export function checkBuyIn(game, options, balance, typed) {
  const [least, most] = limits(game, options) ?? [0, Infinity];
  const refuse = (sentence) => {
    throw new FieldError("buyIn", sentence);
  };
  // The server refuses such a table, and names the options at fault.
  if (least > most) return;
  if (least > balance) {
    // A refill would not reach stakes that were set high.
    const advice = limits(game, {})[0] > balance ? "Refill on your account page" : "Choose lower stakes";
    refuse(`This table needs a buy-in of at least ${coins(least)}, and you have ${coins(balance)}. ${advice}`);
  }
  if (typed && (Number(typed) < least || Number(typed) > Math.min(most, balance))) {
    refuse(`Your buy-in must be from ${coins(least)} to ${coins(Math.min(most, balance))}`);
  }
}
