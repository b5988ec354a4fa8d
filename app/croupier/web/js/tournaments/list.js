// The list of tournaments: the player's own, and then the public ones that are open, running or finished.

import { loadPlayer } from "../core/account.js";
import { pause } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins, spaced, when } from "../core/format.js";
import { pagedList } from "../core/paging.js";
import { me } from "../core/session.js";
import { newTournament } from "./new-tournament.js";
import { isOver, tournamentGame } from "./reading.js";
import { buyInWords, kindOfGame, playersLeft } from "./words.js";

const POLL_MILLIS = 5000;
const SECTIONS = [
  { title: "Yours", query: { mine: true }, pageSize: 30 },
  { title: "Open to enter", query: { status: "Open" }, pageSize: 20 },
  { title: "Running", query: { status: "Running" }, pageSize: 20 },
  { title: "Finished", query: { status: "Finished" }, pageSize: 10 },
];

function field(tournament) {
  const { Status, Entered, Options } = tournament;
  if (Status === "Running") return playersLeft(tournament);
  return Status === "Open" ? `${coins(Entered)} of ${coins(Options.entrants)} entered` : `${coins(Entered)} entered`;
}

function row(tournament, game) {
  const { Id, Name, Status, Paused, Options, PrizePool } = tournament;
  const details = [
    Options.access !== "public" && spaced(Options.access),
    kindOfGame(game, tournament),
    buyInWords(Options),
    Status === "Open" && Options.startAt && `Starts ${when(Options.startAt)}`,
  ];
  return h(
    "li",
    { key: Id, "data-id": Id },
    h(
      "a.listing",
      { href: `#/tournaments/${Id}`, class: [game.cssClass, isOver(tournament) && "over"] },
      h("span.game", Paused ? "Paused" : Status),
      h("bdi.name", Name),
      h("span.stakes", details.filter(Boolean).join(" · ")),
      h("span.occupants", field(tournament)),
      h("span.vacancies", Status !== "Cancelled" && `Pool ${coins(PrizePool)}`),
      h("span.go", { Open: "Look", Running: "Follow", Finished: "Results", Cancelled: "Look" }[Status]),
    ),
  );
}

export async function tournamentsPage(screen) {
  const { place, signal } = screen;
  const game = await tournamentGame();
  const sections = SECTIONS.filter(({ query }) => me() || !query.mine).map(({ title, query, pageSize }) => {
    const paging = { query: { ...query, entrants: false }, pageSize, place: (place[title] ??= {}) };
    return { title, list: pagedList({ path: "/tournaments", key: "tournaments", ...paging }) };
  });
  const load = () => Promise.all([loadPlayer(), ...sections.map(({ list }) => list.load())]);

  function draw() {
    const listed = new Set();
    function section({ title, list }) {
      const items = list.items.filter(({ Id }) => !listed.has(Id)).sort((one, other) => isOver(one) - isOver(other));
      for (const { Id } of items) listed.add(Id);
      const rows = items.map((each) => row(each, game));
      return (
        (rows.length > 0 || list.more) &&
        h("section.sheet", { key: title }, h("h2", title), h("ul", rows), list.moreButton("More tournaments", draw))
      );
    }
    const lists = sections.map(section);
    screen.draw(
      "Tournaments",
      h(
        "div.lobby.tournaments",
        h(
          "section.sheet",
          h("header", h("h1", "Tournaments"), h("button.primary", { onclick: newTournament }, "New tournament")),
          h("p.muted", "All pay the same buy-in and get the same chips. Those who last longest share the prize pool."),
          !listed.size && h("p.empty", "There is no tournament yet. Yours can be the first."),
        ),
        lists,
      ),
    );
  }

  await load();
  draw();
  for (await pause(POLL_MILLIS); !signal.aborted; await pause(POLL_MILLIS)) {
    // A row must not move away from under the pointer or the focus. A failed poll leaves the last list up.
    const inUse = document.querySelector(".listing:is(:hover, :focus-visible)");
    if (!document.hidden && !inUse) await load().then(draw, () => null);
  }
}

/** The lobby's way to the tournaments. */
export const tournamentsSign = () =>
  h(
    "section.sheet.tournaments-sign",
    h(
      "header",
      h(
        "div",
        h("h2", "Tournaments"),
        h("p.muted", "From two friends to a thousand entrants. Bots can fill the field."),
      ),
      h(
        "div.buttons",
        h("a.button", { href: "#/tournaments" }, "See tournaments"),
        h("button", { onclick: newTournament }, "New tournament"),
      ),
    ),
  );
