// Who the host is, and for the host the controls of the table and of its players.

import { h } from "../core/dom.js";
import { isolated } from "../core/format.js";
import { confirmDialog, formDialog, guarded, radios } from "../core/overlays.js";
import { me } from "../core/session.js";
import { invite } from "./invite.js";
import { panel } from "./panel.js";
import { nameTag } from "./seating.js";

const CLOSING = {
  title: "Close this table?",
  text: "What is in play is finished, everyone gets their coins back, and nobody can sit down again. The history and the standings stay. This cannot be undone.",
  button: "Close table",
  look: "stop",
};
const NEW_LINK = {
  title: "Make a new link?",
  text: "The old link stops working, also for anyone who is watching by it. Players who have sat here keep their access, unless you have kicked them.",
  button: "Make a new link",
};
const BAN_AND_LINK = " Make a new link too: the present one still lets them in under another name.";

export const isHost = (view) => view.HostId === me()?.Id && view.Status !== "Closed";

const command = guarded((table, route) => table.post(route));

const close = (table) => confirmDialog(CLOSING, () => table.post("close"));

async function renewLink(table) {
  if (await confirmDialog(NEW_LINK, () => table.post("newCode"))) await invite(table.view);
}

/** What the host can do to a seated player: `[value, label, hint]`. */
function measures({ Muted, Options, TournamentId }, { Id }) {
  const [how, advice] = Options.access === "private" ? [" by the present link", BAN_AND_LINK] : ["", ""];
  const muting = Muted.includes(Id)
    ? ["unmute", "Unmute", "They can write in the chat again."]
    : ["mute", "Mute", "They can play and read the chat, but not write in it."];
  if (TournamentId) return [muting];
  return [
    muting,
    ["kick", "Kick", `They lose the seat once their hand has ended, and may come back${how}.`],
    ["ban", "Kick and ban", `They lose the seat, and cannot sit here again until you unban them.${advice}`],
    ["host", "Make host", "They get these controls, and you lose them."],
  ];
}

function manage(table, player) {
  const choices = measures(table.view, player);
  const submit = ({ measure }) =>
    measure === "ban" ? table.post(`kick/${player.Id}`, { ban: true }) : table.post(`${measure}/${player.Id}`);
  formDialog((_, { measure = choices[0][0] }) => ({
    title: `Manage ${isolated(player.Username)}`,
    button: choices.find(([value]) => value === measure)[1],
    fields: radios("What to do", "measure", choices),
    submit,
  }));
}

function row(player, note, label, onclick) {
  return h(
    "li",
    { key: `${label}${player.Id}` },
    h("span", nameTag(player), note && h("small", note)),
    h("button.tag", { "aria-label": `${label} ${player.Username}`, onclick }, label),
  );
}

function people(table) {
  const { Players, Muted, Banned, HostId } = table.view;
  const seated = Players.filter((player) => !player.Bot && player.Id !== HostId);
  const absent = (Id, note, label) =>
    row({ Id, Username: table.log.nameOf(Id) ?? `Player ${Id}` }, note, label, () =>
      command(table, `${label.toLowerCase()}/${Id}`),
    );
  const note = ({ Id }) => (Banned.includes(Id) ? "Banned" : Muted.includes(Id) && "Muted");
  const unseated = (id) => !seated.some((player) => player.Id === id);
  const rows = [
    ...seated.map((player) => row(player, note(player), "Manage", () => manage(table, player))),
    ...Muted.filter(unseated).map((id) => absent(id, "Muted", "Unmute")),
    ...Banned.filter(unseated).map((id) => absent(id, "Banned", "Unban")),
  ];
  return rows.length > 0 && h("ul.tally", rows);
}

function hostInWords({ view, log }) {
  if (view.HostId === me()?.Id) return "You are the host.";
  const name = log.nameOf(view.HostId);
  const seated = view.Players.some((player) => player.Id === view.HostId);
  const none = view.TournamentId ? "no seat here" : "no seat";
  return name ? `${isolated(name)} is the host${seated ? "" : `, and has ${none}`}.` : `The host has ${none}.`;
}

export function hostPanel(table) {
  const { view } = table;
  const paused = view.Status === "Paused";
  return panel(
    "Host",
    h("p.muted.host-name", hostInWords(table)),
    isHost(view) && [
      h(
        "div.buttons.host-buttons",
        h(
          "button.small",
          { key: "pause", class: paused && "primary", onclick: () => command(table, paused ? "resume" : "pause") },
          paused ? "Resume" : "Pause",
          view.TournamentId && " all tables",
        ),
        view.Code &&
          !view.TournamentId &&
          h("button.small", { key: "link", onclick: () => renewLink(table) }, "New link"),
        !view.TournamentId && h("button.small", { key: "close", onclick: () => close(table) }, "Close"),
      ),
      people(table),
    ],
  );
}
