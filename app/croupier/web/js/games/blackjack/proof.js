// Shuffles a round's shoe again, and follows each card to the hand that shows it.

import { codeOf } from "../../table/pieces.js";
import { checkReveal, DECK, demand, shuffled, stream } from "../../proof/fairness.js";

const MOST_DECKS = 8;
const MOST_CARDS = 500;
// More rounds than the largest shoe can deal.
const LONGEST_SHOE = 200;
const CARDS_DRAWN = { hit: 1, double: 1, split: 2 };

/** The rest of the shoe, then its discards, then fresh decks. */
async function cardsDue({ Key, Position = 0 }, decks, count) {
  const shoe = await shuffled(Array(decks).fill(DECK).flat(), stream(Key, "cards"));
  const due = shoe.slice(Position);
  if (due.length < count) {
    const discards = shoe.slice(0, Position).sort((one, other) => DECK.indexOf(one) - DECK.indexOf(other));
    due.push(...(await shuffled(discards, stream(Key, "discards"))));
  }
  for (let fresh = 1; due.length < count; fresh++) due.push(...(await shuffled(DECK, stream(Key, `fresh${fresh}`))));
  return due.slice(0, count);
}

/** Who got which cards, by the order of the deal and of the moves. */
function handOut(dealt, moves) {
  const bettors = moves.filter((move) => move.Action === "bet").map((move) => move.PlayerId);
  const lap = bettors.length + 1;
  const hands = new Map(bettors.map((player, place) => [player, [[dealt[place], dealt[lap + place]]]]));
  const rest = dealt.slice(2 * lap);
  for (const { PlayerId, Action, Hand, Cards } of moves) {
    const drawn = rest.splice(0, CARDS_DRAWN[Action] ?? 0);
    const held = hands.get(PlayerId);
    demand(
      held?.[Hand] && String(drawn) === String(Cards.map(codeOf)),
      "hands",
      "A move shows cards that were not next in the shoe.",
    );
    if (Action === "split") held.splice(Hand, 1, ...held[Hand].map((first, place) => [first, drawn[place]]));
    else held[Hand].push(...drawn);
  }
  return { players: [...hands], dealer: [dealt[lap - 1], dealt[2 * lap - 1], ...rest] };
}

/** All the rounds of a shoe share one commitment. */
export const lookBack = ({ Proof }) => (Proof.Position > 0 ? LONGEST_SHOE : 0);

export const sealed = ({ Proof, Options }) =>
  Proof.ServerSeed === null &&
  Options.penetration > 0 && {
    reason: "the shoe is still in use",
    advice: "The server’s seed is shown when the shoe is retired. Verify again then.",
  };

export async function* verify(round, previous) {
  const { Proof, Options, Cards } = round;
  yield* checkReveal(Proof);

  demand(
    Options.decks >= 1 && Options.decks <= MOST_DECKS && Cards.length <= MOST_CARDS,
    "cards",
    "No table deals such a round.",
  );
  // Otherwise the server could start a round wherever the shoe suited it.
  const start = previous?.Proof.Commitment === Proof.Commitment ? previous.Proof.Position + previous.Cards.length : 0;
  demand((Proof.Position ?? 0) === start, "cards", "The round does not start where the one before left the shoe.");
  demand(
    start === 0 || start / (DECK.length * Options.decks) < Options.penetration,
    "cards",
    "The round starts past the cut, where a new shoe was due.",
  );
  const dealt = await cardsDue(Proof, Options.decks, Cards.length);
  const wrong = dealt.findIndex((code, place) => code !== codeOf(Cards[place]));
  demand(wrong < 0, "cards", `The key deals ${dealt[wrong]} as card ${wrong + 1}, and the round shows another.`);
  yield `The key deals the round’s ${dealt.length} cards, in order.`;

  const shown = {
    players: round.Players.map((player) => [player.Id, player.Hands.map((hand) => hand.Cards.map(codeOf))]),
    dealer: round.Dealer.Cards.map(codeOf),
  };
  demand(
    JSON.stringify(shown) === JSON.stringify(handOut(dealt, round.Moves)),
    "hands",
    "A hand shows cards that were not dealt to it.",
  );
  yield "Every hand, and the dealer’s, holds the cards that were dealt to it.";
}
