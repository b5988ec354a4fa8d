// Sitting down and leaving, and how a player's name is shown.

import { tableCode, tableLink } from "../core/address.js";
import { act } from "../core/api.js";
import { h } from "../core/dom.js";
import { confirmDialog, guarded } from "../core/overlays.js";
import { me } from "../core/session.js";
import { signIn } from "../pages/sign-in.js";
import { hostMark } from "./pieces.js";

export const mine = (view) => view.Players.find((player) => player.Id === view.You?.Id);

export const nameTag = (player) =>
  h(
    "span.who",
    { title: player.Username },
    player.Host && hostMark(),
    h("bdi", player.Username),
    player.Bot && h("small.bot", "bot"),
    player.Away && h("small.away", "away"),
  );

const sit = guarded(async (table, query) => {
  const visitor = !me();
  if (!(await signIn())) return;
  const route = `join/${table.view.Table.Id}`;
  // Logging in has opened the page anew, so `table` is no longer the one on show. The new one sees the seat taken.
  const keepingOtherSeats = { ...query, also: true, code: tableCode() };
  await (visitor ? act(table.game, route, keepingOtherSeats) : table.act(route, keepingOtherSeats));
});

export function sitControls(table) {
  const { Table, Players, Options, Status, Banned } = table.view;
  if (Status === "Closed") {
    return h(
      "div.controls",
      h("a.button.primary", { href: tableLink(`tables/${Table.Id}/standings`) }, "Settlement sheet"),
    );
  }
  if (Banned.includes(me()?.Id)) return h("p.controls.muted", "You are banned from this table, and can only watch.");
  const full = Players.length >= Options.seats;
  function onsubmit(event) {
    event.preventDefault();
    sit(table, Object.fromEntries([...new FormData(event.target)].filter(([, value]) => value)));
  }
  // Offered at a full table too: the server may free the seat of a player who is long gone.
  return h(
    "form.controls.sit",
    { onsubmit },
    h("span.muted", full ? "You are watching. Every seat is taken." : "You are watching."),
    !full && table.game.sitFields(table.view),
    h("button", { class: !full && "primary" }, full ? "Try for a seat" : "Sit down"),
  );
}

const leave = guarded(async (table) => {
  const text = table.leaveWarning();
  if (text && !(await confirmDialog({ title: "Leave now?", text, button: "Leave" }))) return;
  await table.act("leave", { table: table.view.Table.Id });
});

export const leaveButton = (table) =>
  h("button.small.quiet", { key: "leave", onclick: () => leave(table) }, "Leave table");
