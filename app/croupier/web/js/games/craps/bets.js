// What the bets are called. Which are open, and for how much, comes from the server.

import { spaced } from "../../core/format.js";

const NAMES = {
  pass: "Pass line",
  dontPass: "Don’t pass",
  dontCome: "Don’t come",
  dontPassOdds: "Don’t pass odds",
  dontComeOdds: "Don’t come odds",
  crapsEleven: "Craps and eleven",
};
const NUMBER_IS_THE_POINT = ["pass", "dontPass", "passOdds", "dontPassOdds"];

/** The number that tells one bet of a kind from another. */
export const numberOf = ({ On, Number }) => (NUMBER_IS_THE_POINT.includes(On) ? null : (Number ?? null));

export function betName(bet) {
  const number = numberOf(bet);
  const name = NAMES[bet.On] ?? spaced(bet.On);
  return number ? `${name} ${bet.On === "hop" ? [...String(number)].join("-") : number}` : name;
}

export const total = ([one, other]) => one + other;
