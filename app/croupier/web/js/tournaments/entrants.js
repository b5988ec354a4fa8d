// A tournament's entrants, with their chips, tables and places. A large field is shown a page at a time.

import { h } from "../core/dom.js";
import { coins } from "../core/format.js";
import { me } from "../core/session.js";
import { tableAddress } from "./reading.js";
import { ownEntry, rankOf } from "./words.js";

const PAGE = 50;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** Each is `{ title, cell, look }`. `removeBot` is given for the host. */
function columns(tournament, removeBot) {
  const { Status, HostId } = tournament;
  const badge = (word) => [" ", h("small.badge", word)];
  const name = ({ Id, Username, Bot }) => [h("bdi", Username), Bot && badge("bot"), Id === HostId && badge("host")];
  const player = { title: "Player", cell: name, look: "wide" };
  const removal = ({ Id, Username, Bot }) =>
    Bot && h("button.tag", { "aria-label": `Remove ${Username}`, onclick: () => removeBot(Id) }, "Remove");
  const removable = removeBot && tournament.Entrants.some(({ Bot }) => Bot);
  if (Status === "Open") return removable ? [player, { title: "Bots", cell: removal, look: "number" }] : [player];
  if (Status === "Cancelled" && !tournament.Entrants.some(({ Place }) => Place)) return [player];

  const rank = (entrant) =>
    (entrant.Place || Status === "Running") &&
    h("span.rank", { class: entrant.Prize > 0 && `rank-${entrant.Place}` }, rankOf(tournament, entrant));
  const own = ownEntry(tournament)?.TableId;
  const table = ({ TableId }) =>
    TableId && h("a", { href: tableAddress(tournament, TableId) }, TableId === own ? "Yours" : "Watch");
  const running = [
    { title: "Chips", cell: ({ Place, Chips }) => (Place ? h("span.muted", "Out") : coins(Chips)), look: "number" },
    { title: "Table", cell: table, look: "number" },
  ];
  return [
    { title: Status === "Running" ? "Rank" : "Place", cell: rank },
    player,
    ...(Status === "Running" ? running : []),
    { title: "Prize", cell: ({ Prize }) => Prize > 0 && h("b.won", coins(Prize)), look: "number" },
  ];
}

/** `place` is the screen's, and keeps the search and the list's length. */
export function entrantsSheet(tournament, place, redraw, removeBot) {
  const { Entrants } = tournament;
  const { length = PAGE, sought = "" } = place;
  const change = (changes) => {
    Object.assign(place, changes);
    redraw();
  };
  const found = sought ? Entrants.filter(({ Username }) => plain(Username).includes(plain(sought))) : Entrants;
  const shown = found.filter(({ Id }, index) => index < length || Id === me()?.Id);
  const parts = columns(tournament, removeBot);
  const row = (entrant) =>
    h(
      "tr",
      { key: entrant.Id, class: entrant.Id === me()?.Id && "mine" },
      parts.map(({ cell, look }) => h("td", { class: look }, cell(entrant))),
    );
  const heads = parts.map(({ title, look }) => h("th", { class: look }, title));
  const oninput = ({ target }) => change({ sought: target.value, length: PAGE });
  return h(
    "section.sheet.entrants",
    h("h2", "Entrants"),
    (Entrants.length > PAGE || sought) &&
      h("input", {
        type: "search",
        value: sought,
        placeholder: "Find a player",
        "aria-label": "Find a player",
        oninput,
      }),
    shown.length
      ? h("table", h("thead", h("tr", heads)), h("tbody", shown.map(row)))
      : h("p.empty", sought ? "No entrant has that name." : "Nobody has entered."),
    found.length > shown.length &&
      h("button.more", { onclick: () => change({ length: length + 2 * PAGE }) }, "More entrants"),
  );
}
