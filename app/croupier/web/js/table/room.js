// Draws all that is round a game's felt: the heading, the status, the controls and the panels.

import { h } from "../core/dom.js";
import { aside } from "./aside.js";
import { clock } from "./controls.js";
import { inviteButton } from "./invite.js";
import { seatTabs } from "./other-seats.js";
import { leaveButton, sitControls } from "./seating.js";
import { muteButton } from "./sound.js";
import { outcome } from "./wording.js";

const MOST_ANNOUNCED = 20;

function plaque(table) {
  const { game, view, panelsOpen } = table;
  function onclick() {
    table.panelsOpen = !panelsOpen;
    table.draw();
  }
  return h(
    "header.plaque",
    h("h1", h("bdi", view.Table.Name), h("small", game.stakes(view.Options))),
    view.You && leaveButton(table),
    inviteButton(),
    muteButton(table.draw),
    h("button.panels-toggle.small.quiet", { "aria-expanded": panelsOpen, "aria-controls": "panels", onclick }, "More"),
  );
}

function lastResult({ amount, causes }) {
  const { headline, tone } = outcome(amount);
  return h("p.last-result", h("strong", { class: tone }, headline), " ", h("span", causes.join(" · ")));
}

function statusLine({ log, trouble, busy }, { headline, detail, tone, timer, delay }) {
  return h(
    "div.status",
    h(
      "div.words",
      // A status with a tone tells the result itself.
      log.result && !tone && lastResult(log.result),
      log.notice && h("p.notice", log.notice),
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

/** The log's panel may be closed, and holds lines from before the page opened, so screen readers get their own. */
function announcements({ lines }) {
  const news = lines.filter((line) => !line.old).slice(-MOST_ANNOUNCED);
  return h(
    "div.announcements",
    { role: "log", "aria-label": "What happens" },
    news.map(({ seq, text }) => h("p", { key: seq }, text)),
  );
}

export function room(table, status) {
  const { game, view } = table;
  return h(
    "div.room",
    { key: view.Table.Id, class: game.cssClass },
    seatTabs(table),
    plaque(table),
    h("div.stage", game.felt(table)),
    h(
      "section.dock",
      { class: status.yourTurn && "your-turn", tabindex: -1, "aria-label": "Your moves", "aria-busy": table.busy },
      statusLine(table, status),
      view.You ? game.controls(table) : sitControls(table),
    ),
    aside(table),
    announcements(table.log),
  );
}
