import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { dice, pile } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { betLimits } from "../../table/wording.js";
import { betName, total, workingNote } from "./bets.js";
import { controls, panels } from "./controls.js";
import { pause, reduce, remember, situation } from "./events.js";
import { felt } from "./felt.js";
import { verify } from "./proof.js";
import { status } from "./status.js";
import { cause, narrate } from "./words.js";

const MOVES = {
  bet: (move) => `bets ${coins(move.Coins)} on ${betName(move)}${workingNote(move)}`,
  remove: (move) => `takes down ${betName(move)}`,
  passDice: () => "passes the dice",
  roll: () => "rolls",
};

const call = (round) => `${total(round.Dice)}, ${round.Point ? `point ${round.Point}` : "come-out"}`;

const settled = (bet) =>
  h(
    "li",
    h("span", `${betName(bet)} for ${coins(bet.Coins)}${workingNote(bet)}`),
    bet.WinMoney == null ? h("small", "stays") : net(bet.WinMoney),
  );

export default {
  styles: ["table.css", "layout.css", "chips.css", "phone.css"],
  guide: [
    "Start on the pass line. On the come-out roll 7 or 11 wins it, and 2, 3 or 12 loses it. Any other number becomes the point: roll it again before a 7 to win.",
    "Pick a chip, then click any lit part of the layout. Undo takes back your latest chip, and the × under Your bets takes down a whole bet. A pass or come bet has to stay once it has a number.",
    "A come bet travels to its number. Click it there to add odds. The small markers are other players’ bets.",
    "Place, buy and come odds bets are off on a come-out. Switch on Working before you make one, or add to one, to have it work then too.",
    "With a keyboard, Tab to the layout and move with the arrow keys. L bets the pass line, O its odds, C come and F the field.",
  ],
  chance: "roll",
  art: () => [dice([5, 2]), pile(606)],
  stakes: (options) => `${betLimits(options.minBet, options.maxBet)} · ${options.odds}× odds`,
  quickBots: 3,
  felt,
  controls,
  status,
  panels,
  leaveWarning: (view) =>
    mine(view).Bet > 0 &&
    "Bets that can come down are returned. Later rolls settle the rest, and any winnings still reach your balance.",

  situation,
  reduce,
  pause,
  remember,
  narrate,
  cause,
  isBet: (move) => move.Action === "bet",
  isTimeOut: (event) => event.By === "Clock" || event.Type === "TurnMissed",

  roundSummary: (round) => [dice(round.Dice), h("small", call(round))],
  roundView: (round, nameOf) => [
    h(
      "div.entry.whole",
      h("b", h("bdi", nameOf(round.ByHouse ? null : round.Shooter)), `rolls ${call(round)}`),
      dice(round.Dice),
    ),
    [...new Set(round.Bets.map((bet) => bet.PlayerId))].map((player) =>
      h(
        "div.wagers",
        h("b", h("bdi", nameOf(player))),
        h("ul.tally", round.Bets.filter((bet) => bet.PlayerId === player).map(settled)),
      ),
    ),
  ],
  describeMove: (move) => MOVES[move.Action](move),
  verify,
};
