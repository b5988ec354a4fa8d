// The log's sentences for the events that a game does not word itself. They are in the past tense, so that one verb
// serves both "You" and a name.

import { coins, listed, spaced } from "../core/format.js";
import { cardsInWords } from "./pieces.js";
import { inWords, wonOrLost } from "./wording.js";

const COMMON_KEYS = ["Seq", "Type", "At", "RoundId", "PlayerId", "Action", "Coins", "By", "WinMoney"];
const DEPARTURES = {
  Moved: "moved to another table",
  Absent: "lost the seat after a long absence",
  Idle: "lost the seat after a long time without playing",
  Broke: "ran out of coins and left",
  Kicked: "had to leave the table",
  Closed: "left as the table closed",
  Removed: "lost the seat, as the account was banned or deleted",
};

/** The simple keys that a game has added to an event, as in " (on red)". */
function particulars(event) {
  const added = Object.entries(event).filter(([key, value]) => !COMMON_KEYS.includes(key) && typeof value !== "object");
  const words = added.map(([key, value]) => `${spaced(key).toLowerCase()} ${inWords(value)}`);
  return words.length ? ` (${words.join(", ")})` : "";
}

function move(event, who) {
  const { Action, Coins } = event;
  if (!Action) return `${who} made a move.`;
  if (Action === "bet" && Coins) return `${who} bet ${coins(Coins)}${particulars(event)}.`;
  return `${who} chose “${spaced(Action)}”${Coins ? ` for ${coins(Coins)}` : ""}${particulars(event)}.`;
}

function payout({ WinMoney }, who, cause) {
  if (!WinMoney && cause === null) return null;
  return `${who} ${wonOrLost(WinMoney)}.${cause ? ` ${cause}.` : ""}`;
}

export function usualSentence(event, words, cause) {
  const who = event.PlayerId === null ? "The house" : words.who(event.PlayerId);
  switch (event.Type) {
    case "Joined":
      return `${who} sat down.`;
    case "Left":
      return `${who} ${DEPARTURES[event.Reason] ?? "left the table"}.`;
    case "RoundStarted":
      return "A new round began.";
    case "RoundEnded":
      return null;
    case "Move":
      return move(event, who);
    case "Card":
      return event.Card ? `${event.To === "Board" ? "The board" : who} got ${cardsInWords([event.Card])}.` : null;
    case "Reveal":
      return event.Cards ? `${who} showed ${cardsInWords(event.Cards)}.` : null;
    case "Roll":
      return event.Dice ? `The dice showed ${listed(event.Dice.map(String))}.` : null;
    case "Refund":
      return `${who} got ${event.Coins ? coins(event.Coins) : "a bet"} back.`;
    case "Payout":
      return payout(event, who, cause);
    default:
      return `${event.PlayerId === null ? "" : `${who}: `}${spaced(event.Type)}${particulars(event)}.`;
  }
}
