// The private and unlisted tables at which this browser's players have sat or been host, since no list has them.

import { me } from "./session.js";
import { keep, recall } from "./storage.js";

const MOST_TABLES = 20;

const notes = () => recall("tables") ?? [];
const without = (id) => notes().filter(({ player, table }) => player !== me()?.Id || table !== id);

export const isHidden = (view) => view.Options.access !== "public";

/** The ids of the player's own, newest first. */
export const hiddenTables = () => notes().flatMap(({ player, table }) => (player === me()?.Id ? [table] : []));

export function noteHiddenTable(view) {
  const belongs = view.You || view.Code || view.HostId === me()?.Id;
  if (!me() || !belongs || view.TournamentId || !isHidden(view) || hiddenTables().includes(view.Table.Id)) return;
  keep("tables", [{ player: me().Id, table: view.Table.Id }, ...notes()].slice(0, MOST_TABLES));
}

export const forgetHiddenTable = (id) => keep("tables", without(id));

export function forgetHiddenTablesOf(id) {
  const others = notes().filter(({ player }) => player !== id);
  keep("tables", others);
}
