// Tells an entrant, on whatever page they are, that they have a seat in a tournament that is under way, and when
// their part in one has ended.

import { loadPlayer } from "../core/account.js";
import { get, playerPath, withQuery } from "../core/api.js";
import { pause } from "../core/clock.js";
import { h, render } from "../core/dom.js";
import { isolated } from "../core/format.js";
import { toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { chime } from "../table/sound.js";
import { ownEntry, placing } from "./words.js";

const POLL_MILLIS = 3000;

/** `{ tournament, table }` for each of the player's seats. */
let seats = [];
let watch = new AbortController();
let onShow = null;
const dismissed = new Set();

function draw() {
  const dismiss = (id) => {
    dismissed.add(id);
    draw();
  };
  const call = ({ tournament: { Id, Name, Code }, table }) =>
    Id !== onShow &&
    !dismissed.has(Id) &&
    h(
      "div.seat-call",
      { key: Id },
      h("p", h("bdi", Name), " is under way, and you have a seat."),
      h("a.button.small.primary", { href: withQuery(`#/tables/${table}`, { code: Code }) }, "Go to your table"),
      h("button.small.quiet", { onclick: () => dismiss(Id) }, "Dismiss"),
    );
  render(document.getElementById("seat-calls"), seats.map(call));
}

/** For a tournament's own page and its tables, which lead to the seat themselves. */
export function holdSeatCall(id, signal) {
  if (signal.aborted) return;
  onShow = id;
  draw();
  signal.addEventListener("abort", () => {
    // The next look finds the seat as it is by then, and the call does not flash between two tables.
    seats = seats.filter(({ tournament }) => tournament.Id !== id);
    onShow = null;
  });
}

const ownWith = async (status) => (await get("/tournaments", { mine: true, status, entrants: false })).tournaments;

/** The open ones are read first, so that one which starts between the two reads is not missed. */
async function look() {
  const [open, running] = [await ownWith("Open"), await ownWith("Running")];
  const held = running.length ? (await get(playerPath())).player.Seats.map((seat) => seat.TableId) : [];
  const found = running.map((tournament) => ({
    tournament,
    table: tournament.TableIds.find((id) => held.includes(id)),
  }));
  return { open, found: found.filter(({ table }) => table) };
}

async function tellEnd({ Id, Name, Code }) {
  const [{ tournament }] = await Promise.all([get(`/tournaments/${Id}`, { code: Code }), loadPlayer()]);
  const own = ownEntry(tournament);
  if (own?.Place) toast(`${isolated(Name)}: ${placing("You", own)}`, own.Prize ? "good" : "error");
  else if (tournament.Status === "Cancelled") toast(`${isolated(Name)} was cancelled`);
}

/** Call it when the player has changed or may have entered. It goes on while they have a seat, or may get one. */
export async function watchForSeats() {
  watch.abort();
  const { signal } = (watch = new AbortController());
  seats = [];
  draw();
  for (let [awaited, followed] = [[], []]; me() && !signal.aborted; await pause(POLL_MILLIS)) {
    const news = await look().catch(() => null);
    if (signal.aborted) return;
    if (!news) continue;
    seats = news.found;
    if (seats.some(({ tournament }) => awaited.includes(tournament.Id))) chime();
    awaited = news.open.map(({ Id }) => Id);
    const current = [...news.open, ...seats.map(({ tournament }) => tournament)];
    const ended = followed.filter(({ Id }) => Id !== onShow && !current.some((each) => each.Id === Id));
    for (const each of ended) tellEnd(each).catch(() => null);
    followed = current;
    draw();
    if (!awaited.length && !seats.length) return;
  }
}
