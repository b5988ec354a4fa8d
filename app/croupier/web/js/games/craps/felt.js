// The craps table: the dice and the last rolls, the layout, and the players along the rail.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { dice } from "../../table/pieces.js";
import { nameTag } from "../../table/seating.js";
import { total } from "./bets.js";
import { layout } from "./layout.js";

function player(view, each) {
  const shoots = each.Id === view.Shooter;
  return h(
    "li.plate",
    { key: each.Id, class: [each.Id === view.You?.Id && "you", shoots && "acting"], vars: { seat: each.Seat } },
    nameTag(each),
    h(
      "span.figures",
      h("span", { title: "On the table" }, h("i"), coins(each.Bet)),
      each.Total !== 0 && h("span", { title: "Won since sitting down" }, net(each.Total)),
    ),
    shoots && h("span.shooter", { title: "Shooter" }, dice([5])),
  );
}

export function felt(table) {
  const { view } = table;
  const half = Math.ceil(view.Players.length / 2);
  const rail = (side, players) =>
    h(
      "ul.rail",
      { key: side, class: side },
      players.map((each) => player(view, each)),
    );
  return h(
    "div.pit",
    rail("far", view.Players.slice(half)),
    h(
      "div.felt.cloth",
      h(
        "div.throw",
        h("span.puck", { class: view.Point && "on" }, view.Point ?? "OFF"),
        view.Dice ? dice(view.Dice, view.RoundId) : h("span.unthrown", "Coming out"),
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
    rail("near", view.Players.slice(0, half)),
  );
}
