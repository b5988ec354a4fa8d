// The bar at the top of every page.

import { h, render } from "../core/dom.js";
import { coins } from "../core/format.js";
import { namedGuests } from "../core/guests.js";
import { endedByBan, endedLogin, me, setSession } from "../core/session.js";
import { signIn, usualWay } from "./sign-in.js";

const lastWay = () => (namedGuests().length ? usualWay() : "login");

const endedNotice = (name) =>
  h(
    "div.ended",
    endedByBan()
      ? h("p", "The operator of this server has banned the account ", h("bdi", name), ". You can still watch.")
      : [
          h("p", "Your login as ", h("bdi", name), " has ended. Log in again to get back to your coins and seats."),
          h("button.small.primary", { onclick: () => signIn() }, "Log in again"),
        ],
    h("button.small.quiet", { onclick: () => setSession(null) }, "Dismiss"),
  );

export function drawMasthead() {
  render(document.getElementById("notice"), endedLogin() && endedNotice(endedLogin()));
  const player = me();
  const link = (href, label) => {
    const here = href === "#/" ? location.hash.split("?")[0].length < 3 : location.hash.startsWith(href);
    return h("a", { href, "aria-current": here ? "page" : null }, label);
  };
  render(
    document.getElementById("masthead"),
    h(
      "a.brand",
      { href: "#/", "aria-label": "Croupier lobby" },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", "Croupier"),
    ),
    h(
      "nav",
      { "aria-label": "Site" },
      link("#/", "Lobby"),
      link("#/tournaments", "Tournaments"),
      link("#/leaderboard", "Leaderboard"),
      link("docs", "API"),
    ),
    player
      ? h(
          "a.wallet",
          { href: "#/account", title: "Your account" },
          h("bdi", player.Username),
          player.Balance != null && h("b.balance", coins(player.Balance)),
        )
      : h("button.small", { onclick: () => signIn(lastWay()) }, "Log in"),
  );
}
