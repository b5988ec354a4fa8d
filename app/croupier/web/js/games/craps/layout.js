// The printed layout. The odds on it are lettering, as on a real table: the server does the paying.

import { h } from "../../core/dom.js";
import { dice } from "../../table/pieces.js";
import { mine } from "../../table/seating.js";
import { moveFocus, moveStop } from "./arrows.js";
import { spotMaker } from "./spot.js";

const BOXES = [
  [4, "4", "9:5"],
  [5, "5", "7:5"],
  [6, "SIX", "7:6"],
  [8, "8", "7:6"],
  [9, "NINE", "7:5"],
  [10, "10", "9:5"],
];
const HARDWAYS = [
  [4, "7:1"],
  [6, "9:1"],
  [8, "9:1"],
  [10, "7:1"],
];
const HORN = [
  ["two", [1, 1], "30:1"],
  ["three", [1, 2], "15:1"],
  ["eleven", [5, 6], "15:1"],
  ["twelve", [6, 6], "30:1"],
];
const FACES = [1, 2, 3, 4, 5, 6];
const HOPS = FACES.flatMap((low) => FACES.slice(low - 1).map((high) => [low, high]));

const big = (words) => h("b", words);
const fine = (words) => h("small", words);

function box(spot, point, [Number, printed, pays]) {
  return h(
    "div.box",
    { class: Number === point && "point" },
    spot({ On: "lay", Number, look: "minor" }, "Lay"),
    spot({ On: "dontComeOdds", Number, holds: ["dontCome", "dontComeOdds"], look: "minor dont" }, "Don’t"),
    spot({ On: "place", Number, look: "number" }, big(Number === point ? Number : printed), fine(`Place ${pays}`)),
    spot({ On: "buy", Number, look: "minor" }, "Buy"),
    spot({ On: "put", Number, look: "minor" }, "Put"),
    spot({ On: "comeOdds", Number, holds: ["come", "comeOdds"], look: "minor wide" }, "Come odds"),
    Number === point && h("span.puck.on", { role: "img", "aria-label": `The point is ${point}` }, "ON"),
  );
}

function lines(spot, view) {
  const { fieldTwelve } = view.Options;
  // Shows a newcomer with the dice where to begin.
  const inviting = !view.Point && view.Shooter === view.You?.Id && !mine(view).Bet;
  return h(
    "div.lines",
    spot({ On: "dontCome", look: "dont-come" }, big("Don’t come"), fine("Bar 12")),
    spot({ On: "come", look: "come" }, big("COME")),
    h("div.bigs", spot({ On: "big6" }, fine("Big"), big("6")), spot({ On: "big8" }, fine("Big"), big("8"))),
    spot(
      { On: "field", look: "field" },
      h("b", h("em", 2), " 3 · 4 · 9 · 10 · 11 ", h("em", 12)),
      fine(fieldTwelve === 2 ? "FIELD · 2 and 12 pay double" : "FIELD · 2 pays double, 12 triple"),
    ),
    spot({ On: "dontPassOdds", look: "odds" }, "Don’t pass odds"),
    spot({ On: "dontPass", look: "dont-pass" }, big("Don’t pass"), fine("Bar 12")),
    spot({ On: "passOdds", look: "odds" }, "Pass odds"),
    spot({ On: "pass", look: inviting ? "pass inviting" : "pass" }, big("PASS LINE")),
  );
}

function centre(spot) {
  return h(
    "div.centre",
    h("h3", "Hardways"),
    HARDWAYS.map(([Number, pays]) => spot({ On: "hard", Number }, dice([Number / 2, Number / 2]), fine(pays))),
    h("h3", "One roll"),
    spot({ On: "anySeven", look: "red half" }, big("Seven"), fine("4:1")),
    spot({ On: "anyCraps", look: "red half" }, big("Any craps"), fine("7:1")),
    HORN.map(([On, faces, pays]) => spot({ On }, dice(faces), fine(pays))),
    spot({ On: "horn" }, big("Horn")),
    spot({ On: "crapsEleven", look: "half" }, big("C & E")),
    spot({ On: "world" }, big("World")),
    h("h3", "Bonus"),
    spot({ On: "small" }, big("Small"), fine("30:1")),
    spot({ On: "all" }, big("All"), fine("150:1")),
    spot({ On: "tall" }, big("Tall"), fine("30:1")),
    spot({ On: "fire", look: "red" }, big("Fire"), fine("to 999:1")),
    h(
      "details.hops",
      h("summary", "Hop bets"),
      h(
        "div",
        HOPS.map((faces) => spot({ On: "hop", Number: faces[0] * 10 + faces[1] }, dice(faces))),
      ),
    ),
  );
}

export function layout(table) {
  const spot = spotMaker(table);
  return h(
    "div.layout",
    {
      role: "group",
      "aria-label": "Layout. The arrow keys move between bets.",
      onkeydown: moveFocus,
      onfocusin: moveStop,
    },
    h(
      "div.boxes",
      BOXES.map((each) => box(spot, table.view.Point, each)),
    ),
    lines(spot, table.view),
    centre(spot),
  );
}
