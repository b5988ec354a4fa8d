// The bar at the top of every page.

import { h, render } from "../core/dom.js";
import { coins } from "../core/format.js";
import { me } from "../core/session.js";
import { signIn } from "./sign-in.js";

export function drawMasthead() {
  const player = me();
  const link = (href, label) => {
    const here = href === "#/" ? location.hash.length < 3 : location.hash.startsWith(href);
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
    h("nav", { "aria-label": "Site" }, link("#/", "Lobby"), link("#/leaderboard", "Leaderboard"), link("docs", "API")),
    player
      ? h(
          "a.wallet",
          { href: "#/account", title: "Your account" },
          h("bdi", player.Username),
          player.Balance != null && h("b.balance", coins(player.Balance)),
        )
      : h("button.small", { onclick: () => signIn("login") }, "Log in"),
  );
}
