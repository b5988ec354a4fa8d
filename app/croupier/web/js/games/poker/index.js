import { h } from "../../core/dom.js";
import { fewDigits, net } from "../../core/format.js";
import { cardBack, cards } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { controls, sitFields } from "./controls.js";
import { felt } from "./felt.js";
import { verify } from "./proof.js";
import { awards, describeMove, panels, status } from "./words.js";

const playerEntry = (player) =>
  h(
    "div.entry",
    h("b", h("bdi", player.Username), net(player.WinMoney)),
    player.Cards.length ? cards(player.Cards) : h("span.cards", cardBack(0), cardBack(1)),
    h("small", player.Hand?.Name ?? (player.Folded ? "Folded" : "Not shown")),
  );

export default {
  styles: ["table.css", "places.css"],
  guide: [
    "Make the best five cards from your own two and the five on the board, or bet so that everyone else folds.",
    "From the best hand down: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card.",
  ],
  chance: "shuffle",
  art: () => cards(["Td", "Jd", "Qd", "Kd", "Ad"]),
  stakes: ({ smallBlind, bigBlind, ante }) =>
    `Blinds ${fewDigits(smallBlind)}/${fewDigits(bigBlind)}${ante ? ` · ante ${fewDigits(ante)}` : ""}`,
  botLabels: { caller: "Add a caller" },
  quickBots: 4,
  felt,
  controls,
  status,
  panels,
  sitFields,
  situation: (view) => [view.RoundId, view.Log.length],
  leaveWarning: (view) =>
    !view.Finished &&
    mine(view).State === "Active" &&
    "Your hand will be folded, and what you have put in the pot stays there.",

  roundSummary: (round) => (round.Board.length ? cards(round.Board) : h("small", "No flop")),
  roundView: (round) => [
    h(
      "div.entry.whole",
      cards(round.Board),
      awards(round).map((award) => h("b", award)),
    ),
    round.Players.map(playerEntry),
  ],
  describeMove: (move) => [describeMove(move), h("small", ` ${move.Street.toLowerCase()}`)],
  verify,
};
