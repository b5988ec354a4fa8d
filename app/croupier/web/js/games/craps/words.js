// Craps's sentences for the log, and the cause of each result.

import { coins, counted, listed, signed } from "../../core/format.js";
import { sum } from "../../core/sum.js";
import { wonOrLost } from "../../table/wording.js";
import { betName, BONUSES, ON_THE_POINT, total, workingNote } from "./bets.js";

const MOST_NAMED = 5;
const CALLS = { Natural: "a natural", Craps: "craps", PointMade: "point made", SevenOut: "seven-out" };
const HANDOVERS = {
  SevenOut: " after the seven-out",
  Left: ", as the last one left",
  Overdue: ", as their line bet had been kept waiting",
};

/** Such as "7, seven-out". */
export function call({ Dice, Result }) {
  const name = Result === "PointSet" ? "point set" : CALLS[Result];
  return name ? `${total(Dice)}, ${name}` : String(total(Dice));
}

function bonusReason({ On, Outcome }, rolled) {
  if (On === "fire") return `seven-out ${Outcome === "Win" ? "after" : "before"} four different points`;
  return Outcome === "Win" ? `${rolled} completed the set` : "7 came first";
}

function reason(payout, { Dice, Result }) {
  const { On, Number, Outcome } = payout;
  const rolled = total(Dice);
  if (Outcome === "Returned") return "off on a come-out";
  if (Outcome === "Push") return "12 is barred";
  if (ON_THE_POINT.includes(On)) return Number ? CALLS[Result] : call({ Dice, Result });
  if (BONUSES.includes(On)) return bonusReason(payout, rolled);
  if (On === "hop") return `rolled ${Dice.join("-")}`;
  if (On === "hard" && rolled === Number) return `${rolled} the ${Outcome === "Win" ? "hard" : "easy"} way`;
  if ((On === "come" || On === "dontCome") && !Number)
    return `${rolled}, ${rolled === 7 || rolled === 11 ? CALLS.Natural : CALLS.Craps}`;
  return Number && Result === "SevenOut" ? CALLS.SevenOut : `rolled ${rolled}`;
}

function why(payout, { roll }) {
  const { Commission, StaysUp } = payout;
  return [reason(payout, roll), Commission > 0 && `after ${coins(Commission)} commission`, StaysUp && "stays up"]
    .filter(Boolean)
    .join(", ");
}

export const cause = (payout, { memory }) =>
  `${betName(payout)} ${payout.WinMoney ? signed(payout.WinMoney) : "returned"} (${why(payout, memory)})`;

function ownPayout(payout, memory) {
  const { WinMoney, Coins } = payout;
  const result = WinMoney ? wonOrLost(WinMoney) : `got ${coins(Coins)} back`;
  return `You ${result} on ${betName(payout)}: ${why(payout, memory)}.`;
}

/** One line for everyone else, the largest results first, so that a full table's payouts do not bury the roll. */
function othersPayouts({ you, who, memory }) {
  const payouts = memory.effects.filter((event) => event.Type === "Payout" && event.PlayerId !== you);
  const results = [...new Set(payouts.map((payout) => payout.PlayerId))]
    .map((id) => payouts.filter((payout) => payout.PlayerId === id))
    .map((theirs) => ({ theirs, amount: sum(theirs, "WinMoney") }))
    .sort((one, other) => Math.abs(other.amount) - Math.abs(one.amount));
  const sentences = results
    .slice(0, MOST_NAMED)
    .map(({ theirs, amount }) => `${who(theirs[0].PlayerId)} ${wonOrLost(amount)} on ${listed(theirs.map(betName))}.`);
  const rest = results.length - MOST_NAMED;
  if (rest > 0) sentences.push(`The roll also settled bets of ${counted(rest, "more player")}.`);
  return sentences.join(" ") || null;
}

/** What a roll did to a bet that it did not decide. The point speaks for the pass and don't pass bets. */
export function undecided(event, whose) {
  const { Type, On, Number, Hits } = event;
  if (Type === "BetOff") return `${whose} ${betName(event)} was off for the come-out, and stays.`;
  if (Type === "BetMarked")
    return `${whose} ${betName(event)} bet ${Hits.length ? `has ${Hits.join(", ")}` : "is locked"}.`;
  if (Type !== "BetMoved" || ON_THE_POINT.includes(On)) return null;
  return `${whose} ${betName({ On })} bet moved to ${Number}.`;
}

function move(event, { you, who }) {
  const { Action, By, PlayerId, Coins, To } = event;
  const named = (id) => (id === you ? "you" : who(id));
  if (Action === "bet") return `${who(PlayerId)} bet ${coins(Coins)} on ${betName(event)}${workingNote(event)}.`;
  if (Action === "remove") return `${who(PlayerId)} took down ${coins(Coins)} from ${betName(event)}.`;
  if (Action === "passDice") return `${By === "Clock" ? "The clock" : who(PlayerId)} passed the dice to ${named(To)}.`;
  return By === "Clock" ? `The clock rolled for ${named(PlayerId)}.` : null;
}

function roll(event, { who, memory }) {
  const thrower = { House: "The house", Clock: "The clock" }[memory.thrownBy] ?? who(event.PlayerId);
  return `${thrower} rolled ${event.Dice.join(" and ")}: ${call(event)}.`;
}

export function narrate(event, words) {
  const { Type, PlayerId, Reason } = event;
  const { you, who, whose, memory } = words;
  switch (Type) {
    case "Move":
      return move(event, words);
    case "Refund":
      return `${whose(PlayerId)} ${coins(event.Coins)} on ${betName(event)} came back ${Reason === "Left" ? "on leaving" : "with its don’t bet"}.`;
    case "RoundStarted":
      return "The dice were thrown.";
    case "Roll":
      return roll(event, words);
    case "Payout":
      return PlayerId === you ? ownPayout(event, memory) : null;
    case "BetMoved":
    case "BetMarked":
    case "BetOff":
      return undecided(event, whose(PlayerId));
    case "RoundEnded":
      return othersPayouts(words);
    case "NewShooter":
      return PlayerId && `${who(PlayerId)} became the shooter${HANDOVERS[Reason] ?? ""}.`;
    case "TurnMissed":
      return "The dice cannot roll without a line bet.";
    case "PointCleared":
      return "The table emptied, so the point came off.";
    case "RollHeld":
    case "RollOpened":
      return null;
    default:
      return undefined;
  }
}
