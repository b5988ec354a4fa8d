// The button on a game's poster.

import { loadPlayer } from "../core/account.js";
import { get } from "../core/api.js";
import { keep, recall } from "../core/storage.js";
import { checkBuyIn } from "./buy-in.js";
import { createTable, ownName, sitAndGo } from "./own-table.js";
import { signIn } from "./sign-in.js";

/** Goes back to the player's seat, else to the table that this button last opened, so that tables do not pile up. */
export async function playNow(game) {
  if (!(await signIn())) return;
  const player = await loadPlayer();
  const seat = player.Seats.findLast((each) => each.Game === game.name);
  if (seat) {
    location.hash = `#/tables/${seat.TableId}`;
    return;
  }
  checkBuyIn(game, {}, player.Balance);
  const lastId = recall(`quick.${game.name}`);
  const last = lastId && (await get(`/tables/${lastId}`).catch(() => null));
  const own = last?.CreatorId === player.Id && last.HostId === player.Id && last.Status === "Open";
  const reuse = own && last.Game === game.name && last.Players.length < last.Options.seats;
  const id = reuse ? lastId : await createTable(game, ownName(game), game.quickOptions);
  keep(`quick.${game.name}`, id);
  await sitAndGo(game, id, game.quickBots - (reuse ? last.Players.length : 0));
}
