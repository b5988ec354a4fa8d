// Net winnings, overall or for one game.

import { gameInfos } from "../catalog.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { coins, net } from "../core/format.js";
import { me } from "../core/session.js";

export async function leaderboardPage(screen, game) {
  const [{ leaderboard }, games] = await Promise.all([get("/leaderboard", { game, limit: 50 }), gameInfos()]);
  const tab = (name, label) =>
    h("a", { href: `#/leaderboard${name ? `/${name}` : ""}`, "aria-current": name === game ? "page" : null }, label);
  const row = (leader) =>
    h(
      "tr",
      { class: leader.Id === me()?.Id && "mine" },
      h("td", h("span.rank", { class: `rank-${leader.Rank}` }, leader.Rank)),
      h("td.wide", h("bdi", leader.Username)),
      h("td.number", coins(leader.Rounds)),
      h("td.number", net(leader.WinMoney)),
    );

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
      leaderboard.length
        ? h(
            "table",
            h("thead", h("tr", h("th", "Rank"), h("th", "Player"), h("th.number", "Rounds"), h("th.number", "Net"))),
            h("tbody", leaderboard.map(row)),
          )
        : h("p.empty", "Nobody is on the board yet."),
    ),
  );
}
