// Blackjack's sentences for the log, and the cause of each result.

import { coins } from "../../core/format.js";
import { cardsInWords } from "../../table/pieces.js";

const playerOf = (memory, { PlayerId }) => memory.players.find((player) => player.Id === PlayerId);
const handOf = (memory, event) => playerOf(memory, event)?.Hands[event.Hand];
export const total = ({ CardValue, Soft }) =>
  CardValue > 21 ? `${CardValue}, bust` : Soft && CardValue < 21 ? `soft ${CardValue}` : CardValue;

function move(event, { who, memory }) {
  const { Action, Coins, By } = event;
  const hand = handOf(memory, event);
  const done = {
    bet: `bet ${coins(Coins)}`,
    hit: "hit",
    stand: `stood${hand ? ` on ${total(hand)}` : ""}${By === "House" ? " by leaving" : ""}`,
    double: `doubled for ${coins(Coins)}`,
    split: `split for ${coins(Coins)}`,
    insurance: `took insurance for ${coins(Coins)}`,
    noInsurance: `declined insurance${By === "House" ? " by leaving" : ""}`,
    surrender: "surrendered",
  }[Action];
  return `${who(event.PlayerId)} ${done}.`;
}

/** A hand's first two cards are told together. */
function dealt(event, { who, memory }) {
  if (!event.Card) return null;
  const drawn = cardsInWords([event.Card]);
  if (event.To === "Dealer") {
    return memory.dealer.Cards.length === 1
      ? `The dealer showed ${drawn}.`
      : `The dealer drew ${drawn}: ${total(event)}.`;
  }
  const cards = handOf(memory, event)?.Cards ?? [];
  if (cards.length === 1) return null;
  return `${who(event.PlayerId)} ${cards.length === 2 ? `got ${cardsInWords(cards)}` : `drew ${drawn}`}: ${total(event)}.`;
}

export function narrate(event, words) {
  switch (event.Type) {
    case "Move":
      return move(event, words);
    case "Card":
      return dealt(event, words);
    case "InsuranceOffered":
      return "The dealer offered insurance.";
    case "Peek":
      return `The dealer peeked, and had ${event.DealerBlackjack ? "" : "no "}blackjack.`;
    case "Reveal":
      return `The dealer turned over ${cardsInWords([event.Cards[0]])}: ${event.CardValue === 21 ? "blackjack" : total(event)}.`;
    case "Refund":
      return `${words.whose(event.PlayerId)} bet of ${coins(event.Coins)} came back unplayed.`;
    case "ShoeStarted":
      return "The dealer shuffled a new shoe.";
    case "ShoeEnded":
      return "The shoe ended, so its rounds can be verified.";
    default:
      return undefined;
  }
}

/** Where the dealer does not peek, a blackjack takes the first bet alone, whatever was played on it. */
function againstBlackjack({ Hand, Outcome, Returned }, player, points) {
  if (Hand > 0)
    return `Hand ${Hand + 1}’s ${coins(Returned)} came back, as the dealer’s blackjack takes only the first bet`;
  if (Outcome === "Push") return "Blackjack ties with the dealer’s blackjack";
  if (player.Surrendered) return "A surrender does not count against the dealer’s blackjack, which takes the whole bet";
  const lost = Outcome === "Bust" ? `Bust with ${points}` : `${points} loses to the dealer’s blackjack`;
  return Returned
    ? `${lost}, and the double’s ${coins(Returned)} came back, as a blackjack takes only the first bet`
    : lost;
}

export function cause(event, { memory }) {
  const { For, Outcome, WinMoney, DealerBlackjack } = event;
  if (For === "Insurance") {
    return DealerBlackjack
      ? `Insurance won ${coins(WinMoney)}, as the dealer had blackjack`
      : `Insurance lost ${coins(-WinMoney)}, as the dealer had no blackjack`;
  }
  const points = handOf(memory, event)?.CardValue;
  if (!points) return "";
  if (DealerBlackjack) return againstBlackjack(event, playerOf(memory, event), points);
  const { CardValue, Busted } = memory.dealer;
  return {
    Blackjack: "Blackjack",
    Win: Busted ? `The dealer busts with ${CardValue}` : `${points} beats the dealer’s ${CardValue}`,
    Lose: `${points} loses to the dealer’s ${CardValue}`,
    Push: `${points} ties with the dealer’s ${CardValue}`,
    Bust: `Bust with ${points}`,
    Surrender: "Surrendered for half the bet",
  }[Outcome];
}
