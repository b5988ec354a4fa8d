// A table's finished rounds, each with a verify button.

import { loadGame } from "../catalog.js";
import { tableCode, tableLink } from "../core/address.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { pagedList } from "../core/paging.js";
import { roundRow } from "./round-row.js";
import { verifier } from "./verdict.js";

const PAGE = 20;

export async function historyPage(screen, id) {
  const query = { code: tableCode() };
  const rounds = pagedList({ path: `/tables/${id}/rounds`, key: "rounds", query, pageSize: PAGE, place: screen.place });
  const [view] = await Promise.all([get(`/tables/${id}`, query), rounds.load()]);
  const game = await loadGame(view.Game);
  const verify = verifier(game, draw);
  const row = (round) => roundRow(round, game, verify);

  function draw() {
    screen.draw(
      "History",
      h(
        "section.sheet.records",
        h(
          "header",
          h("h1", "History of ", h("bdi", view.Table.Name)),
          h(
            "div.buttons",
            h("a.button", { href: tableLink(`tables/${id}/standings`) }, "Standings"),
            h("a.button", { href: tableLink(`tables/${id}`) }, "Back to the table"),
          ),
        ),
        rounds.items.length ? h("ol.rounds", rounds.items.map(row)) : h("p.empty", "No round has finished here yet."),
        rounds.moreButton("Older rounds", draw),
      ),
    );
  }
  draw();
}
