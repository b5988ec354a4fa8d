// The moves that a player may choose before they can be made: check/fold, and a top-up that a deal has overtaken.

import { toast } from "../../core/overlays.js";
import { mine } from "../../table/seating.js";
import { holdsCards } from "./players.js";

/** The choice names its hand, and so lapses with it. */
export const checksOrFolds = ({ draft, view }) =>
  !view.Finished && view.RoundId !== null && draft.checkFold === view.RoundId;

export function advance(table) {
  const { draft, view } = table;
  if (!view.You && draft.topUp) table.edit({ topUp: null });
  if (!view.You?.Actions.length || table.pending.length) return;
  if (checksOrFolds(table) && table.offer("fold")) {
    table.move(table.offer("check") ? "check" : "fold");
    table.edit({ checkFold: null });
  } else if (draft.topUp && !holdsCards(view, mine(view))) {
    topUp(table, draft.topUp).catch((error) => toast(error.message));
  }
}

/** Tops up now, or else once the player's hand is over. */
export async function topUp(table, amount) {
  table.draft.topUp = null;
  try {
    await table.send(`topUp/${amount}`);
  } catch (error) {
    if (error.code !== "hand_in_play") throw error;
    // Until the deal is shown, `advance` would take the hand for over and ask again.
    await table.sync();
    table.edit({ topUp: amount });
    toast("A hand has begun, so your top-up will follow it", "good");
  }
}
