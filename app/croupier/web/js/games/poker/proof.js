// Checks a hold'em deal from the cards that were opened. Those that stay sealed prove nothing, and give nothing away.

import { codeOf } from "../../table/pieces.js";
import { checkKey, DECK, demand, digest, shuffled, stream } from "../../proof/fairness.js";

const BOARD_SIZES = [0, 3, 4, 5];

/** `[place in the deal, card]` for each card shown, in the order dealt. */
function placesShown({ Players, Board }) {
  const hole = Players.flatMap((player, turn) => player.Cards.map((card, lap) => [lap * Players.length + turn, card]));
  const board = Board.map((card, index) => [2 * Players.length + index, card]);
  return [...hole, ...board].sort(([one], [other]) => one - other);
}

function dealtFromTheButton({ Players, Button }) {
  const seats = Players.map((player) => player.Seat);
  const inOrder = [...new Set(seats)].sort((one, other) => (one <= Button) - (other <= Button) || one - other);
  return String(seats) === String(inOrder) && Players.every((player) => [0, 2].includes(player.Cards.length));
}

export async function* verify(round) {
  const { Commitment, CardCommitments, Openings, Key } = round.Proof;
  const sealed =
    CardCommitments.length === DECK.length && (await digest("croupier/1/deck", ...CardCommitments)) === Commitment;
  demand(sealed, "commitment", "The 52 card commitments do not hash to the commitment.");
  yield "The 52 card commitments hash to the commitment.";
  yield await checkKey(Commitment, round.Proof);

  for (const { Position, Salt, Card } of Openings) {
    const opens = (await digest("croupier/1/card", Position, Salt, Card)) === CardCommitments[Position];
    demand(
      opens && DECK.includes(Card),
      "openings",
      `The card and salt at position ${Position} do not hash to its commitment.`,
    );
  }
  const positions = await shuffled([...DECK.keys()], stream(Key, "positions"));
  const shown = placesShown(round);
  const due = shown.map(([place, card]) => [positions[place], card.Code, codeOf(card)]);
  demand(dealtFromTheButton(round), "cards", "The cards did not go round twice from the button’s left.");
  demand(BOARD_SIZES.includes(round.Board.length), "cards", "A board has three to five cards, or none.");
  demand(
    String(due) === String(Openings.map(({ Position, Card }) => [Position, Card, Card])),
    "cards",
    "The cards shown are not those opened at their places in the deal.",
  );
  demand(new Set(Openings.map(({ Card }) => Card)).size === Openings.length, "cards", "The same card was dealt twice.");
  yield shown.length
    ? `The ${shown.length} cards shown match their commitments, and came from the positions that the key gives.`
    : "No card of this hand was shown to you, so none is opened.";
}
