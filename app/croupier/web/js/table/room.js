// Draws all that is round a game's felt: the heading, the status, the controls and the panels.

import { h } from "../core/dom.js";
import { spaced } from "../core/format.js";
import { isHidden } from "../core/hidden-tables.js";
import { levelLine, tournamentControls } from "../tournaments/at-table.js";
import { aside } from "./aside.js";
import { chatButton, spoken } from "./chat-panel.js";
import { clock } from "./controls.js";
import { inviteButton } from "./invite.js";
import { seatTabs } from "./other-seats.js";
import { leaveButton, sitControls } from "./seating.js";
import { muteButton } from "./sound.js";
import { outcome } from "./wording.js";

const MOST_ANNOUNCED = 20;

function plaque(table) {
  const { game, view } = table;
  const open = table.panelsOpen === "all";
  const onclick = () => table.showPanels(open ? null : "all");
  const badges = [
    view.Status !== "Open" && h("b.badge.halted", view.Status),
    isHidden(view) && h("b.badge", spaced(view.Options.access)),
  ];
  return h(
    "header.plaque",
    h(
      "h1",
      h("bdi", view.Table.Name),
      h(
        "small",
        badges.map((badge) => badge && [badge, " "]),
        game.stakes(view.Options),
      ),
    ),
    view.You && !table.tournament?.away && leaveButton(table),
    view.Status !== "Closed" && !table.tournament && inviteButton(table),
    chatButton(table),
    muteButton(table.draw),
    h("button.panels-toggle.small.quiet", { "aria-expanded": open, "aria-controls": "panels", onclick }, "More"),
  );
}

function lastResult({ amount, causes }, inChips) {
  const { headline, tone } = outcome(amount);
  return h(
    "p.last-result",
    h("strong", { class: tone }, headline, inChips && amount !== 0 && (Math.abs(amount) === 1 ? " chip" : " chips")),
    " ",
    h("span", causes.join(" · ")),
  );
}

function statusLine({ view, log, trouble, busy, tournament }, { headline, detail, tone, timer, delay, notice }) {
  const notices = [log.kick, log.kick && view.You && "You finish this round first.", log.notice, notice]
    .filter(Boolean)
    .join(" ");
  const result = tournament?.carriedResult ?? log.result;
  return h(
    "div.status",
    h(
      "div.words",
      // A status with a tone tells the result itself.
      result && !tone && lastResult(result, Boolean(tournament)),
      notices && h("p.notice", notices),
      h(
        "p",
        { key: "now", role: "status", class: delay && "delayed", vars: { delay: delay && `${delay}s` } },
        trouble
          ? h("strong.offline", trouble)
          : [h("strong", { key: headline, class: tone }, headline), " ", detail && h("span", detail)],
      ),
    ),
    busy && h("small.sending", "Sending…"),
    timer && !trouble && clock(timer),
  );
}

/** The log and the chat may be closed, and hold lines from before the page opened, so screen readers get their own. */
function announcements({ log, chat }) {
  const messages = chat.news().map((message) => ({ seq: message.Seq, text: spoken(message) }));
  const news = [log.lines.filter((line) => !line.old), messages].flatMap((lines) => lines.slice(-MOST_ANNOUNCED));
  return h(
    "div.announcements",
    { role: "log", "aria-label": "What happens" },
    news.map(({ seq, text }) => h("p", { key: seq }, text)),
  );
}

function controls(table) {
  if (table.tournament) return tournamentControls(table);
  return table.view.You ? table.game.controls(table) : sitControls(table);
}

export function room(table, status) {
  const { game, view } = table;
  return h(
    "div.room",
    { key: view.Table.Id, class: game.cssClass },
    seatTabs(table),
    plaque(table),
    table.tournament && levelLine(table),
    h("div.stage", game.felt(table)),
    h(
      "section.dock",
      { class: status.yourTurn && "your-turn", tabindex: -1, "aria-label": "Your moves", "aria-busy": table.busy },
      statusLine(table, status),
      controls(table),
    ),
    aside(table),
    announcements(table),
  );
}
