// The craps table: the dice and the last rolls, the layout, and the players along the rail.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { dice } from "../../table/pieces.js";
import { nameTag } from "../../table/seating.js";
import { total } from "./bets.js";
import { bettors } from "./events.js";
import { layout } from "./layout.js";

function player(view, each) {
  const shoots = each.Id === view.Shooter;
  const looks = [each.Id === view.You?.Id && "you", shoots && "acting", each.Left && "left"];
  return h(
    "li.plate",
    { key: each.Id, class: looks, vars: { seat: each.Seat } },
    nameTag(each),
    h(
      "span.figures",
      h("span", { title: "On the table" }, h("i"), coins(each.Bet)),
      each.Left
        ? h("span", "left")
        : each.Total !== 0 && h("span", { title: "Won since sitting down" }, net(each.Total)),
    ),
    shoots && h("span.shooter", { role: "img", "aria-label": "Shooter", title: "Shooter" }, dice([5])),
  );
}

function thrown({ Phase, Dice, RoundId }) {
  if (Phase === "Rolling") return h("span.rolling", { "aria-hidden": true }, dice(Dice ?? [3, 4]));
  return Dice ? dice(Dice, RoundId) : h("span.unthrown", "Coming out");
}

export function felt(table) {
  const { view } = table;
  return h(
    "div.pit",
    h(
      "div.felt.cloth",
      h(
        "div.throw",
        h("span.puck", { class: view.Point && "on" }, view.Point ?? "OFF"),
        thrown(view),
        h(
          "ol.rolls",
          { "aria-label": "Last rolls, newest first" },
          view.Rolls.toReversed().map((roll) =>
            h("li", { class: total(roll) === 7 && "seven", title: roll.join(" and ") }, total(roll)),
          ),
        ),
      ),
      layout(table),
    ),
    h(
      "ul.rail",
      { tabindex: 0, "aria-label": "Players" },
      bettors(table).map((each) => player(view, each)),
    ),
  );
}
