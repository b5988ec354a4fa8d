// The server's games, and the tables that are open.

import { loadGames } from "../catalog.js";
import { loadPlayer } from "../core/account.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { guarded } from "../core/overlays.js";
import { pagedList } from "../core/paging.js";
import { newTable, playNow } from "./new-table.js";

const POLL_MILLIS = 4000;
const PAGE = 50;

const play = guarded(playNow);

function poster(game, player) {
  const seated = player?.Seats.some((seat) => seat.Game === game.name);
  return h(
    "article.poster.cloth",
    { class: game.cssClass },
    h("div.art", { "aria-hidden": true }, game.art()),
    h("h2", game.title),
    h("p", game.description),
    h(
      "button.primary",
      { onclick: () => play(game) },
      seated ? "Back to your seat" : `Play ${game.title.toLowerCase()}`,
    ),
  );
}

function row(table, games, player) {
  const game = games.find((each) => each.name === table.Game);
  const mine = player?.Seats.some((seat) => seat.TableId === table.Id);
  return h(
    "li",
    { key: table.Id },
    h(
      "a.listing",
      { href: `#/tables/${table.Id}`, class: game.cssClass },
      h("span.game", game.title),
      h("bdi.name", table.Name),
      h("span.stakes", game.stakes(table.Options)),
      h(
        "span.seated",
        h("meter", { max: table.Seats, value: table.Seated, "aria-hidden": true }),
        `${table.Seated}/${table.Seats}`,
      ),
      h("span.go", mine ? "Your seat" : table.Seated < table.Seats ? "Sit or watch" : "Watch"),
    ),
  );
}

export async function lobbyPage(screen) {
  let games, tables, player;

  async function load() {
    const fresh = pagedList("/tables", "tables", PAGE);
    [player] = await Promise.all([loadPlayer(), fresh.load()]);
    while (fresh.more && fresh.items.length < tables?.items.length) await fresh.load();
    games = await loadGames(...fresh.items.map((table) => table.Game));
    tables = fresh;
    draw();
  }

  function draw() {
    screen.draw(
      "Lobby",
      h(
        "div.lobby",
        h(
          "section.welcome",
          h("h1", "The house is open."),
          h("p", "Play money, real rules, and every deal can be verified. Pick a game: the bots are ready."),
        ),
        h(
          "section.posters",
          games.map((game) => poster(game, player)),
        ),
        h(
          "section.sheet",
          h("header", h("h2", "Open tables"), h("button", { onclick: () => newTable(games) }, "New table")),
          tables.items.length
            ? h(
                "ul.listings",
                tables.items.map((table) => row(table, games, player)),
              )
            : h("p.empty", "No table is open yet. Yours can be the first."),
          tables.moreButton("More tables", draw),
        ),
      ),
    );
  }

  await load();
  for (await pause(POLL_MILLIS); !screen.signal.aborted; await pause(POLL_MILLIS)) {
    // A failed poll leaves the last list up until the next one.
    if (!document.hidden) await load().catch(() => null);
  }
}
