// Poker's sentences for the log.

import { coins, counted } from "../../core/format.js";
import { cardsInWords } from "../../table/pieces.js";
import { summary } from "./results.js";
import { anteName, blindName } from "./rules.js";

function byClock({ Action, PlayerId }, { who, whose, you }) {
  return {
    check: `${who(PlayerId)} checked by default.`,
    fold: `${whose(PlayerId)} hand was folded.`,
    sitOut: `${who(PlayerId)} ${PlayerId === you ? "were" : "was"} sat out after two time-outs in a row.`,
  }[Action];
}

function move({ Action, Coins, By, Stack, Missed }, { Options: options, TournamentId }) {
  const amount = coins(Coins);
  const done = {
    ante: `posted the ${anteName(options)} of ${amount}`,
    smallBlind: `posted the small blind of ${amount}`,
    bigBlind: Missed
      ? `posted a big blind of ${amount} to be dealt in`
      : `posted the ${blindName(options)} of ${amount}`,
    straddle: `posted the straddle of ${amount}`,
    check: "checked",
    call: `called ${amount}`,
    bet: `bet ${amount}`,
    raise: `raised to ${amount}`,
    allIn: `went all in for ${amount}`,
    fold: By !== "House" ? "folded" : TournamentId ? "folded while away" : "folded by leaving",
    sitOut: TournamentId ? "went away" : "chose to sit out",
    sitIn: TournamentId ? "came back" : "sat in again",
    topUp: `topped up by ${amount}`,
  }[Action];
  return Coins > 0 && Stack === 0 && Action !== "allIn" ? `${done}, all in` : done;
}

const holeCards = ({ memory: { cards }, view }) =>
  cards.length === view.HoleCards ? `You got ${cardsInWords(cards)}.` : null;

/** The flop's three cards are told together. */
function boardCards({ street, cards }) {
  if (!street || (street === "Flop" && cards.length < 3)) return null;
  return `The ${street.toLowerCase()} was ${cardsInWords(cards)}.`;
}

export function narrate(event, words) {
  const { PlayerId, Coins } = event;
  const who = words.who(PlayerId);
  switch (event.Type) {
    case "RoundStarted":
      return "A new hand began.";
    case "Move":
      if (event.By === "Clock") return byClock(event, words);
      return ["deal", "show"].includes(event.Action) ? null : `${who} ${move(event, words.view)}.`;
    case "BuyIn":
      return words.view.TournamentId
        ? `${who} brought ${counted(Coins, "chip")}.`
        : `${who} bought in for ${coins(Coins)}.`;
    case "CashOut":
      return words.view.TournamentId ? null : `${who} cashed out ${coins(Coins)}.`;
    case "Card":
      return event.To === "Board" ? boardCards(words.memory) : event.Card && holeCards(words);
    case "Refund":
      return `${words.whose(PlayerId)} uncalled bet of ${coins(Coins)} came back.`;
    case "Muck":
      return `${who} mucked.`;
    case "RoundEnded":
      return summary(words);
    case "NoDeal":
      return "The deal was called off.";
    case "TimeBank":
    case "ToAct":
    case "Street":
    case "Payout":
      return null;
    default:
      return undefined;
  }
}
