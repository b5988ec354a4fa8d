// The verify button, and what it found.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { guarded } from "../core/overlays.js";
import { verifyRound } from "../proof/verify.js";
import { witnessOf } from "../proof/witness.js";

const HEADLINES = {
  verified: () => "Verified in this browser",
  failed: (step) => `Verification failed at the ${step} step`,
  scripted: () => "Scripted round: it cannot be verified",
  sealed: () => "Not verifiable yet: the shoe is still in use",
};
const MARKS = { holds: "✓", fails: "✗", open: "!" };

/** Keeps the verdicts of one page. */
export function verifier(redraw) {
  const verdicts = new Map();

  async function check(id) {
    // Fetched afresh, since a shoe may have been retired in the meantime.
    const { round } = await get(`/rounds/${id}`);
    verdicts.set(id, await verifyRound(round, await witnessOf(round)));
    redraw();
  }

  return {
    button: (round) => h("button.verify.go", { onclick: guarded(() => check(round.Id)) }, "Verify"),
    verdict(round) {
      const { result, steps } = verdicts.get(round.Id) ?? {};
      return h(
        "div.verdict",
        { class: result, role: "status" },
        result && [
          h("strong", HEADLINES[result](steps.at(-1).step)),
          h(
            "ul",
            steps.map(({ state, sentence }) =>
              h("li", { class: state }, h("i", { role: "img", "aria-label": state }, MARKS[state]), sentence),
            ),
          ),
        ],
      );
    },
  };
}
