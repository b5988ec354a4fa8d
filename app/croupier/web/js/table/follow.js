// Keeps up with a table: as its player while seated there, else as a spectator, through any number of broken streams.

import { loadPlayer } from "../core/account.js";
import { playerPath } from "../core/api.js";
import { pause } from "../core/clock.js";
import { readStream } from "../core/stream.js";

const FIRST_WAIT = 250;
const LONGEST_WAIT = 5000;

/** Runs until `signal` aborts. Returns a function that reconnects at once, for when the player has sat down or left. */
export function follow({ id, game, signal, onView, onTrouble }) {
  let attempt = new AbortController();
  let wait = FIRST_WAIT;
  signal.addEventListener("abort", () => attempt.abort());

  function take(view) {
    // A player's stream follows the player, who may have changed tables in another tab.
    if (view.Table.Id !== id) return attempt.abort();
    wait = FIRST_WAIT;
    return onView(view);
  }

  async function connect(until) {
    const seated = (await loadPlayer())?.Seats.some((seat) => seat.TableId === id);
    await readStream(seated ? `${playerPath(game)}/stream` : `/tables/${id}/stream`, until, take);
  }

  async function run() {
    while (!signal.aborted) {
      const mine = (attempt = new AbortController());
      await connect(mine.signal).catch((error) => mine.signal.aborted || onTrouble(error));
      if (mine.signal.aborted) continue;
      // The jitter keeps a room full of players from coming back to a restarted server all at once.
      const woken = new Promise((wake) => mine.signal.addEventListener("abort", wake));
      await Promise.race([pause(wait * (0.5 + Math.random())), woken]);
      wait = Math.min(wait * 2, LONGEST_WAIT);
    }
  }

  const reconnect = () => attempt.abort();
  addEventListener("online", reconnect, { signal });
  run();
  return reconnect;
}
