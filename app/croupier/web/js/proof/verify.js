// Verifies a round: the steps that all games share, around the game's own. Moves and payouts are not checked.

import { loadGame } from "../catalog.js";
import { tableCode } from "../core/address.js";
import { withQuery } from "../core/api.js";
import { demand, Disproof } from "./fairness.js";

const SCHEME = 1;

const holds = (sentence) => ({ state: "holds", sentence });
const open = (sentence) => ({ state: "open", sentence });

function checkSeen({ Commitment }, seen) {
  if (!seen)
    return open("This browser was not at the table beforehand, so it cannot say that the commitment came first.");
  demand(
    seen.commitment === Commitment,
    "commitment",
    `This browser was shown another commitment beforehand: ${seen.commitment}.`,
  );
  return holds("The commitment is the one that this browser saw beforehand.");
}

// An honest server also leaves out a seed that crossed the deal on its way, so a missing one is no disproof.
function checkOwnSeed({ PlayerSeeds }, { seeds }, player) {
  return PlayerSeeds.some(({ PlayerId, Seed }) => PlayerId === player && seeds.includes(Seed))
    ? holds("Your own seed, chosen after the commitment, is among the seeds.")
    : open(
        "Your own seed is not among the seeds: it came too late, another tab replaced it, or the server dropped it.",
      );
}

/** The server knows its own secret, so it could have picked any seed that this browser did not send. */
function doubtOtherSeeds({ PlayerSeeds }, player) {
  if (!PlayerSeeds.length) return [open("No player’s seed is mixed in, so the server alone chose the outcome.")];
  return PlayerSeeds.some(({ PlayerId }) => PlayerId !== player)
    ? [open("A seed from someone else is mixed in. If they work with the server, they could have steered the outcome.")]
    : [];
}

/**
 * `seen` is what this browser noted beforehand, `previous` the table's round before, and `player` the id of whoever
 * asks; each may be missing.
 * The result is `verified`, `failed`, `scripted`, `sealed` or `unchecked`. A failure's last step names the check that
 * failed.
 */
export async function verifyRound(round, { seen, previous, player } = {}) {
  if (round.Scripted) {
    return {
      result: "scripted",
      steps: [open("The sandbox chose this round’s result, not the seeds, so there is nothing to prove.")],
    };
  }
  const game = await loadGame(round.Game);
  if (!game.verify) {
    const address = new URL(withQuery(`v1/rounds/${round.Id}`, { code: tableCode() }), location.href);
    return { result: "unchecked", steps: [open(`To check this round, run: croupier verify ${address}`)] };
  }
  const steps = [];
  try {
    demand(round.Proof.Scheme === SCHEME, "scheme", `This page knows only scheme ${SCHEME}.`);
    steps.push(checkSeen(round.Proof, seen));
    const sealed = game.sealed(round);
    if (sealed) return { result: "sealed", reason: sealed.reason, steps: [...steps, open(sealed.advice)] };
    for await (const step of game.verify(round, previous, game.notes(round.Options ?? {}))) {
      steps.push(step.unproved ? open(step.unproved) : holds(step));
    }
    if (seen?.seeds.length) steps.push(checkOwnSeed(round.Proof, seen, player));
    steps.push(...doubtOtherSeeds(round.Proof, player));
    return { result: "verified", steps };
  } catch (error) {
    const { step, message } =
      error instanceof Disproof ? error : new Disproof("format", "The round’s record is malformed.");
    return { result: "failed", steps: [...steps, { state: "fails", step, sentence: message }] };
  }
}
