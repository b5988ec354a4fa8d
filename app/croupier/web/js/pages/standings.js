// Who has won what at a table, by period, and its downloads. For a closed table this is the settlement sheet.

import { loadGame } from "../catalog.js";
import { changeAddress, tableCode, tableLink } from "../core/address.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { download } from "../core/download.js";
import { coins, net, spaced } from "../core/format.js";
import { toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { sum } from "../core/sum.js";
import { isBackwards, periodForm, periodInAddress, periodQuery } from "./period.js";

const MOST_ROWS = 500;
const FORMATS = { csv: "Standings as CSV", jsonl: "Rounds as JSON Lines" };

function standingsTable(standings) {
  const total = sum(standings, "WinMoney");
  const row = ({ Id, Username, Rounds, WinMoney, Bot }, place) =>
    (place < MOST_ROWS || Id === me()?.Id) &&
    h(
      "tr",
      { key: Id, class: Id === me()?.Id && "mine" },
      h("td", h("span.rank", standings.findIndex((each) => each.WinMoney === WinMoney) + 1)),
      h("td.wide", h("bdi", Username), Bot && [" ", h("small.badge", "bot")]),
      h("td.number", coins(Rounds)),
      h("td.number", net(WinMoney)),
    );
  return [
    h(
      "table.standings",
      h("thead", h("tr", h("th", "Rank"), h("th", "Player"), h("th.number", "Rounds"), h("th.number", "Net"))),
      h("tbody", standings.map(row)),
      total !== 0 && h("tfoot", h("tr", h("td"), h("td.muted", "The house"), h("td"), h("td.number", net(-total)))),
    ),
    standings.length > MOST_ROWS &&
      h(
        "p.muted",
        `These are the first ${MOST_ROWS} of ${coins(standings.length)} players. The CSV file has them all.`,
      ),
  ];
}

function summary({ Status, Players, TournamentId }) {
  if (TournamentId) return "Tournament chips won and lost at this table. They are not coins.";
  if (Status !== "Closed") return "Net winnings from the rounds that have finished here.";
  return Players.length
    ? "The table is closing. What is still in play is not counted yet."
    : "The table is closed, so these results are final.";
}

export async function standingsPage(screen, id) {
  const { signal } = screen;
  const code = tableCode();
  const view = await get(`/tables/${id}`, { code });
  const game = await loadGame(view.Game);
  const title = view.Status === "Closed" && !view.TournamentId ? "Settlement sheet" : "Standings";
  const downloading = new Set();
  let period, standings;

  async function load(chosen) {
    const answer = isBackwards(chosen) ? {} : await get(`/tables/${id}/standings`, { ...periodQuery(chosen), code });
    if (period !== chosen) return;
    ({ standings } = answer);
    draw();
  }

  function choose(chosen) {
    changeAddress((period = chosen));
    load(chosen).catch((error) => toast(error.message));
  }

  async function save(format) {
    if (downloading.has(format)) return;
    downloading.add(format);
    draw();
    try {
      const path = `/tables/${id}/${format === "csv" ? "standings" : "export"}`;
      if (!(await download(path, { ...periodQuery(period), format, code }, signal))) toast("There is nothing to save");
    } catch (error) {
      if (!signal.aborted) toast(error.message);
    }
    downloading.delete(format);
    draw();
  }

  const saveButton = (format) =>
    h(
      "button",
      { key: format, disabled: !standings?.length, "aria-busy": downloading.has(format), onclick: () => save(format) },
      game.exportLabels[format] ?? FORMATS[format] ?? `Rounds as ${spaced(format)}`,
    );

  function results() {
    if (!standings) return h("p.empty", "The first day must not be after the last.");
    if (standings.length) return standingsTable(standings);
    return h("p.empty", period.from || period.to ? "No round finished in this period." : "No round has finished here.");
  }

  function draw() {
    screen.draw(
      title,
      h(
        "div.records.narrow",
        h(
          "section.sheet",
          h(
            "header",
            h("div", h("h1", `${title} of `, h("bdi", view.Table.Name)), h("p.muted", summary(view))),
            h(
              "div.buttons",
              h("a.button", { href: tableLink(`tables/${id}/history`) }, "History"),
              h("a.button", { href: tableLink(`tables/${id}`) }, "Table"),
            ),
          ),
          periodForm(period, choose),
          h("div", { "aria-live": "polite" }, results()),
        ),
        h(
          "section.sheet",
          h("h2", "Downloads"),
          h("p.muted", "Each file covers the period above. ", me() && "Rounds include your own hidden cards."),
          h("div.buttons", ["csv", ...game.exports].map(saveButton)),
        ),
      ),
    );
  }
  await load((period = periodInAddress()));
}
