import { cards } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { advance } from "./advance.js";
import { controls, sitFields } from "./controls.js";
import { pause, reduce, remember, situation } from "./events.js";
import { felt } from "./felt.js";
import { verify } from "./proof.js";
import { causes } from "./results.js";
import { describeMove, roundSummary, roundView } from "./round.js";
import { guide, stakes } from "./rules.js";
import { status } from "./status.js";
import { narrate } from "./words.js";

const LEAVE_WARNINGS = {
  Active: "Your hand will be folded, and what you have put in the pot stays there.",
  AllIn: "You are all in. Your hand plays on without you, and any winnings reach your balance.",
};

export default {
  styles: ["table.css", "seats.css", "places.css", "controls.css"],
  guide,
  chance: "shuffle",
  art: () => cards(["Td", "Jd", "Qd", "Kd", "Ad"]),
  stakes,
  commonOptions: ["variant", "limit", "smallBlind", "bigBlind", "seats"],
  botLabels: { caller: "Add a caller", strong: "Add a strong bot" },
  exportLabels: { phhs: "Hands as PHH", pokerstars: "Hands as PokerStars text" },
  quickBots: 4,
  quickOptions: { showdown: "muck", timeBankSeconds: 30 },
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

  roundSummary,
  roundView,
  describeMove,
  verify,
};
