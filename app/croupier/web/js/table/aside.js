// The panels beside the felt: the game's own, the log, the chat, the host's, the bots, the rules and the commitment.

import { tableLink } from "../core/address.js";
import { h } from "../core/dom.js";
import { spaced } from "../core/format.js";
import { guarded } from "../core/overlays.js";
import { tournamentPanel } from "../tournaments/at-table.js";
import { ruleList } from "../tournaments/words.js";
import { chatPanel } from "./chat-panel.js";
import { hostPanel, isHost } from "./host-panel.js";
import { drawer, panel } from "./panel.js";
import { inWords } from "./wording.js";

function logPanel({ log, view }) {
  const line = ({ seq, text, yours, opensRound }) =>
    h("li", { key: seq, class: [yours && "own", opensRound && "opens-round"] }, text);
  return panel(
    "Log",
    h("div.log-window", { tabindex: 0, role: "group", "aria-label": "Log" }, h("ol.table-log", log.lines.map(line))),
    h(
      "div.links",
      h("a", { href: tableLink(`tables/${view.Table.Id}/history`) }, "History"),
      h("a", { href: tableLink(`tables/${view.Table.Id}/standings`) }, "Standings"),
    ),
  );
}

function botLabel(game, style) {
  const usual = style === game.bots[0] ? "Add a bot" : `Add a bot (${spaced(style).toLowerCase()})`;
  return game.botLabels[style] ?? usual;
}

function bots({ game, view, act }) {
  const ask = (route, query) => guarded(() => act(route, { ...query, table: view.Table.Id }));
  const free = game.bots.length > 0 && view.Players.length < view.Options.seats;
  const seated = view.Players.filter((player) => player.Bot);
  return (
    (free || seated.length > 0) &&
    panel(
      "Bots",
      free &&
        h(
          "div.buttons",
          game.bots.map((style) => h("button.small", { onclick: ask("addBot", { style }) }, botLabel(game, style))),
        ),
      h(
        "div.tags",
        seated.map((bot) =>
          h(
            "button.tag",
            { key: bot.Id, "aria-label": `Remove ${bot.Username}`, onclick: ask(`removeBot/${bot.Id}`) },
            h("bdi", bot.Username),
            " ×",
          ),
        ),
      ),
    )
  );
}

function rules({ game, view, tournament }) {
  if (tournament) return tournament.details && drawer("Tournament rules", ruleList(game, tournament.details));
  const notes = game.notes(view.Options);
  const rows = game.options.map(({ Name, Label, Description }) => [
    h("dt", { title: Description }, Label),
    h("dd", notes[Name]?.Label ?? inWords(view.Options[Name])),
  ]);
  return drawer("Table rules", h("dl.pairs", rows));
}

function fairness({ game, view }) {
  const last = view.You?.LastResult?.RoundId;
  return panel(
    "Provably fair",
    h("p.muted", `The server is already bound to the next ${game.chance}:`),
    h("code.commitment", { title: view.Fairness.Commitment }, view.Fairness.Commitment),
    last && h("a", { href: tableLink(`rounds/${last}`) }, "Verify your last round"),
  );
}

export function aside(table) {
  return h(
    "aside.panels",
    { id: "panels", class: table.panelsOpen && `open showing-${table.panelsOpen}` },
    table.game.pageFailed &&
      panel(
        "Plain page",
        h("p.muted", "This game’s own page did not load. You can play here, or reload to try again."),
      ),
    table.tournament && tournamentPanel(table),
    table.game.panels(table),
    logPanel(table),
    chatPanel(table),
    hostPanel(table),
    isHost(table.view) && !table.tournament && bots(table),
    fairness(table),
    drawer(
      "How to play",
      table.game.guide(table.view.Options).map((paragraph) => h("p.muted", paragraph)),
    ),
    rules(table),
  );
}
