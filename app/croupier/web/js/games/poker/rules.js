// A table's rules in words. `notes` has the server's label and description for each of the table's choices.

import { coins, counted, fewDigits } from "../../core/format.js";

const HAND_ORDER =
  "The usual order, from the best hand down: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card.";

export const gameName = ({ limit, variant }) => `${limit.Label} ${variant.Label}`;

export const blindName = ({ blindBy }) => (blindBy === "button" ? "button blind" : "big blind");

export const anteName = ({ anteBy }) => (anteBy === "bigBlind" ? "big-blind ante" : "ante");

export function stakes(options, notes) {
  const { smallBlind, bigBlind, ante, straddle } = options;
  return [
    gameName(notes),
    smallBlind
      ? `blinds ${fewDigits(smallBlind)}/${fewDigits(bigBlind)}`
      : `${blindName(options)} ${fewDigits(bigBlind)}`,
    straddle && `straddle ${fewDigits(2 * bigBlind)}`,
    ante && `${anteName(options)} ${fewDigits(ante)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function guide({ limit, raiseCap, straddle, bigBlind, timeBankSeconds }, notes) {
  const cap = limit === "fixed" ? ` A street takes at most ${counted(raiseCap, "bet")}, raises included.` : "";
  return [
    `${notes.variant.Label}: ${notes.variant.Description} You also win if everyone else folds.`,
    HAND_ORDER,
    `${notes.limit.Label}: ${notes.limit.Description}${cap}`,
    straddle &&
      `The player after the big blind posts a straddle of ${coins(2 * bigBlind)}, and acts last before the flop.`,
    notes.showdown.Description,
    timeBankSeconds &&
      `When a turn’s time runs out, your time bank of ${counted(timeBankSeconds, "second")} starts. It is not refilled.`,
  ].filter(Boolean);
}
