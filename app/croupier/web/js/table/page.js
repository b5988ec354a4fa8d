// A live table of any game. It joins the connection, the playback, the log and the moves into the `table` that a game
// draws from, which docs/browser.md describes.

import { loadGame } from "../catalog.js";
import { learnOwnName, loadPlayer } from "../core/account.js";
import { changeAddress, tableCode } from "../core/address.js";
import { get, playerPath } from "../core/api.js";
import { noteHiddenTable } from "../core/hidden-tables.js";
import { noteCommitment } from "../proof/witness.js";
import { LEAVING, tournamentStatus } from "../tournaments/at-table.js";
import { followTournament } from "../tournaments/follower.js";
import { learnAbsentNames } from "./absent-names.js";
import { balanceKeeper } from "./balance.js";
import { tableChat } from "./chat.js";
import { connect } from "./connection.js";
import { guardControls } from "./guard.js";
import { statusOf } from "./host-words.js";
import { awaitResult, stopAwaitingResult } from "./late-result.js";
import { tableLog } from "./log.js";
import { mover, situationOf } from "./moves.js";
import { offerIn, watchOtherSeats } from "./other-seats.js";
import { startPlayback } from "./playback.js";
import { room } from "./room.js";
import { mine } from "./seating.js";
import { chime } from "./sound.js";

const TICK_MILLIS = 500;

/** The picture, with who is away and who is host, and with no move on offer unless it would land on what is shown. */
function viewToDraw({ game, log, trouble }, { picture, shown, latest }) {
  const open = !trouble && situationOf(game, shown) === situationOf(game, latest);
  const marks = ({ Id, Away }) => ({ Away: Away || log.away.has(Id), Host: Id === picture.HostId });
  return {
    ...picture,
    Players: picture.Players.map((player) => ({ ...player, ...marks(player) })),
    You: mine(picture) ? { ...picture.You, Actions: open ? picture.You.Actions : [] } : null,
  };
}

/** A member of a private table loses sight of it only by a kick, of which no event may reach them. */
function lostAccess(error, { You, Code }) {
  if (!You && !Code) return error;
  const advice = "It is private, so you can no longer see it. You keep your coins, and any open bet is played out.";
  return Object.assign(new Error("You were kicked from this table"), { advice });
}

/** It throws if the player loses access to the table, and otherwise lasts until the page is left. */
export async function tablePage(screen, id) {
  const access = new AbortController();
  const signal = AbortSignal.any([screen.signal, access.signal]);
  const first = await get(`/tables/${id}`, { code: tableCode() });
  const game = await loadGame(first.Game);
  if (signal.aborted) return;
  stopAwaitingResult(first.Table.Id);

  const log = tableLog(game, first);
  const playback = startPlayback(game, log, signal, onPicture);
  const connection = connect({ first, game, signal, onNews, onTrouble });
  const showBalance = balanceKeeper(playback, log, connection, signal);
  const drawGuarded = guardControls(signal);
  const post = (route, query, body) => connection.act(`/tables/${id}/${route}`, query, body).then(table.sync);
  const chat = tableChat(first, post, signal, draw);
  const table = {
    game,
    log,
    chat,
    /** For the table's own routes, such as the host's. */
    post,
    view: null,
    /** Null unless the table is a tournament's. */
    tournament: null,
    draft: {},
    pending: [],
    otherSeats: [],
    trouble: null,
    /** What a narrow window shows over the felt: `all`, `chat` or null. */
    panelsOpen: null,
    showPanels(which) {
      table.panelsOpen = which;
      draw();
    },
    get busy() {
      return table.pending.length > 0;
    },
    get memory() {
      return log.memory;
    },
    offer: (action) => offerIn(table.view, action),
    edit(changes) {
      Object.assign(table.draft, changes);
      draw();
    },
    /** For what is not a move in the game, such as sitting down. */
    act: (route, query) => connection.act(`${playerPath(game)}/${route}`, query).then(table.sync),
    sync: () => connection.sync().catch(() => null),
    // By the latest view: cards that are still being shown are in play all the same.
    leaveWarning: () => playback.latest.You && (table.tournament ? LEAVING : game.leaveWarning(playback.latest)),
    draw,
  };
  const { send, move, moveInTurn, sendSeed, dropWaiting } = mover(table, playback, connection, signal);
  Object.assign(table, { send, move, moveInTurn });
  if (first.TournamentId) table.tournament = followTournament({ table, first, playback, connection, signal });

  let status = null;
  let turns = null;
  let leftInPlayAt = null;
  let code;

  function onNews(news) {
    if (news.view.You || table.tournament) leftInPlayAt = null;
    else if (playback.latest && table.leaveWarning()) leftInPlayAt = playback.latest.Seq;
    // The address is the invitation, so it follows the code.
    code = news.view.Code ?? tableCode();
    if (code !== tableCode()) changeAddress({ code });
    if (mine(news.view)) learnOwnName(mine(news.view));
    noteHiddenTable(news.view);
    noteCommitment(news.view);
    chat.add(news.events);
    const hostIsNew = playback.latest?.HostId !== news.view.HostId;
    playback.add(news);
    table.tournament?.onNews(news);
    if (hostIsNew) learnAbsentNames(news.view, log).then(draw, () => null);
    sendSeed();
  }

  function onTrouble(error) {
    if (error?.code === "unknown_table") return access.abort(lostAccess(error, playback.latest ?? first));
    if (error instanceof TypeError) reportError(error);
    const refused = error?.status >= 400 && error.status < 500;
    table.trouble = error && (refused ? error.message : "Connection lost. Reconnecting…");
    if (error) dropWaiting();
    if (!playback.picture) playback.add({ view: first, events: [], afterGap: true });
    draw();
  }

  function onPicture() {
    if (!playback.picture) return;
    draw();
    showBalance(playback.picture);
  }

  /** Chimes for each table where the turn has newly come, and gives the mark for the tab's title. */
  function callToTurn() {
    const due = [{ id, yourTurn: status.yourTurn }, ...table.otherSeats].filter((seat) => seat.yourTurn);
    if (turns && due.some((seat) => !turns.includes(seat.id))) chime();
    turns = due.map((seat) => seat.id);
    return due.length ? "● Your turn · " : "";
  }

  function draw() {
    if (!playback.picture || signal.aborted) return;
    table.view = viewToDraw(table, playback);
    status = table.tournament ? tournamentStatus(table, statusOf(table)) : statusOf(table);
    const focusWasInDock = document.activeElement?.closest(".dock");
    const title = `${callToTurn()}${chat.unread() ? `(${chat.unread()}) ` : ""}${table.view.Table.Name}`;
    drawGuarded(situationOf(game, playback.shown), () => screen.draw(title, room(table, status)));
    // The focused button may have gone with the move it made; the next Tab should still reach the new ones.
    if (focusWasInDock && document.activeElement === document.body) focusWasInDock.focus({ preventScroll: true });
    game.advance(table);
  }

  watchOtherSeats(first.Table.Id, connection, signal, (seats) => {
    table.otherSeats = seats;
    draw();
  });
  const ticker = setInterval(() => (status?.timer || table.tournament?.details?.NextLevelAt) && draw(), TICK_MILLIS);
  document.addEventListener("visibilitychange", onPicture, { signal });
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  clearInterval(ticker);
  if (access.signal.aborted) {
    // For the coins that came back from the table.
    loadPlayer().catch(() => null);
    throw access.signal.reason;
  }
  if (leftInPlayAt !== null && !(log.result?.seq > leftInPlayAt)) awaitResult(playback.latest, log, code);
}
