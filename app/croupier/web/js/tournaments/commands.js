// What an entrant and the host can do on a tournament's page.

import { tableCode } from "../core/address.js";
import { act, post } from "../core/api.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins, counted, spaced } from "../core/format.js";
import { confirmDialog, field, formDialog, guarded, toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { signIn } from "../pages/sign-in.js";
import { shareLink } from "../table/invite.js";
import { isOver, readTournament, tableAddress } from "./reading.js";
import { ownEntry } from "./words.js";

// At most 50 requests a second, of a player's 120.
const BOT_MILLIS = 20;
const RATE_WAIT_MILLIS = 2000;
const LINK_HINTS = {
  public: (can) => `Anyone who opens it can ${can}, with no account needed beforehand.`,
  unlisted: (can) => `This tournament is not in the list. Anyone who opens the link can ${can}.`,
  private: (can) => `The link holds this private tournament’s code. Anyone who has it can ${can}.`,
};
const CANCELLING = {
  title: "Cancel this tournament?",
  text: "It ends at once, and every buy-in is given back, less prizes already paid. This cannot be undone.",
  button: "Cancel tournament",
  look: "stop",
  dismissal: "Keep it",
};

/** Fired with an answer's tournament. Logging in opens the page anew, so the page that asked may be gone by then. */
export const answers = new EventTarget();

function announce(tournament) {
  answers.dispatchEvent(new CustomEvent("answer", { detail: tournament }));
  return tournament;
}

const ask = async (game, route, query) => announce((await act(game, route, query)).tournament);

const command = guarded(ask);

const enter = guarded(async (game, { Id }) => {
  const code = tableCode();
  if (!(await signIn())) return;
  const tournament = await ask(game, `enter/${Id}`, { code });
  // The last entry starts it, and a page that has just been opened anew has not seen it open.
  const seat = ownEntry(tournament).TableId;
  if (seat) location.hash = tableAddress(tournament, seat);
});

export const removeBot = (game, { Id }, bot) => command(game, `removeTournamentBot/${Id}/${bot}`);

/** A pause at any one table is the whole tournament's. */
const togglePause = guarded(async ({ Id, Paused, TableIds }) => {
  await post(`/tables/${TableIds[0]}/${Paused ? "resume" : "pause"}`);
  announce(await readTournament(Id));
});

function confirmStart(game, tournament, route, entrants) {
  const absent = ownEntry(tournament) ? "" : " You have not entered.";
  const text = `It starts with ${counted(entrants, "entrant")}, and nobody can enter after that.${absent}`;
  confirmDialog({ title: "Start now?", text, button: "Start" }, () => ask(game, route));
}

function addBot(game, tournament) {
  const { Id, Entered, Options } = tournament;
  if (Entered + 1 < Options.entrants) command(game, `addTournamentBot/${Id}`);
  else confirmStart(game, tournament, `addTournamentBot/${Id}`, Options.entrants);
}

/** One at a time, until they are all in, the tournament starts, the host says stop or the page is left. */
async function addBots(page, count, style) {
  const filling = (page.filling = { left: count });
  while (filling.left > 0 && page.tournament.Status === "Open" && !page.signal.aborted) {
    try {
      await Promise.all([ask(page.game, `addTournamentBot/${page.tournament.Id}`, { style }), pause(BOT_MILLIS)]);
      filling.left--;
    } catch (error) {
      if (error.code === "rate_limited") {
        await pause(RATE_WAIT_MILLIS);
        continue;
      }
      if (error.code !== "tournament_started") toast(error.message);
      break;
    }
  }
  page.filling = null;
  page.draw();
}

function askToFill(page) {
  const { game, tournament } = page;
  const free = tournament.Options.entrants - tournament.Entered;
  const hint = `With ${coins(free)}, the field is full and it starts${ownEntry(tournament) ? "" : " without you"}.`;
  const choices = game.bots.map((style) => h("option", { value: style }, spaced(style)));
  formDialog(() => ({
    title: "Fill with bots",
    button: "Add bots",
    fields: [
      field("How many", { name: "count", type: "number", required: true, min: 1, max: free, value: free }, hint),
      field("Style", { name: "style", choices }),
    ],
    submit: ({ count, style }) => void addBots(page, Number(count), style),
  }));
}

const button = (label, onclick, look) => h("button", { key: label, class: look, onclick }, label);

export function entrantButtons({ game, tournament }) {
  const { Id, Status, Options, TableIds } = tournament;
  const own = ownEntry(tournament);
  const link = (table, label) => h("a.button.primary", { href: tableAddress(tournament, table) }, label);
  const price = Options.buyIn ? ` for ${counted(Options.buyIn, "coin")}` : "";
  const hint = LINK_HINTS[Options.access](Status === "Open" ? "enter or watch" : "watch");
  const invite = () => shareLink("Invite friends", "Link to this tournament", hint);
  return h(
    "div.buttons",
    Status === "Open" && !own && button(`Enter${price}`, () => enter(game, tournament), "primary"),
    Status === "Running" && (own?.TableId ? link(own.TableId, "Go to your table") : link(TableIds[0], "Watch")),
    !isOver(tournament) && button("Invite", invite, Status === "Open" && own && "primary"),
    Status === "Open" && own && button("Withdraw", () => command(game, `withdraw/${Id}`), "quiet"),
  );
}

export function hostButtons(page) {
  const { game, tournament, filling } = page;
  const { Id, Status, Entered, Paused, HostId } = tournament;
  if (HostId !== me()?.Id || isOver(tournament)) return null;
  const cancel = () => confirmDialog(CANCELLING, () => ask(game, `cancelTournament/${Id}`));
  const start = () => confirmStart(game, tournament, `startTournament/${Id}`, Entered);
  const pausing = { key: "pause", class: Paused && "primary", onclick: () => togglePause(tournament) };
  const whileOpen = [
    h("button", { key: "start", disabled: Entered < 2, onclick: start }, "Start now"),
    button("Add a bot", () => addBot(game, tournament)),
    button("Fill with bots", () => askToFill(page)),
  ];
  return h(
    "div.buttons.hosting",
    { role: "group", "aria-label": "The host’s controls" },
    h("span.muted", filling ? `Adding bots: ${coins(Math.max(filling.left, 0))} to go` : "You are the host."),
    filling ? button("Stop adding", () => (filling.left = 0)) : Status === "Open" && whileOpen,
    Status === "Running" && h("button", pausing, Paused ? "Resume" : "Pause"),
    button("Cancel tournament", cancel, "quiet lost"),
  );
}
