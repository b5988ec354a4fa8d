// Keeps a table's page up with its tournament, and leads a player who is moved, or a spectator, on to the next table.

import { loadPlayer } from "../core/account.js";
import { addressQuery, changeAddress } from "../core/address.js";
import { pause } from "../core/clock.js";
import { toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { describeSeat, offerIn } from "../table/other-seats.js";
import { isOver, pollMillis, readTournament, tableAddress } from "./reading.js";
import { holdSeatCall } from "./seat-call.js";
import { ownEntry } from "./words.js";

/** How long the end of the last hand stays in view. */
const LINGER_MILLIS = 2500;
const TURN_POLL_MILLIS = 1000;
/** A table's own events bring most news at once, so this page reads less often than the tournament's. */
const POLLS_APART = 3;
const NEWS = ["Level", "Placed", "TableChanged", "Joined", "Held", "Paused", "Resumed", "Closed"];
/** Up to this size, the ranks are read again after every hand. */
const SMALL_FIELD = 100;

/** `{ table, log }`, from the table that the player has just been moved from. */
let carried = null;

/** `table` is the page's, and `first` its first view. Pass all news to `onNews`. */
export function followTournament({ table, first, playback, connection, signal }) {
  const [id, here] = [first.TournamentId, first.Table.Id];
  const arrival = carried?.table === here ? carried : null;
  carried = null;
  let wake = () => {};
  let stale = false;
  let wasSeated = first.Players.some(({ Id }) => Id === me()?.Id);

  const following = {
    id,
    /** The tournament, once it has been read. It never runs ahead of the cards that are shown. */
    details: null,
    /** Whether the page is about to go to the player's new table. */
    moving: false,
    /** Whether the player is being blinded away. */
    get away() {
      return Boolean(playback.latest && offerIn(playback.latest, "sitIn"));
    },
    /** The player's result at the table before, until they move or have one here. */
    get carriedResult() {
      return following.arrived ? arrival.log.result : null;
    },
    arrived: Boolean(arrival),
    /** Where a spectator can watch on. */
    get nextTable() {
      const others = following.details?.TableIds.filter((each) => each !== here) ?? [];
      return others.find((each) => each === table.log.tournament.lastMovedTo) ?? others[0];
    },
    onNews,
  };

  const linger = () => playback.caughtUp().then(() => pause(LINGER_MILLIS));

  async function turnAt(TableId, until) {
    while (!until.aborted) {
      const seat = await describeSeat(connection, { Game: first.Game, TableId }).catch(() => null);
      if (seat?.yourTurn) return;
      await pause(TURN_POLL_MILLIS);
    }
  }

  /** The last hand is shown to its end, unless the turn comes at the new table first. */
  async function moveTo(tournament, seat) {
    if (wasSeated) {
      following.moving = true;
      table.draw();
      const done = new AbortController();
      await Promise.race([linger(), turnAt(seat, AbortSignal.any([signal, done.signal]))]);
      done.abort();
    }
    if (signal.aborted) return;
    // After a reload, only the log knows that the player sat here.
    if (wasSeated || table.log.lastOwnSeq) carried = { table: seat, log: table.log };
    location.replace(tableAddress(tournament, seat));
  }

  async function leadOn(tournament) {
    await linger();
    if (signal.aborted) return;
    toast("That table was broken up, so you are now watching another", "good");
    location.replace(tableAddress(tournament, following.nextTable));
  }

  async function read() {
    const tournament = await readTournament(id);
    const seat = ownEntry(tournament)?.TableId;
    const moved = seat && seat !== here && !addressQuery().has("watch");
    // The tournament's answer may have overtaken the last hand's events.
    if (moved || following.details?.Remaining !== tournament.Remaining || isOver(tournament)) await table.sync();
    if (moved) {
      await moveTo(tournament, seat);
      return;
    }
    await playback.caughtUp();
    if (signal.aborted) return;
    if (following.details && tournament.Status === "Cancelled") loadPlayer().catch(() => null);
    following.details = tournament;
    table.draw();
    const brokenUp = first.Status !== "Closed" && playback.shown?.Status === "Closed" && !isOver(tournament);
    const staying = table.log.tournament.justOut || seat === here || !following.nextTable;
    if (brokenUp && !staying) await leadOn(tournament);
  }

  async function keepReading() {
    while (!signal.aborted && !(following.details && isOver(following.details))) {
      stale = false;
      const failed = await read().then(
        () => false,
        () => true,
      );
      const usual = pollMillis(following.details ?? { Entered: 0 });
      const woken = new Promise((resolve) => (wake = resolve));
      if (!stale) await Promise.race([pause(failed ? usual : usual * POLLS_APART), woken]);
    }
  }

  function onNews({ view, events, afterGap }) {
    if (view.You) {
      wasSeated = true;
      if (addressQuery().has("watch")) changeAddress({ watch: null });
    }
    const isOwnPlay = ({ PlayerId, By, Type }) => PlayerId === me()?.Id && (By === "Player" || Type === "Payout");
    if (!afterGap && events.some(isOwnPlay)) following.arrived = false;
    const isNews = ({ Type }) =>
      NEWS.includes(Type) || (Type === "RoundEnded" && following.details?.Entered <= SMALL_FIELD);
    if (!afterGap && !events.some(isNews)) return;
    stale = true;
    wake();
  }

  holdSeatCall(id, signal);
  keepReading();
  return following;
}
