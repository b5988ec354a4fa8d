// The verify button, and what it found.

import { tableCode } from "../core/address.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { guarded } from "../core/overlays.js";
import { verifyRound } from "../proof/verify.js";
import { witnessOf } from "../proof/witness.js";

const HEADLINES = {
  verified: () => "Verified in this browser",
  failed: ({ steps }) => `Verification failed at the ${steps.at(-1).step} step`,
  scripted: () => "Scripted round: it cannot be verified",
  sealed: ({ reason }) => `Not verifiable yet: ${reason}`,
  unchecked: () => "Not checked: this browser has no proof check for this game",
};
const MARKS = { holds: "✓", fails: "✗", open: "!" };

/** Keeps the verdicts of one page. */
export function verifier(game, redraw) {
  const verdicts = new Map();

  async function check(id) {
    // Fetched afresh, since a sealed proof may have been opened in the meantime.
    const { round } = await get(`/rounds/${id}`, { code: tableCode() });
    verdicts.set(id, await verifyRound(round, await witnessOf(round, game.lookBack(round))));
    redraw();
  }

  return {
    button: (round) => h("button.verify.go", { onclick: guarded(() => check(round.Id)) }, "Verify"),
    verdict(round) {
      const verdict = verdicts.get(round.Id) ?? {};
      const { result, steps } = verdict;
      return h(
        "div.verdict",
        { class: result, role: "status" },
        result && [
          h("strong", HEADLINES[result](verdict)),
          h(
            "ul",
            steps.map(({ state, sentence }) =>
              h("li", { class: state }, h("i", { role: "img", "aria-label": state }, MARKS[state]), sentence),
            ),
          ),
          result === "verified" &&
            h("p", `This checks the ${game.chance} alone. The moves and payouts are not checked.`),
        ],
      );
    },
  };
}
