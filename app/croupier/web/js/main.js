// Opens the page that the address names. The address is a fragment, so the server needs only the one document.

import { h, render } from "./core/dom.js";
import { dismissDialogs } from "./core/overlays.js";
import { sessionEvents } from "./core/session.js";
import { accountPage } from "./pages/account.js";
import { historyPage } from "./pages/history.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { lobbyPage } from "./pages/lobby.js";
import { drawMasthead } from "./pages/masthead.js";
import { ownRoundsPage } from "./pages/own-rounds.js";
import { enterPlace, returnTo } from "./pages/places.js";
import { roundPage } from "./pages/round.js";
import { standingsPage } from "./pages/standings.js";
import { trouble } from "./pages/trouble.js";
import { tablePage } from "./table/page.js";
import { tournamentsPage } from "./tournaments/list.js";
import { tournamentPage } from "./tournaments/page.js";
import { watchForSeats } from "./tournaments/seat-call.js";

const ROUTES = [
  [/^$/, lobbyPage],
  [/^tables\/([1-9]\d{0,14})$/, tablePage],
  [/^tables\/([1-9]\d{0,14})\/history$/, historyPage],
  [/^tables\/([1-9]\d{0,14})\/standings$/, standingsPage],
  [/^tournaments$/, tournamentsPage],
  [/^tournaments\/([1-9]\d{0,14})$/, tournamentPage],
  [/^rounds\/([1-9]\d{0,14})$/, roundPage],
  [/^leaderboard(?:\/(\w+))?$/, leaderboardPage],
  [/^account$/, accountPage],
  [/^account\/rounds$/, ownRoundsPage],
];

const main = document.getElementById("page");
let visit = new AbortController();

async function open() {
  visit.abort();
  dismissDialogs();
  const { signal } = (visit = new AbortController());
  const place = enterPlace();
  function show(title, ...content) {
    document.title = `${title} · Croupier`;
    render(main, content);
  }
  /** What a page is given. `signal` aborts when the page is left, and nothing is drawn after that. */
  const screen = {
    signal,
    place,
    draw(title, ...content) {
      if (signal.aborted) return;
      show(title, content);
      returnTo(place);
    },
  };
  drawMasthead();
  show("Loading", h("p.loading", "Loading…"));
  const [path] = location.hash.replace(/^#\/?/, "").split("?");
  const [pattern, page] = ROUTES.find(([each]) => each.test(path)) ?? [];
  try {
    if (!page) throw new Error("There is no such page");
    await page(screen, ...path.match(pattern).slice(1));
  } catch (error) {
    if (error instanceof TypeError) reportError(error);
    screen.draw("Not available", trouble(error, open));
  }
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  open();
});
sessionEvents.addEventListener("account", open);
sessionEvents.addEventListener("details", drawMasthead);
sessionEvents.addEventListener("account", watchForSeats);
open();
watchForSeats();
