// A live table of any game: the felt, what is happening, and the moves on offer.

import { loadGame } from "../catalog.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { updateSession } from "../core/session.js";
import { noteCommitment } from "../proof/witness.js";
import { aside } from "./aside.js";
import { clock, pressHotkey } from "./controls.js";
import { follow } from "./follow.js";
import { mover } from "./moves.js";
import { leaveButton, sitControls } from "./seating.js";

const TICK_MILLIS = 500;

export async function tablePage(screen, id) {
  const first = await get(`/tables/${id}`);
  const game = await loadGame(first.Game);
  if (screen.signal.aborted) return;
  let counting = false;
  let trouble = null;

  /** What a game draws from. `draft` holds what the player has picked or typed and not yet sent. */
  const table = {
    game,
    view: null,
    draft: {},
    busy: false,
    offer: (action) => table.view.You?.Actions.find((each) => each.Action === action),
    edit(changes) {
      Object.assign(table.draft, changes);
      draw();
    },
    show(view) {
      const arriving = !table.view;
      table.view = view;
      noteCommitment(view);
      if (view.You) updateSession({ Balance: view.You.Balance });
      draw();
      // On a short screen the player's own cards would start behind the dock.
      if (arriving) document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
      moves.sendSeed();
    },
    draw,
  };
  const moves = mover(table, screen.signal);
  table.move = moves.move;
  table.moveInTurn = moves.moveInTurn;
  table.reconnect = follow({
    id: first.Table.Id,
    game,
    signal: screen.signal,
    onView(view) {
      // The answer to a move can overtake the stream; a new stream is believed whatever it says.
      const late = !trouble && view.Version < table.view?.Version;
      trouble = null;
      if (!late) table.show(view);
    },
    onTrouble(error) {
      trouble = error.status >= 400 && error.status < 500 ? error.message : "Connection lost. Reconnecting…";
      table.view ??= first;
      draw();
    },
  });

  function draw() {
    const { view } = table;
    if (!view) return;
    const { headline, detail, yourTurn, tone, timer, delay } = game.status(table);
    counting = Boolean(timer);
    const focusWasInDock = document.activeElement?.closest(".dock");
    screen.draw(
      `${yourTurn ? "Your turn · " : ""}${view.Table.Name}`,
      h(
        "div.room",
        { key: view.Table.Id, class: game.cssClass },
        h(
          "header.plaque",
          h("h1", h("bdi", view.Table.Name), h("small", game.stakes(view.Options))),
          h("a.button.small.quiet", { href: `#/tables/${id}/history` }, "History"),
          view.You && leaveButton(table),
        ),
        h("div.stage", game.felt(table)),
        h(
          "section.dock",
          { class: yourTurn && "your-turn", tabindex: -1, "aria-label": "Your moves", "aria-busy": table.busy },
          h(
            "div.status",
            h(
              "p",
              { key: "words", role: "status", class: delay && "delayed", vars: { delay: delay && `${delay}s` } },
              trouble
                ? h("strong.offline", trouble)
                : [h("strong", { key: headline, class: tone }, headline), detail && h("span", detail)],
            ),
            timer && !trouble && clock(timer),
          ),
          view.You ? game.controls(table) : sitControls(table),
        ),
        aside(table),
      ),
    );
    // The focused button may have gone with the move it made; the next Tab should still reach the new ones.
    if (focusWasInDock && document.activeElement === document.body) focusWasInDock.focus({ preventScroll: true });
  }

  const ticker = setInterval(() => counting && draw(), TICK_MILLIS);
  screen.signal.addEventListener("abort", () => clearInterval(ticker));
  addEventListener("keydown", pressHotkey, { signal: screen.signal });
}
