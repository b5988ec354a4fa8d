// Sends a player's moves in order, each with a seed made after the server's commitment was seen.

import { act, get, playerPath } from "../core/api.js";
import { guarded, toast } from "../core/overlays.js";
import { randomHex } from "../core/random.js";
import { noteSeed } from "../proof/witness.js";

export function mover(table, signal) {
  const { game } = table;
  let queue = Promise.resolve();
  let waiting = 0;
  let seeded = null;

  async function sendSeeded(route, query) {
    const { view } = table;
    const seed = randomHex();
    const answer = await act(game, route, { ...query, seed });
    noteSeed(view, seed);
    seeded = view.Fairness.Commitment;
    return answer;
  }

  function enqueue(work) {
    queue = queue.then(() => signal.aborted || work());
    return queue;
  }

  async function play(route, query) {
    const answer = await sendSeeded(route, query);
    // Some moves answer without a view. If the refresh fails too, the stream will bring it.
    const view = answer?.Version ? answer : await get(`${playerPath(game)}/refresh`).catch(() => null);
    if (view?.Table.Id === table.view.Table.Id && view.Version >= table.view.Version) table.show(view);
  }

  /** Quick clicks all count, as they should for chips. */
  async function move(route, query) {
    table.busy = ++waiting > 0;
    table.draw();
    await enqueue(() => play(route, query).catch((error) => toast(error.message)));
    table.busy = --waiting > 0;
    table.draw();
  }

  return {
    move,
    /** Dropped while another such move is on its way, so that nobody plays on a card that they have not seen. */
    moveInTurn: guarded(move),
    /**
     * Seeds a round in which the player may make no move. Joining one's own table changes nothing else, and the
     * version keeps it from seating a player who has just left. After a refusal the next view tries again.
     */
    sendSeed() {
      const due = () => table.view.You && table.view.Fairness.Commitment !== seeded;
      if (!due()) return;
      enqueue(
        () => due() && sendSeeded(`join/${table.view.Table.Id}`, { version: table.view.Version }).catch(() => null),
      );
    },
  };
}
