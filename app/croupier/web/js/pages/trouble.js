// What is shown in place of a page that cannot be opened.

import { tableCode } from "../core/address.js";
import { h } from "../core/dom.js";
import { me } from "../core/session.js";
import { signIn } from "./sign-in.js";

/** The server answers alike for a private table and for none, so the words must suit both. */
const mayBePrivate = ({ code }) => ["unknown_table", "unknown_round", "unknown_tournament"].includes(code);

function words(error) {
  if (!mayBePrivate(error)) return [error.message, error.advice];
  if (error.code === "unknown_tournament") {
    if (tableCode()) return ["This link does not work", "It may be incomplete. Ask the host for it again."];
    return [error.message, "A private tournament opens only for its entrants, and by its invitation link."];
  }
  if (tableCode()) {
    return ["This link does not work", "It is incomplete, or the host has replaced it or banned you. Ask the host."];
  }
  return [error.message, "A private table opens only for its players, and by its invitation link."];
}

export function trouble(error, tryAgain) {
  const [headline, advice] = words(error);
  return h(
    "section.sheet.trouble",
    h("h1", { role: error.advice && "alert" }, headline),
    advice && h("p.muted", advice),
    h(
      "div.buttons",
      mayBePrivate(error) && !me()
        ? h("button", { onclick: () => signIn("login") }, "Log in as one of its players")
        : h("button", { onclick: tryAgain }, "Try again"),
      h("a.button.primary", { href: "#/" }, "To the lobby"),
    ),
  );
}
