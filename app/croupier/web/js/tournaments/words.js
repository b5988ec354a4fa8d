// A tournament in words, for its own pages and for its tables.

import { secondsUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins, counted, spaced, when } from "../core/format.js";
import { me } from "../core/session.js";
import { inWords } from "../table/wording.js";

const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place) => coins(place) + SUFFIXES[ordinals.select(place)];

export const ownEntry = ({ Entrants }) => Entrants.find(({ Id }) => Id === me()?.Id);

/** The place of an entrant who has one, and otherwise their rank by chips. Equal stacks share a rank. */
export const rankOf = ({ Entrants }, { Place, Chips }) =>
  Place ?? Entrants.findIndex((each) => each.Chips === Chips) + 1;

export function rankInWords(tournament, entrant) {
  const shared = tournament.Entrants.some((each) => each !== entrant && each.Chips === entrant.Chips);
  return (shared ? "joint " : "") + ordinal(rankOf(tournament, entrant));
}

export const playersLeft = ({ Remaining, Entered }) => `${coins(Remaining)} of ${coins(Entered)} left`;

export const buyInWords = ({ buyIn }) => (buyIn ? `Buy-in ${counted(buyIn, "coin")}` : "Free to enter");

export const startInWords = ({ startAt }) =>
  startAt ? `Starts ${when(startAt)}, or when full` : "Starts when full, or when the host says";

/** `who` is "You" or a name. */
export function placing(who, { Place, Prize }) {
  if (Place === 1) return `${who} won the tournament${Prize ? `, and ${counted(Prize, "coin")}` : ""}`;
  return `${who} finished ${ordinal(Place)}${Prize ? `, and won ${counted(Prize, "coin")}` : ""}`;
}

export const blinds = ({ SmallBlind, BigBlind, Ante }) =>
  (SmallBlind ? `${coins(SmallBlind)}/${coins(BigBlind)}` : coins(BigBlind)) + (Ante ? `, ante ${coins(Ante)}` : "");

export const nextBlinds = ({ SmallBlind, NextBigBlind: BigBlind, NextAnte: Ante }) =>
  BigBlind && blinds({ SmallBlind: SmallBlind && Math.floor(BigBlind / 2), BigBlind, Ante });

function minutesAndSeconds(total) {
  const [hours, minutes, seconds] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

export function levelClock({ Paused, NextLevelAt }) {
  if (!NextLevelAt) return Paused ? "Paused" : "Last level";
  return h("span", { role: "timer" }, minutesAndSeconds(Math.ceil(secondsUntil(NextLevelAt))));
}

export const HAND_FOR_HAND = "One more player goes out before the prizes, so each table waits for the others’ hands.";

/** The tournament's game and limit, as far as the server has notes on them. */
export function kindOfGame(game, { Options }) {
  const { limit, variant } = game.notes(Options);
  return [limit?.Label, variant?.Label ?? game.title].filter(Boolean).join(" ");
}

export function ruleList(game, { Options }) {
  const notes = game.notes(Options);
  const inFull = (name, value) => {
    if (name === "startAt" && value) return when(value);
    if (Array.isArray(value)) return value.map((each) => (name === "prizes" ? `${each}%` : coins(each))).join(" · ");
    return notes[name]?.Label ?? (typeof value === "string" ? spaced(value) : inWords(value));
  };
  const row = ({ Name, Label, Description }) => [
    h("dt", { title: Description }, Label),
    h("dd", inFull(Name, Options[Name])),
  ];
  const applies = ({ Name }) => Name !== "raiseCap" || Options.limit === "fixed";
  return h("dl.pairs.tournament-rules", game.tournamentOptions.filter(applies).map(row));
}

/** The first `most` prizes, and a line for the rest. */
export function prizeList({ Prizes }, most = Prizes.length) {
  const row = (prize, index) => h("li", h("span", ordinal(index + 1)), h("b", coins(prize)));
  return [
    h("ol.prizes", Prizes.slice(0, most).map(row)),
    Prizes.length > most && h("p.muted", `${coins(Prizes.length)} places are paid, down to ${coins(Prizes.at(-1))}.`),
  ];
}
