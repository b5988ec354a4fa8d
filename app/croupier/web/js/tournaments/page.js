// One tournament: its level, its prizes and its entrants. An entrant who has it open at the start goes to their table.

import { loadPlayer } from "../core/account.js";
import { changeAddress } from "../core/address.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins, counted, isolated, spaced } from "../core/format.js";
import { me } from "../core/session.js";
import { chime } from "../table/sound.js";
import { answers, entrantButtons, hostButtons, removeBot } from "./commands.js";
import { entrantsSheet } from "./entrants.js";
import { isOver, pollMillis, readTournament, tableAddress, tournamentGame } from "./reading.js";
import { holdSeatCall, watchForSeats } from "./seat-call.js";
import * as words from "./words.js";

const TICK_MILLIS = 1000;
const MOST_PRIZES = 10;

const figure = (name, value, note) => h("div", h("dt", name), h("dd.value", value), note && h("dd.muted", note));

function figures(tournament) {
  const { Status, Options, Entered, Remaining, Level, PrizePool, Prizes, TableIds } = tournament;
  const pool = figure("Prize pool", coins(PrizePool), Prizes.length > 0 && `${counted(Prizes.length, "place")} paid`);
  if (Status === "Cancelled") return null;
  if (Status === "Finished") return [figure("Entrants", coins(Entered)), pool];
  if (Status === "Open") {
    return [
      figure("Entered", `${coins(Entered)} of ${coins(Options.entrants)}`, `${Options.seats} to a table`),
      pool,
      figure("Starting chips", coins(Options.chips), `Blinds ${words.blinds(tournament)}`),
    ];
  }
  const next = words.nextBlinds(tournament);
  return [
    figure(`Level ${Level}`, words.levelClock(tournament)),
    figure("Blinds", words.blinds(tournament), next && `Next ${next}`),
    figure("Players left", `${coins(Remaining)} of ${coins(Entered)}`, `At ${counted(TableIds.length, "table")}`),
    pool,
  ];
}

function standing(tournament) {
  const { Status, Options, Entrants, Paused, HandForHand } = tournament;
  if (Status === "Open") return `${words.startInWords(Options)}.`;
  if (Status === "Cancelled") return "It was cancelled. The buy-ins were given back, less prizes already paid.";
  if (Status === "Finished") return `${words.placing(isolated(Entrants[0].Username), Entrants[0])}.`;
  if (Paused) return "The host has paused every table, and the level’s clock.";
  return HandForHand && `Play is hand for hand. ${words.HAND_FOR_HAND}`;
}

function ownStanding(tournament) {
  const own = words.ownEntry(tournament);
  if (!own) return null;
  if (own.Place) return `${words.placing("You", own)}.`;
  if (tournament.Status === "Open") return "You have entered. This page takes you to your table at the start.";
  return own.TableId && `You are ${words.rankInWords(tournament, own)}, with ${counted(own.Chips, "chip")}.`;
}

function heading(page) {
  const { game, tournament, offline } = page;
  const { Name, Status, Options } = tournament;
  const badges = [Status, Options.access !== "public" && spaced(Options.access)].filter(Boolean);
  const own = ownStanding(tournament);
  const general = words.ownEntry(tournament)?.Place !== 1 && standing(tournament);
  return h(
    "section.sheet.tournament-head",
    h(
      "header",
      h(
        "div",
        h("h1", h("bdi", Name)),
        h(
          "p.muted",
          badges.map((badge) => [h("b.badge", badge), " "]),
          `${words.kindOfGame(game, tournament)} · ${words.buyInWords(Options)}`,
        ),
      ),
      entrantButtons(page),
    ),
    h("p", { role: "status", class: offline && "offline" }, offline ? "Connection lost. Reconnecting…" : general),
    own && h("p.own-rank", own),
    Status !== "Cancelled" && h("div.statistics", h("dl", figures(tournament))),
    hostButtons(page),
  );
}

function prizesSheet(tournament, game) {
  const { Status, Prizes, PrizePool } = tournament;
  return h(
    "section.sheet",
    Status !== "Cancelled" &&
      PrizePool > 0 && [
        h("h2", "Prizes"),
        h("p.muted", Status === "Open" ? "In coins, for the field as it stands." : "In coins."),
        words.prizeList(tournament, MOST_PRIZES),
        Prizes.length > MOST_PRIZES && h("details", h("summary", "All prizes"), words.prizeList(tournament)),
      ],
    h("details", { key: "rules" }, h("summary", "Rules and blinds"), words.ruleList(game, tournament)),
  );
}

/** What changes the player's balance, or whether a seat may come. */
const stakeIn = (tournament) =>
  String([tournament.Status, words.ownEntry(tournament)?.Place, !words.ownEntry(tournament)]);

export async function tournamentPage(screen, id) {
  const { signal, place } = screen;
  const page = { signal, draw, game: null, tournament: null, filling: null, offline: false };
  let answered = 0;

  function take(tournament) {
    if (signal.aborted) return;
    const before = page.tournament;
    Object.assign(page, { tournament, offline: false });
    // The address is the invitation.
    if (tournament.Code && tournament.Code !== before?.Code) changeAddress({ code: tournament.Code });
    const own = words.ownEntry(tournament);
    if (!before || stakeIn(before) !== stakeIn(tournament)) {
      loadPlayer().catch(() => null);
      if (own && !isOver(tournament)) watchForSeats();
    }
    draw();
    if (before?.Status !== "Open" || !own?.TableId) return;
    chime();
    location.hash = tableAddress(tournament, own.TableId);
  }

  function draw() {
    const { game, tournament } = page;
    const remove = tournament.HostId === me()?.Id && ((bot) => removeBot(game, tournament, bot));
    const sheets = [heading(page), entrantsSheet(tournament, place, draw, remove), prizesSheet(tournament, game)];
    screen.draw(tournament.Name, h("div.records.tournament", sheets));
  }

  /** A read that a command's answer has overtaken is dropped. */
  async function load() {
    const seen = answered;
    const tournament = await readTournament(id);
    if (seen === answered) take(tournament);
  }

  function onAnswer({ detail }) {
    if (detail.Id !== Number(id)) return;
    answered++;
    take(detail);
  }

  page.game = await tournamentGame();
  answers.addEventListener("answer", onAnswer, { signal });
  await load();
  if (signal.aborted) return;
  holdSeatCall(Number(id), signal);
  const ticker = setInterval(() => page.tournament.NextLevelAt && !document.hidden && draw(), TICK_MILLIS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  while (!isOver(page.tournament)) {
    await pause(pollMillis(page.tournament));
    if (signal.aborted) return;
    await load().catch(() => {
      page.offline = true;
      draw();
    });
  }
}
