// A finished round in a list, with its verify button.

import { tableLink } from "../core/address.js";
import { h } from "../core/dom.js";
import { net, when } from "../core/format.js";
import { me } from "../core/session.js";

const MOST_NAMES = 4;

function results(round) {
  const weight = (result) => (result.Id === me()?.Id ? Number.MAX_VALUE : Math.abs(result.WinMoney));
  const biggest = round.Results.toSorted((one, other) => weight(other) - weight(one));
  return h(
    "ul.results",
    biggest
      .slice(0, MOST_NAMES)
      .map((result) =>
        h("li", { class: result.Id === me()?.Id && "mine" }, h("bdi", result.Username), net(result.WinMoney)),
      ),
    biggest.length > MOST_NAMES && h("li.muted", `and ${biggest.length - MOST_NAMES} more`),
    round.TournamentId && h("li.muted", "in tournament chips"),
  );
}

/** `verify` is a `verifier`. `where` is for a list of rounds from several tables. */
export const roundRow = (round, game, verify, where) =>
  h(
    "li.round",
    { key: round.Id, "data-id": round.Id },
    h(
      "div.which",
      h("a", { href: tableLink(`rounds/${round.Id}`) }, `Round ${round.Id}`),
      where && h("small", where),
      h("small", when(round.At)),
    ),
    h("div.round-summary", { class: game.cssClass }, game.roundSummary(round)),
    results(round),
    verify.button(round),
    verify.verdict(round),
  );
