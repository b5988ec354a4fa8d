// Sends a player's moves in order. Each lands only on the situation that the player saw, and carries a seed made after
// the server's commitment was seen.

import { playerPath } from "../core/api.js";
import { coins } from "../core/format.js";
import { confirmDialog, toast } from "../core/overlays.js";
import { randomHex } from "../core/random.js";
import { noteSeed } from "../proof/witness.js";

const MOST_PENDING = 10;
const MOST_TRIES = 20;
const OFFLINE = "There is no connection, so your move was not sent";
const MOVED_ON = "The table moved on before your move arrived, so it was not made";
const UNANSWERED = "The connection broke. The table will show whether your move was made.";

/** What the player's moves depend on, as text that can be compared. */
export const situationOf = (game, view) => (view.You ? JSON.stringify(game.situation(view)) : null);

const allIn = (stake) => ({
  title: "Go all in?",
  text: `This stakes all of your ${coins(stake)} coins.`,
  button: "All in",
});

export function mover(table, playback, connection, signal) {
  const { game } = table;
  let queue = Promise.resolve();
  let seeded = null;
  let inTurn = false;

  async function sendSeeded(route, query) {
    const view = playback.latest;
    const seed = randomHex();
    await connection.act(`${playerPath(game)}/${route}`, { ...query, table: view.Table.Id, seed });
    noteSeed(view, seed);
    seeded = view.Fairness.Commitment;
  }

  /** The version makes the server refuse a move after any change. If the change is unrelated, it is sent again. */
  async function sendIfUnchanged(route, query, seen) {
    for (let tries = 0; tries < MOST_TRIES && situationOf(game, playback.latest) === seen; tries++) {
      try {
        return await sendSeeded(route, { ...query, version: playback.latest.Version });
      } catch (error) {
        if (error.code !== "stale_version") throw error;
        await connection.sync();
      }
    }
    throw new Error(MOVED_ON);
  }

  function enqueue(work) {
    const done = queue.then(() => signal.aborted || work());
    queue = done.catch(() => null);
    return done;
  }

  /** A connection in trouble gives up the moves that wait, so that they do not all land when it is back. */
  function dropWaiting() {
    for (const move of table.pending) move.dropped = true;
  }

  async function deliver(move, seen) {
    if (move.dropped) throw new Error(OFFLINE);
    const { route, query } = move;
    try {
      await (seen === undefined ? sendSeeded(route, query) : sendIfUnchanged(route, query, seen));
    } catch (error) {
      if (!error.passing) throw error;
      dropWaiting();
      throw new Error(UNANSWERED);
    }
    await connection.sync().catch(() => null);
  }

  /** Resolves once the move's events are shown, and throws a refusal. With no `seen`, any situation will do. */
  async function send(route, query = {}, seen) {
    if (table.trouble) throw new Error(OFFLINE);
    if (table.pending.length >= MOST_PENDING) throw new Error("Your earlier moves are still on their way");
    const move = { route, query };
    table.pending = [...table.pending, move];
    table.draw();
    try {
      await enqueue(() => deliver(move, seen));
      // The next move need not wait for what others did after this one.
      await playback.caughtUp((view) => seen !== undefined && situationOf(game, view) !== seen);
    } finally {
      table.pending = table.pending.filter((each) => each !== move);
      table.draw();
    }
  }

  async function move(route, query, { confirm, stake } = {}) {
    const seen = situationOf(game, playback.shown);
    const question = confirm || (stake >= table.view.You?.Balance && allIn(stake));
    if (question && !(await confirmDialog(question))) return false;
    try {
      await send(route, query, seen);
      return true;
    } catch (error) {
      toast(error.message);
      return false;
    }
  }

  return {
    send: (route, query) => send(route, query),
    move,
    dropWaiting,
    /** Dropped while another such move is on its way, so that nobody plays on a card that they have not seen. */
    async moveInTurn(...details) {
      if (inTurn) return false;
      inTurn = true;
      return move(...details).finally(() => (inTurn = false));
    },
    /**
     * Seeds a round in which the player may make no move. Joining one's own table changes nothing else, and the
     * version keeps it from seating a player who has just left. After a refusal the next view tries again.
     * In a tournament it would bring back a player who is away, so they send none.
     */
    sendSeed() {
      const staying = ({ You, Status }) => You && Status !== "Closed" && !table.log.kick && !table.tournament?.away;
      const due = () => staying(playback.latest) && playback.latest.Fairness.Commitment !== seeded;
      const rejoin = ({ Table, Version }) => sendSeeded(`join/${Table.Id}`, { version: Version, also: true });
      if (due()) enqueue(() => due() && rejoin(playback.latest));
    },
  };
}
