import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { cards, pile } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { betLimits } from "../../table/wording.js";
import { controls } from "./controls.js";
import { pause, reduce, remember, situation } from "./events.js";
import { dealerHand, felt, hand } from "./felt.js";
import { lookBack, sealed, verify } from "./proof.js";
import { status } from "./status.js";
import { cause, narrate } from "./words.js";

const VERBS = {
  bet: "bets",
  hit: "hits",
  stand: "stands",
  double: "doubles for",
  split: "splits for",
  insurance: "insures for",
  noInsurance: "declines insurance",
  surrender: "surrenders",
};

function leaveWarning(view) {
  const { Bet, NextBet } = mine(view);
  if (NextBet) return "Your bet comes back, unless the cards are dealt first. Then your hand stands as it is.";
  return (
    view.Phase === "Playing" && Bet > 0 && "Your hands will stand as they are. Any winnings still reach your balance."
  );
}

export default {
  styles: ["table.css", "phone.css"],
  guide: [
    "Bet, and you get two cards. Beat the dealer’s total without going over 21. Faces count 10, and an ace 1 or 11.",
    "Hit takes a card and Stand keeps your hand. Double doubles the bet for one last card. Split plays a pair as two hands. Surrender gives up half the bet. Insurance is a side bet that the dealer has blackjack.",
    "A dealer who peeks checks for blackjack under a ten or an ace before anyone plays. Under an ace, everyone first takes or declines insurance.",
  ],
  chance: "shuffle",
  art: () => [cards(["As", "Kh"]), pile(130)],
  stakes: (options) => `${betLimits(options.minBet, options.maxBet)} · pays ${options.payout}`,
  quickBots: 2,
  quickOptions: { peek: true },
  felt,
  controls,
  status,
  panels: () => null,
  leaveWarning,

  situation,
  reduce,
  pause,
  remember,
  narrate,
  cause,

  roundSummary: (round) => [h("small", "Dealer"), cards(round.Dealer.Cards)],
  roundView: (round, nameOf) => [
    h("div.entry", h("b", "Dealer"), dealerHand(round.Dealer)),
    round.Players.map((player) =>
      h(
        "div.entry",
        h("b", h("bdi", nameOf(player.Id)), net(player.WinMoney)),
        h(
          "div.hands",
          player.Hands.map((each) => hand(each)),
        ),
      ),
    ),
  ],
  describeMove: (move) => [VERBS[move.Action], move.Coins > 0 && ` ${coins(move.Coins)}`, " ", cards(move.Cards)],
  verify,
  sealed,
  lookBack,
};
