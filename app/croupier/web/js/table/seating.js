// Sitting down and leaving, and how a player's name is shown.

import { loadPlayer } from "../core/account.js";
import { act } from "../core/api.js";
import { h } from "../core/dom.js";
import { formDialog, guarded } from "../core/overlays.js";
import { me } from "../core/session.js";
import { signIn } from "../pages/sign-in.js";

export const mine = (view) => view.Players.find((player) => player.Id === view.You?.Id);

export const nameTag = (player) =>
  h("span.who", { title: player.Username }, h("bdi", player.Username), player.Bot && h("small.bot", "bot"));

const sit = guarded(async (table, query) => {
  const visitor = !me();
  if (!(await signIn())) return;
  await act(table.game, `join/${table.view.Table.Id}`, query);
  // Logging in has opened the page anew, so `table` is no longer the one on show.
  if (visitor) dispatchEvent(new HashChangeEvent("hashchange"));
  else table.reconnect();
});

export function sitControls(table) {
  const { Players, Options } = table.view;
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
  async function submit() {
    await act(table.game, "leave");
    table.show({ ...table.view, You: null });
    table.reconnect();
    await loadPlayer();
  }
  const warning = table.game.leaveWarning(table.view);
  await (warning
    ? formDialog(() => ({ title: "Leave now?", button: "Leave", fields: h("p", warning), submit }))
    : submit());
});

export const leaveButton = (table) => h("button.small.quiet", { onclick: () => leave(table) }, "Leave table");
