// Checks a poker deal from the cards that were opened. Those that stay sealed prove nothing, and give nothing away.

import { listed } from "../../core/format.js";
import { codeOf } from "../../table/pieces.js";
import { checkKey, demand, digest, shuffled, stream } from "../../proof/fairness.js";

const BOARD_SIZES = [0, 3, 4, 5];

/** `[place in the deal, card]` for each card shown, in the order dealt. */
function placesShown({ Players, Board }, holeCards) {
  const hole = Players.flatMap((player, turn) => player.Cards.map((card, lap) => [lap * Players.length + turn, card]));
  const board = Board.map((card, index) => [holeCards * Players.length + index, card]);
  return [...hole, ...board].sort(([one], [other]) => one - other);
}

function dealtFromTheButton({ Players, Button }, holeCards) {
  const seats = Players.map((player) => player.Seat);
  const inOrder = [...new Set(seats)].sort((one, other) => (one <= Button) - (other <= Button) || one - other);
  return String(seats) === String(inOrder) && Players.every((player) => [0, holeCards].includes(player.Cards.length));
}

/** Whether what is said of a player's hand fits the cards opened. Which five are the best is a rule, and not checked. */
function fitsItsCards({ Cards, Hand, Low, Mucked, Showed }, board) {
  const codes = [...Cards, ...board].map(codeOf);
  const claimed = [...(Hand?.Cards ?? []), ...(Low ?? [])];
  if (Showed && !Cards.length) return false;
  return Mucked ? !claimed.length : claimed.every((card) => codes.includes(card.Code) && card.Code === codeOf(card));
}

/** A mucked hand whose cards are opened is not ranked here either, but `croupier verify` can do that. */
function* doubtMucked({ Players }) {
  const seats = Players.filter(({ Mucked, Cards }) => Mucked && !Cards.length).map(({ Seat }) => `seat ${Seat}`);
  if (seats.length) yield { unproved: `The cards mucked by ${listed(seats)} stay sealed, and are taken as beaten.` };
}

export async function* verify(round, previous, { variant }) {
  demand(variant, "options", "This server has no such variant of poker.");
  const { Deck: deck, HoleCards: holeCards } = variant.Deals;
  const { Commitment, CardCommitments, Openings, Key } = round.Proof;
  const size = deck.length;
  demand(CardCommitments.length === size, "commitment", `${variant.Label} needs ${size} card commitments.`);
  const sealed = (await digest("croupier/1/deck", ...CardCommitments)) === Commitment;
  demand(sealed, "commitment", `The ${size} card commitments do not hash to the commitment.`);
  yield `The ${size} card commitments hash to the commitment.`;
  yield await checkKey(Commitment, round.Proof);

  for (const { Position, Salt, Card } of Openings) {
    const opens = (await digest("croupier/1/card", Position, Salt, Card)) === CardCommitments[Position];
    demand(opens, "openings", `The card and salt at position ${Position} do not hash to its commitment.`);
    demand(deck.includes(Card), "openings", `The card at position ${Position} is not in this variant’s deck.`);
  }
  const positions = await shuffled([...deck.keys()], stream(Key, "positions"));
  const shown = placesShown(round, holeCards);
  const due = shown.map(([place, card]) => [positions[place], card.Code, codeOf(card)]);
  demand(
    (round.HoleCards ?? holeCards) === holeCards && dealtFromTheButton(round, holeCards),
    "cards",
    `The cards did not go round ${holeCards} times from the button’s left.`,
  );
  demand(BOARD_SIZES.includes(round.Board.length), "cards", "A board has three to five cards, or none.");
  demand(
    String(due) === String(Openings.map(({ Position, Card }) => [Position, Card, Card])),
    "cards",
    "The cards shown are not those opened at their places in the deal.",
  );
  demand(new Set(Openings.map(({ Card }) => Card)).size === Openings.length, "cards", "The same card was dealt twice.");
  demand(
    round.Players.every((player) => fitsItsCards(player, round.Board)),
    "hands",
    "A player’s hand does not fit the cards that were opened.",
  );
  yield shown.length
    ? `The ${shown.length} cards shown match their commitments, and came from the positions that the key gives.`
    : "No card of this hand was shown to you, so none is opened.";
  yield* doubtMucked(round);
}
