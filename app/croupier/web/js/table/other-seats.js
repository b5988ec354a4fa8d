// The player's seats at other tables, as tabs that show where it is their turn.

import { loadGame } from "../catalog.js";
import { playerPath } from "../core/api.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { me } from "../core/session.js";
import { statusOf } from "./host-words.js";

const POLL_MILLIS = 3000;

export const offerIn = (view, action) => view.You?.Actions.find((each) => each.Action === action);

export async function describeSeat(connection, { Game, TableId }) {
  const game = await loadGame(Game);
  const view = await connection.read(`${playerPath(game)}/refresh`, { table: TableId });
  const { yourTurn } = statusOf({ game, view, draft: {}, pending: [], offer: (action) => offerIn(view, action) });
  return { id: TableId, name: view.Table.Name, yourTurn };
}

/** Calls `onSeats` with `{ id, name, yourTurn }` for each other seat, until `signal` aborts or there is none. */
export async function watchOtherSeats(id, connection, signal, onSeats) {
  for (let any = Boolean(me()); any && !signal.aborted; await pause(POLL_MILLIS)) {
    try {
      const others = (await connection.read(playerPath())).player.Seats.filter((seat) => seat.TableId !== id);
      any = others.length > 0;
      onSeats(await Promise.all(others.map((seat) => describeSeat(connection, seat))));
    } catch {
      // The tabs stay as they were until the next try.
    }
  }
}

export function seatTabs({ view, otherSeats }) {
  const tab = ({ id, name, yourTurn }) =>
    h(
      "a",
      { key: id, href: `#/tables/${id}`, "aria-current": id === view.Table.Id ? "page" : null },
      h("bdi", name),
      yourTurn && h("b.turn", "Your turn"),
    );
  const seats = [...otherSeats, { id: view.Table.Id, name: view.Table.Name }].sort((one, other) => one.id - other.id);
  return otherSeats.length > 0 && h("nav.seat-tabs.tabs", { "aria-label": "Your tables" }, seats.map(tab));
}
