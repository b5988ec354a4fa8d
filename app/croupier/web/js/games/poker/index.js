import { h } from "../../core/dom.js";
import { coins, fewDigits, isolated, net } from "../../core/format.js";
import { cardBack, cards } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { advance } from "./advance.js";
import { controls, sitFields } from "./controls.js";
import { pause, reduce, remember, situation } from "./events.js";
import { felt } from "./felt.js";
import { capitalised, describeHand } from "./hands.js";
import { verify } from "./proof.js";
import { awards, causes } from "./results.js";
import { status } from "./status.js";
import { narrate } from "./words.js";

const VERBS = {
  ante: "antes",
  smallBlind: "posts the small blind,",
  bigBlind: "posts the big blind,",
  check: "checks",
  call: "calls",
  bet: "bets",
  raise: "raises to",
  allIn: "is all in for",
  fold: "folds",
};
const LEAVE_WARNINGS = {
  Active: "Your hand will be folded, and what you have put in the pot stays there.",
  AllIn: "You are all in. Your hand plays on without you, and any winnings reach your balance.",
};

const playerEntry = (player) =>
  h(
    "div.entry",
    h("b", h("bdi", player.Username), net(player.WinMoney)),
    player.Cards.length ? cards(player.Cards) : h("span.cards", cardBack(0), cardBack(1)),
    h("small", player.Hand ? capitalised(describeHand(player.Hand)) : player.Folded ? "Folded" : "Not shown"),
  );

export default {
  styles: ["table.css", "seats.css", "places.css", "controls.css"],
  guide: [
    "Make the best five cards from your own two and the five on the board, or bet so that everyone else folds.",
    "From the best hand down: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card.",
  ],
  chance: "shuffle",
  art: () => cards(["Td", "Jd", "Qd", "Kd", "Ad"]),
  stakes: ({ smallBlind, bigBlind, ante }) =>
    `Blinds ${fewDigits(smallBlind)}/${fewDigits(bigBlind)}${ante ? ` · ante ${fewDigits(ante)}` : ""}`,
  botLabels: { caller: "Add a caller", strong: "Add a strong bot" },
  exportLabels: { phhs: "Hands as PHH", pokerstars: "Hands as PokerStars text" },
  quickBots: 4,
  felt,
  controls,
  status,
  advance,
  panels: () => null,
  sitFields,
  leaveWarning: (view) => !view.Finished && LEAVE_WARNINGS[mine(view).State],

  situation,
  reduce,
  pause,
  remember,
  narrate,
  // Folding with nothing in the pot leaves the last result standing.
  cause: ({ Outcome }) => (Outcome === "Fold" ? null : ""),
  causes,
  isBet: ({ Action, Coins }) => Coins > 0 && Action !== "topUp",

  roundSummary: (round) => (round.Board.length ? cards(round.Board) : h("small", "No flop")),
  roundView: (round, nameOf) => [
    h(
      "div.entry.whole",
      cards(round.Board),
      awards(round, { who: (id) => isolated(nameOf(id)) }).map((award) => h("b", award)),
    ),
    round.Players.map(playerEntry),
  ],
  describeMove: ({ Action, Coins, Street }) => [
    VERBS[Action],
    Coins > 0 && ` ${coins(Coins)}`,
    h("small", ` ${Street.toLowerCase()}`),
  ],
  verify,
};
