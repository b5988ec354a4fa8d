// What a tournament adds to the drawing of one of its tables. `table.tournament` is what `followTournament` gives.

import { tableLink } from "../core/address.js";
import { h } from "../core/dom.js";
import { coins, isolated } from "../core/format.js";
import { guarded } from "../core/overlays.js";
import { panel } from "../table/panel.js";
import { isOver, tableAddress } from "./reading.js";
import * as words from "./words.js";

const MOST_PRIZES = 5;
/** A table is held for a moment whenever someone goes out, which is not worth telling. */
const BRIEF_HOLD_SECONDS = 0.5;

export const LEAVING =
  "You keep your seat, but your blinds are posted and your hands are folded until your chips are gone. You can come back at any time before that.";

const pageLink = ({ id }) => tableLink(`tournaments/${id}`);

/** The line under the heading, which stays in view on a phone. */
export function levelLine({ tournament }) {
  const { details } = tournament;
  const own = details && words.ownEntry(details);
  const running = details?.Status === "Running" && [
    h("span", `Level ${details.Level} · `, h("b", words.levelClock(details))),
    h("span", words.playersLeft(details)),
    own?.TableId && h("span", "You are ", h("b", words.rankInWords(details, own))),
  ];
  return h(
    "div.level-line",
    running || h("span", details?.Status),
    h("a", { href: pageLink(tournament) }, "Tournament"),
  );
}

export function tournamentPanel({ tournament }) {
  const { details } = tournament;
  if (!details || details.Status === "Cancelled") return null;
  const next = details.Status === "Running" && words.nextBlinds(details);
  return panel(
    "Tournament",
    next && h("p", `Next blinds ${next}`),
    details.HandForHand && h("p.muted", words.HAND_FOR_HAND),
    details.PrizePool > 0
      ? [
          h("p.muted", `Prizes, from a pool of ${coins(details.PrizePool)} coins:`),
          words.prizeList(details, MOST_PRIZES),
        ]
      : h("p.muted", "It is played for no prizes."),
    h("a", { href: pageLink(tournament) }, "Everyone’s chips and places"),
  );
}

function closedStatus({ details }) {
  if (details?.Status === "Finished") {
    const [winner] = details.Entrants;
    const detail = winner !== words.ownEntry(details) && `${words.placing(isolated(winner.Username), winner)}.`;
    return { headline: "The tournament is over", detail };
  }
  if (details?.Status === "Cancelled") {
    return { headline: "The tournament was cancelled", detail: "Buy-ins were given back, less prizes already paid." };
  }
  return { headline: "This table is closed", detail: details && "Play goes on at the tournament’s other tables." };
}

/** `usual` is the status that the table would have outside a tournament. */
export function tournamentStatus({ tournament, view }, usual) {
  const { details, moving, arrived } = tournament;
  if (moving && !view.You)
    return { headline: "You are moving to another table", detail: "The page follows you there." };
  if (view.Status === "Closed") return closedStatus(tournament);
  if (view.Status === "Paused") {
    const detail = "Every table and the level’s clock wait for the host.";
    return usual.notice ? usual : { headline: "The tournament is paused", detail };
  }
  const notice = [arrived && "You were moved to this table.", details?.HandForHand && "Play is hand for hand."]
    .filter(Boolean)
    .join(" ");
  // Between hands, only a table that is held has no time for its next deal.
  if (!view.Finished || view.Deadline) return { ...usual, notice };
  const detail = details?.HandForHand ? "They are finishing their hands." : "Players are about to be moved.";
  return { headline: "Waiting for the other tables", detail, notice, delay: BRIEF_HOLD_SECONDS };
}

const comeBack = guarded((table) => table.send("sitIn"));

const awayControls = (table) =>
  h(
    "div.controls.aside-from-play",
    h("span.muted", "You are away. Your blinds are posted, and your hands are folded."),
    h("button.primary", { key: "back", onclick: () => comeBack(table) }, "Come back"),
  );

function watchingControls({ tournament, view, log }) {
  const { details, moving, nextTable } = tournament;
  const own = details && words.ownEntry(details);
  const placed = log.tournament.placed ?? (own?.Place && own);
  const link = (href, label, look) => h("a.button", { key: label, href, class: look }, label);
  const seat = !placed && !moving && own?.TableId !== view.Table.Id && own?.TableId;
  const closed = view.Status === "Closed";
  const over = details && isOver(details);
  return h(
    "div.controls.aside-from-play",
    placed &&
      h("strong.placing", { role: "status", class: placed.Prize > 0 && "won" }, `${words.placing("You", placed)}.`),
    !closed && !moving && h("span.muted", placed ? "You can stay and watch." : "You are watching."),
    seat && link(tableAddress(details, seat), "Go to your table", "primary"),
    closed && !seat && !moving && nextTable && link(tableAddress(details, nextTable), "Watch on", "primary"),
    !moving && link(pageLink(tournament), "Places and prizes", over && "primary"),
  );
}

export function tournamentControls(table) {
  if (!table.view.You) return watchingControls(table);
  return table.tournament.away ? awayControls(table) : table.game.controls(table);
}
