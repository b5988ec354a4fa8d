// Draws a table's chat, and the button that leads to it.

import { h } from "../core/dom.js";
import { isolated, when } from "../core/format.js";
import { guarded } from "../core/overlays.js";
import { me } from "../core/session.js";
import { lengthOf, MAX_TEXT, whySilent } from "./chat.js";

const COUNT_FROM = 400;
const MOST_COUNTED = 9;
const BUBBLE = "M4 4h16v12H10l-6 5z";

const narrow = matchMedia("(width < 1000px)");
const touch = matchMedia("(pointer: coarse)");

const readEarlier = guarded((chat) => chat.readEarlier());

export const spoken = ({ PlayerId, Username, Text }) =>
  `${PlayerId === null ? "The operator" : isolated(Username)} wrote: ${Text}`;

const message = ({ Seq, At, PlayerId, Username, Text }) =>
  h(
    "li",
    { key: Seq, title: when(At), class: PlayerId === me()?.Id && "own" },
    PlayerId === null ? h("b.badge", "Operator") : h("b", h("bdi", Username)),
    " ",
    h("bdi.text", Text),
  );

function counter(draft) {
  const left = MAX_TEXT - lengthOf(draft);
  if (left > MAX_TEXT - COUNT_FROM) return null;
  return left < 0 ? `${-left} over the limit of ${MAX_TEXT} characters.` : `${left} of ${MAX_TEXT} characters left.`;
}

/** The field stays when the player may no longer write. Without it, the rest of a sentence would go to the game's keys. */
function composer({ chat, view }) {
  const silent = whySilent(view);
  function onsubmit(event) {
    event.preventDefault();
    event.target.elements.text.focus();
    if (!silent) chat.send();
  }
  return h(
    "form",
    { onsubmit },
    h("input", {
      name: "text",
      value: chat.draft,
      dir: "auto",
      readonly: Boolean(silent),
      placeholder: "Message",
      autocomplete: "off",
      enterkeyhint: "send",
      "aria-label": "Message",
      "aria-describedby": "chat-note",
      oninput: (event) => chat.edit(event.target.value),
    }),
    h("button.small", { "aria-disabled": Boolean(silent) }, "Send"),
    h(
      "small",
      { id: "chat-note", "aria-live": "polite", class: !silent && chat.problem ? "problem" : "muted" },
      silent ?? chat.problem ?? counter(chat.draft),
    ),
  );
}

export function chatPanel(table) {
  const { chat } = table;
  return h(
    "section.chat.panel",
    { id: "chat" },
    h("h2", "Chat"),
    h(
      "div.log-window",
      { ref: chat.watch, tabindex: 0, role: "group", "aria-label": "Messages" },
      h("ol.messages", chat.messages.map(message)),
      // The window is reversed, so what follows stands above the messages.
      chat.hasEarlier()
        ? h("button.tag", { onclick: () => readEarlier(chat) }, "Look for earlier messages")
        : !chat.messages.length && h("p.muted", "No messages yet."),
    ),
    composer(table),
  );
}

export function chatButton(table) {
  const unread = table.chat.unread();
  const open = table.panelsOpen === "chat";
  function onclick() {
    if (narrow.matches) table.showPanels(open ? null : "chat");
    document.getElementById("chat").scrollIntoView({ block: "nearest" });
    // A phone's keyboard would cover the messages.
    document.querySelector(touch.matches ? "#chat .log-window" : "#chat input").focus();
  }
  const props = {
    title: "Chat",
    "aria-label": unread ? `Chat, ${unread} unread` : "Chat",
    "aria-controls": "chat",
    "aria-expanded": narrow.matches ? open : null,
    "data-meaning": "Chat",
    onclick,
  };
  return h(
    "button.chat-toggle.icon.small.quiet",
    props,
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: BUBBLE })),
    unread > 0 && h("b.unread", unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread),
  );
}
