// The player's statistics in each game, and their own rounds at all tables.

import { loadGames } from "../catalog.js";
import { get, playerPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { coins, figure, net } from "../core/format.js";
import { pagedList } from "../core/paging.js";
import { me } from "../core/session.js";
import { notLoggedIn } from "./account.js";
import { roundRow } from "./round-row.js";
import { verifier } from "./verdict.js";

const PAGE = 20;

const entry = (name, value, description) =>
  h("div", h("dt", name), h("dd.value", value), description && h("dd.muted", description));

const statistics = ({ Rounds, WinMoney, Figures }, game) =>
  h(
    "section.statistics",
    { key: game.name },
    h("h2", game.title),
    h(
      "dl",
      entry("Rounds", coins(Rounds)),
      entry("Net", net(WinMoney)),
      Figures.map(({ Name, Description, Value, Unit }) =>
        entry(Name, Value === null ? "None yet" : figure(Value) + Unit, Description.replaceAll("`", "")),
      ),
    ),
  );

export async function ownRoundsPage(screen) {
  if (!me()) return screen.draw("Your rounds", notLoggedIn());
  const rounds = pagedList({ path: `${playerPath()}/rounds`, key: "rounds", pageSize: PAGE, place: screen.place });
  const [{ stats }] = await Promise.all([get(`${playerPath()}/stats`), rounds.load()]);
  const loaded = await loadGames(...[...stats, ...rounds.items].map((each) => each.Game));
  const games = new Map(loaded.map((game) => [game.name, { game, verify: verifier(game, draw) }]));
  const installed = (each) => games.has(each.Game);

  function row(round) {
    const { game, verify } = games.get(round.Game);
    const where = round.TournamentId
      ? h("a", { href: `#/tournaments/${round.TournamentId}` }, `Tournament #${round.TournamentId}`)
      : h("a", { href: `#/tables/${round.TableId}` }, `${game.title} #${round.TableId}`);
    return roundRow(round, game, verify, where);
  }

  function draw() {
    screen.draw(
      "Your rounds",
      h(
        "div.records",
        h(
          "section.sheet",
          h("header", h("h1", "Your statistics"), h("a.button", { href: "#/account" }, "Account")),
          stats.filter(installed).map((each) => statistics(each, games.get(each.Game).game)),
          rounds.items.some((round) => round.TournamentId) &&
            h("p.muted", "Tournament rounds are played for chips, and are left out here."),
          !stats.length && !rounds.items.length && h("p.empty", "You have not finished a round yet."),
        ),
        rounds.items.length > 0 &&
          h(
            "section.sheet",
            h("h2", "Your rounds"),
            h("ol.rounds", rounds.items.filter(installed).map(row)),
            rounds.moreButton("Older rounds", draw),
          ),
      ),
    );
  }
  draw();
}
