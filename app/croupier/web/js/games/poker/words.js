// Hold'em's sentences for the log.

import { coins } from "../../core/format.js";
import { cardsInWords } from "../../table/pieces.js";
import { summary } from "./results.js";

function byClock({ Action, PlayerId }, { who, whose, you }) {
  return {
    check: `${who(PlayerId)} checked by default.`,
    fold: `${whose(PlayerId)} hand was folded.`,
    sitOut: `${who(PlayerId)} ${PlayerId === you ? "were" : "was"} sat out after two time-outs in a row.`,
  }[Action];
}

function move({ Action, Coins, By, Stack, Missed }) {
  const amount = coins(Coins);
  const done = {
    ante: `posted an ante of ${amount}`,
    smallBlind: `posted the small blind of ${amount}`,
    bigBlind: `posted ${Missed ? "a missed" : "the"} big blind of ${amount}`,
    check: "checked",
    call: `called ${amount}`,
    bet: `bet ${amount}`,
    raise: `raised to ${amount}`,
    allIn: `went all in for ${amount}`,
    fold: By === "House" ? "folded by leaving" : "folded",
    sitOut: "chose to sit out",
    sitIn: "sat in again",
    topUp: `topped up by ${amount}`,
  }[Action];
  return Coins > 0 && Stack === 0 && Action !== "allIn" ? `${done}, all in` : done;
}

const holeCards = ({ cards }) => (cards.length === 2 ? `You got ${cardsInWords(cards)}.` : null);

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
      return event.Action === "deal" ? null : `${who} ${move(event)}.`;
    case "BuyIn":
      return `${who} bought in for ${coins(Coins)}.`;
    case "CashOut":
      return `${who} cashed out ${coins(Coins)}.`;
    case "Card":
      return event.To === "Board" ? boardCards(words.memory) : event.Card && holeCards(words.memory);
    case "Refund":
      return `${words.whose(PlayerId)} uncalled bet of ${coins(Coins)} came back.`;
    case "RoundEnded":
      return summary(words);
    case "NoDeal":
      return "The deal was called off.";
    case "ToAct":
    case "Street":
    case "Payout":
      return null;
    default:
      return undefined;
  }
}
