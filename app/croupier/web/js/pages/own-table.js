// Making a table of one's own, and sitting down there with bots.

import { act } from "../core/api.js";
import { FieldError, toast } from "../core/overlays.js";
import { me } from "../core/session.js";

export const MAX_NAME = 64;

export const ownName = (game) => `${[...me().Username].slice(0, MAX_NAME - 16).join("")}’s ${game.title.toLowerCase()}`;

export function checkName(name) {
  // A browser resolves these in a path, however they are escaped.
  if (/^\.{1,2}$/.test(name)) throw new FieldError("name", "Name must be more than dots");
  return name;
}

export const createTable = async (game, name, options) =>
  (await act(game, `createTable/${encodeURIComponent(name)}`, options)).table.Id;

/** The player sits first, to get the first seat, and keeps any other seats. A bot that cannot sit stops nothing. */
export async function sitAndGo(game, id, bots, buyIn) {
  await act(game, `join/${id}`, { also: true, buyIn });
  try {
    for (let added = 0; added < bots; added++) await act(game, "addBot", { table: id });
  } catch (error) {
    toast(error.message);
  }
  location.hash = `#/tables/${id}`;
}
