// The server's games, and the tables that are open.

import { loadGames } from "../catalog.js";
import { loadPlayer } from "../core/account.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { guarded, toast } from "../core/overlays.js";
import { pagedList } from "../core/paging.js";
import { tournamentsSign } from "../tournaments/list.js";
import { hiddenListings, loadHiddenTables } from "./hidden-listings.js";
import { listing } from "./listing.js";
import { filterForm, filtersInAddress, isFiltered, putInAddress } from "./lobby-filters.js";
import { newTable } from "./new-table.js";
import { playNow } from "./play-now.js";

const POLL_MILLIS = 4000;
const TYPING_MILLIS = 200;
const PAGE = 50;

const play = guarded(playNow);
const openTable = guarded(newTable);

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
      { name: game.name, onclick: () => play(game) },
      seated ? "Back to your seat" : `Play ${game.title.toLowerCase()}`,
    ),
  );
}

/** The rows on show, in their order, with what is new about each. */
const heldStill = (shown, fresh) => shown.map((table) => fresh.find((each) => each.Id === table.Id) ?? table);

export async function lobbyPage(screen) {
  const { place, signal } = screen;
  const listOf = (query) => pagedList({ path: "/tables", key: "tables", query, pageSize: PAGE, place });
  let games = await loadGames();
  let filters = filtersInAddress(games);
  let tables = listOf(filters);
  let shown, player, hidden;

  async function load({ polling = false } = {}) {
    const asked = tables;
    [player] = await Promise.all([loadPlayer(), asked.load()]);
    hidden ??= await loadHiddenTables(player, asked.items);
    if (asked === tables) await show({ polling });
  }

  async function show({ polling = false } = {}) {
    const { items } = tables;
    games = await loadGames(...[...items, ...hidden].map((table) => table.Game));
    // A row must not move away from under the pointer or the focus.
    const inUse = polling && document.querySelector(".listings:is(:hover, :focus-within)");
    shown = inUse ? heldStill(shown, items) : items;
    draw();
  }

  async function filterBy(chosen) {
    filters = chosen;
    putInAddress(filters);
    await pause(TYPING_MILLIS);
    if (filters !== chosen || signal.aborted) return;
    place.length = PAGE;
    tables = listOf(filters);
    await load().catch((error) => toast(error.message));
  }

  function summary() {
    if (shown.length) return `${counted(shown.length, "table")}${tables.more ? " so far" : ""}`;
    return isFiltered(filters) ? "No table matches." : "No table is open yet. Yours can be the first.";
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
        games.some((game) => game.tournamentOptions.length) && tournamentsSign(),
        hiddenListings(hidden, games, player),
        h(
          "section.sheet.tables",
          h(
            "header",
            h("h2", "Open tables"),
            h("button", { onclick: () => openTable(games, filters.game) }, "New table"),
          ),
          filterForm(filters, games, filterBy),
          h("p.found", { role: "status", class: !shown.length && "empty" }, summary()),
          h(
            "ul.listings",
            shown.map((table) => listing(table, games, player)),
          ),
          tables.moreButton("More tables", show),
        ),
      ),
    );
  }

  await load();
  for (await pause(POLL_MILLIS); !signal.aborted; await pause(POLL_MILLIS)) {
    // A failed poll leaves the last list up until the next one.
    if (!document.hidden) await load({ polling: true }).catch(() => null);
  }
}
