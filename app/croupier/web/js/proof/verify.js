// Verifies a round's cards or dice. What takes the rules is left to `croupier verify`: blackjack and craps payouts,
// and the ranking of hold'em hands.

import { checkBlackjack } from "./blackjack.js";
import { checkCraps } from "./craps.js";
import { demand, Disproof } from "./fairness.js";
import { checkPoker } from "./poker.js";

const SCHEME = 1;
const CHECKS = { blackjack: checkBlackjack, craps: checkCraps, poker: checkPoker };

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
 * The result is `verified`, `failed`, `scripted` or `sealed`. A failure's last step names the check that failed.
 */
export async function verifyRound(round, { seen, previous, player } = {}) {
  if (round.Scripted) {
    return {
      result: "scripted",
      steps: [open("The sandbox chose these cards or dice, not the seeds, so there is nothing to prove.")],
    };
  }
  const steps = [];
  try {
    demand(round.Proof.Scheme === SCHEME, "scheme", `This page knows only scheme ${SCHEME}.`);
    steps.push(checkSeen(round.Proof, seen));
    if (round.Game === "blackjack" && round.Proof.ServerSeed === null && round.Options.penetration > 0) {
      return {
        result: "sealed",
        steps: [...steps, open("The server’s seed is shown when the shoe is retired. Verify again then.")],
      };
    }
    for await (const sentence of CHECKS[round.Game](round, previous)) steps.push(holds(sentence));
    if (seen?.seeds.length) steps.push(checkOwnSeed(round.Proof, seen, player));
    steps.push(...doubtOtherSeeds(round.Proof, player));
    return { result: "verified", steps };
  } catch (error) {
    const { step, message } =
      error instanceof Disproof ? error : new Disproof("format", "The round’s record is malformed.");
    return { result: "failed", steps: [...steps, { state: "fails", step, sentence: message }] };
  }
}
