// A table's finished rounds, each with a verify button.

import { loadGame } from "../catalog.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { net, when } from "../core/format.js";
import { pagedList } from "../core/paging.js";
import { me } from "../core/session.js";
import { verifier } from "./verdict.js";

const PAGE = 20;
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
  );
}

export async function historyPage(screen, id) {
  const rounds = pagedList({ path: `/tables/${id}/rounds`, key: "rounds", pageSize: PAGE, place: screen.place });
  const [view] = await Promise.all([get(`/tables/${id}`), rounds.load()]);
  const game = await loadGame(view.Game);
  const verify = verifier(game, draw);

  const row = (round) =>
    h(
      "li.round",
      { key: round.Id, "data-id": round.Id },
      h("div.which", h("a", { href: `#/rounds/${round.Id}` }, `Round ${round.Id}`), h("small", when(round.At))),
      h("div.round-summary", { class: game.cssClass }, game.roundSummary(round)),
      results(round),
      verify.button(round),
      verify.verdict(round),
    );

  function draw() {
    screen.draw(
      "History",
      h(
        "section.sheet.records",
        h(
          "header",
          h("h1", "History of ", h("bdi", view.Table.Name)),
          h("a.button", { href: `#/tables/${id}` }, "Back to the table"),
        ),
        rounds.items.length ? h("ol.rounds", rounds.items.map(row)) : h("p.empty", "No round has finished here yet."),
        rounds.moreButton("Older rounds", draw),
      ),
    );
  }
  draw();
}
