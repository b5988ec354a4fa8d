// The player's balance and its history, and the account itself.

import { gameInfos } from "../catalog.js";
import { loadPlayer, logOut } from "../core/account.js";
import { act } from "../core/api.js";
import { h } from "../core/dom.js";
import { coins, net, spaced, when } from "../core/format.js";
import { formDialog, guarded } from "../core/overlays.js";
import { pagedList } from "../core/paging.js";
import { me } from "../core/session.js";
import { balanceChart } from "./chart.js";
import { askToErase } from "./erase.js";
import { askForPassword } from "./password.js";
import { signIn } from "./sign-in.js";

const PAGE = 100;
const REASONS = { Admin: "Changed by the operator", CarriedForward: "Sum of older entries" };
const TOURNAMENT_REASONS = { BuyIn: "Tournament entry", Refund: "Entry refunded", Prize: "Tournament prize" };

/** The balance after each entry, newest first, worked back from the one that came with the first page. */
function balancesAfter(entries, balance) {
  return entries.map((entry) => {
    const after = balance;
    balance -= entry.Amount;
    return after;
  });
}

function reasonFor({ Reason, TournamentId }) {
  return (TournamentId && TOURNAMENT_REASONS[Reason]) || REASONS[Reason] || spaced(Reason);
}

function placeOf({ TableId, TournamentId }) {
  if (TournamentId) return h("a", { href: `#/tournaments/${TournamentId}` }, `Tournament #${TournamentId}`);
  return TableId && h("a", { href: `#/tables/${TableId}/history` }, `#${TableId}`);
}

const entryRow = (entry, balance) =>
  h(
    "tr",
    { key: entry.Id, "data-id": entry.Id, tabindex: -1 },
    h("td.muted", when(entry.At)),
    h("td", reasonFor(entry)),
    h("td", placeOf(entry)),
    h("td.number", net(entry.Amount)),
    h("td.number", coins(balance)),
  );

function askToLogOut() {
  if (!me().guestPassword) return logOut();
  const warning = h(
    "p",
    "Only this browser can come back as this guest, and only until its data is cleared. Choose Keep this account first to be safe.",
  );
  return formDialog(() => ({ title: "Log out?", button: "Log out", submit: logOut, fields: warning }));
}

export const notLoggedIn = () =>
  h(
    "section.sheet.trouble",
    h("h1", "You are not logged in"),
    h("button.primary", { onclick: () => signIn("login") }, "Log in"),
  );

export async function accountPage(screen) {
  if (!me()) return screen.draw("Account", notLoggedIn());
  const ledger = pagedList({ path: `/player/${me().Id}/ledger`, key: "entries", pageSize: PAGE, place: screen.place });
  const [player, games] = await Promise.all([loadPlayer(), gameInfos(), ledger.load()]);
  const titleOf = (name) => games.find((game) => game.Name === name)?.Title ?? name;
  const refill = guarded(() => act(null, "refill").then(() => accountPage(screen)));

  function draw() {
    if (screen.signal.aborted) return;
    const { balance } = ledger.firstAnswer;
    const balances = balancesAfter(ledger.items, balance);
    screen.draw(
      "Account",
      h(
        "div.records",
        h(
          "section.sheet",
          h(
            "header",
            h("div", h("h1", h("bdi", player.Username)), h("p.fortune", `${coins(balance)} coins`)),
            h(
              "div.buttons",
              h("a.button", { href: "#/account/rounds" }, "Rounds and statistics"),
              h("button", { onclick: refill }, "Refill"),
              h(
                "button",
                { onclick: () => askForPassword().then(draw) },
                me().guestPassword ? "Keep this account" : "Change password",
              ),
              h("button.quiet", { onclick: askToLogOut }, "Log out"),
              h("button.quiet.lost", { onclick: askToErase }, "Delete account"),
            ),
          ),
          player.Seats.length > 0 &&
            h(
              "p.seats-held",
              "Coins on a table are left out. Your seats: ",
              player.Seats.map((seat) =>
                h("a", { href: `#/tables/${seat.TableId}` }, `${titleOf(seat.Game)} #${seat.TableId}`),
              ),
            ),
          balanceChart(balances.length ? balances.toReversed() : [balance]),
        ),
        h(
          "section.sheet",
          h("h2", "Ledger"),
          h(
            "div.scroller",
            { tabindex: 0, role: "group", "aria-label": "Ledger" },
            h(
              "table",
              h(
                "thead",
                h(
                  "tr",
                  ["When", "Why", "Where"].map((name) => h("th", name)),
                  h("th.number", "Coins"),
                  h("th.number", "Balance"),
                ),
              ),
              h(
                "tbody",
                ledger.items.map((entry, place) => entryRow(entry, balances[place])),
              ),
            ),
          ),
          ledger.moreButton("Older entries", draw),
        ),
      ),
    );
  }
  draw();
}
