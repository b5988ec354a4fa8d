// The lobby's list of the player's own private and unlisted tables.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { spaced } from "../core/format.js";
import { forgetHiddenTable, hiddenTables, isHidden } from "../core/hidden-tables.js";

async function viewOf(id) {
  try {
    return await get(`/tables/${id}`);
  } catch (error) {
    if (error.code === "unknown_table") forgetHiddenTable(id);
    return null;
  }
}

/** Those where the player has a seat, and those that this browser remembers. `listed` are known to be public. */
export async function loadHiddenTables(player, listed) {
  if (!player) return [];
  const seats = player.Seats.map((seat) => seat.TableId).filter((id) => !listed.some((table) => table.Id === id));
  const views = await Promise.all([...new Set([...seats, ...hiddenTables()])].map(viewOf));
  return views.filter((view) => view && isHidden(view) && !view.TournamentId);
}

function row({ Table, Game, Options, Status, HostId }, games, player) {
  const game = games.find((each) => each.name === Game);
  const seated = player.Seats.some((seat) => seat.TableId === Table.Id);
  const closed = Status === "Closed";
  return h(
    "li",
    { key: Table.Id },
    h(
      "a.listing",
      { href: `#/tables/${Table.Id}${closed ? "/standings" : ""}`, class: game.cssClass },
      h("span.game", game.title),
      h("bdi.name", Table.Name),
      h("span.stakes", game.stakes(Options)),
      h("span.occupants", spaced(Options.access), HostId === player.Id && ", you host"),
      h("span.vacancies", Status),
      h("span.go", closed ? "Settlement" : seated ? "Your seat" : "Go back"),
    ),
  );
}

export const hiddenListings = (views, games, player) =>
  player &&
  views.length > 0 &&
  h(
    "section.hidden-tables.sheet",
    h("h2", "Your private and unlisted tables"),
    h(
      "ul",
      views.map((view) => row(view, games, player)),
    ),
  );
