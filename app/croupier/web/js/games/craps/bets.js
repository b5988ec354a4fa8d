// What the bets are called, and what a player should know of each. Which are open, and for how much, comes from the
// server.

import { spaced } from "../../core/format.js";

const NAMES = {
  pass: "Pass line",
  dontPass: "Don’t pass",
  dontCome: "Don’t come",
  dontPassOdds: "Don’t pass odds",
  dontComeOdds: "Don’t come odds",
  crapsEleven: "Craps and eleven",
};
const mirrored = (four, five, six) => ({ 4: four, 5: five, 6: six, 8: six, 9: five, 10: four });
const UNITS = {
  place: mirrored(5, 5, 6),
  buy: mirrored(20, 20, 20),
  lay: mirrored(40, 30, 24),
  passOdds: mirrored(1, 2, 5),
  comeOdds: mirrored(1, 2, 5),
  dontPassOdds: mirrored(2, 3, 6),
  dontComeOdds: mirrored(2, 3, 6),
  horn: 4,
  world: 5,
};

export const ON_THE_POINT = ["pass", "dontPass", "passOdds", "dontPassOdds"];
export const BONUSES = ["small", "tall", "all", "fire"];

/** The number that tells one bet of a kind from another. */
export const numberOf = ({ On, Number }) => (ON_THE_POINT.includes(On) ? null : (Number ?? null));

export function betName(bet) {
  const number = numberOf(bet);
  const name = NAMES[bet.On] ?? spaced(bet.On);
  return number ? `${name} ${bet.On === "hop" ? [...String(number)].join("-") : number}` : name;
}

/** Wins are rounded down, so only a multiple of this pays in full. */
export const unitOf = ({ On, Number }) => (Number ? UNITS[On]?.[Number] : UNITS[On]) ?? 1;

export function roundingHint(bet) {
  const unit = unitOf(bet);
  const over = bet.Coins % unit;
  return over > 0 && `${betName(bet)} pays in full on multiples of ${unit}: add ${unit - over}.`;
}

export const canBeOff = ({ On }) => ["place", "buy", "comeOdds"].includes(On);

/** Not read from `Working`, since the page draws each roll from its events before the server's view comes. */
export const isOff = (bet, view) => view.Phase === "ComeOut" && canBeOff(bet) && !bet.WorksOnComeOut;

export const workingNote = (bet) => (bet.WorksOnComeOut ? ", working on come-outs" : "");

export const total = ([one, other]) => one + other;
