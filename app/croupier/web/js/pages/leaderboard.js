// Net winnings, overall or for one game.

import { gameInfos } from "../catalog.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { coins, counted, net } from "../core/format.js";
import { pagedList } from "../core/paging.js";
import { me } from "../core/session.js";

const PAGE = 50;

function ownRank(entry) {
  if (!entry) return "You have no rank here yet.";
  return [`Your rank is ${coins(entry.Rank)}, with `, net(entry.WinMoney), ` in ${counted(entry.Rounds, "round")}.`];
}

export async function leaderboardPage(screen, game) {
  const { place } = screen;
  const games = await (game ? gameInfos(game) : gameInfos());
  if (game && !games.some((each) => each.Name === game)) throw new Error("There is no such game");
  const board = pagedList({ path: "/leaderboard", key: "leaderboard", query: { game }, pageSize: PAGE, place });
  const [own] = await Promise.all([me() && get("/leaderboard", { game, player: me().Id }), board.load()]);
  const tab = (name, label) =>
    h("a", { href: `#/leaderboard${name ? `/${name}` : ""}`, "aria-current": name === game ? "page" : null }, label);
  const row = (leader) =>
    h(
      "tr",
      { key: leader.Id, "data-id": leader.Id, tabindex: -1, class: leader.Id === me()?.Id && "mine" },
      h("td", h("span.rank", { class: `rank-${leader.Rank}` }, leader.Rank)),
      h("td.wide", h("bdi", leader.Username)),
      h("td.number", coins(leader.Rounds)),
      h("td.number", net(leader.WinMoney)),
    );

  function draw() {
    screen.draw(
      "Leaderboard",
      h(
        "section.sheet.narrow",
        h("h1", "Leaderboard"),
        h("p.muted", "Net winnings at tables with the default rules and no bots."),
        h(
          "nav.tabs",
          { "aria-label": "Game" },
          tab(undefined, "All"),
          games.map((each) => tab(each.Name, each.Title)),
        ),
        own && h("p.own-rank", ownRank(own.leaderboard[0])),
        board.items.length
          ? h(
              "table",
              h("thead", h("tr", h("th", "Rank"), h("th", "Player"), h("th.number", "Rounds"), h("th.number", "Net"))),
              h("tbody", board.items.map(row)),
            )
          : h("p.empty", "Nobody is on the board yet."),
        board.moreButton("More players", draw),
      ),
    );
  }
  draw();
}
