// Keeps the masthead's balance in step with the picture, so that it never gives a result away.

import { playerPath } from "../core/api.js";
import { me, updateSession } from "../core/session.js";

/** Gives `show(view)`, to be called after each change of the picture. */
export function balanceKeeper(playback, log, connection, signal) {
  let fetchedFor;

  /** A spectator's view has no balance, though the round may have paid someone who has left. */
  async function fetchBalance() {
    const { latest } = playback;
    const answer = await connection.read(playerPath()).catch(() => null);
    if (signal.aborted) return;
    if (!answer) fetchedFor = undefined;
    else if (playback.latest.Seq === latest.Seq) updateSession({ Balance: answer.player.Balance });
    else playback.caughtUp().then(fetchBalance);
  }

  return ({ You }) => {
    // All tabs share the balance, and a hidden one runs ahead of the one in view.
    if (document.hidden || signal.aborted || !me()) return;
    if (You) {
      fetchedFor = undefined;
      updateSession({ Balance: You.Balance });
    } else if (!playback.playing && fetchedFor !== log.lastOwnSeq) {
      fetchedFor = log.lastOwnSeq;
      fetchBalance();
    }
  };
}
