// The half-round table: the dealer at the top, the seats along the rim.

import { h } from "../../core/dom.js";
import { coins, net } from "../../core/format.js";
import { card, cardBack, cards, chip } from "../../table/pieces.js";
import { nameTag } from "../../table/seating.js";

export const hand = (held, active = false) =>
  h(
    "div.hand",
    { class: active && "active", vars: { count: held.Cards.length } },
    cards(held.Cards),
    h(
      "span.marks",
      h(
        "b.total",
        { class: held.Busted && "bust" },
        held.Soft && held.CardValue < 21 ? `Soft ${held.CardValue}` : held.CardValue,
      ),
      held.Outcome && h("b.outcome", { class: held.Outcome.toLowerCase() }, held.Outcome),
    ),
  );

export function dealerHand({ Cards, CardValue, Busted }) {
  return h(
    "div.hand",
    { vars: { count: Math.max(Cards.length, 2) } },
    h(
      "span.cards",
      Cards.map((face, place) => card(face, place)),
      Cards.length === 1 && cardBack(1),
    ),
    Cards.length > 0 &&
      h(
        "span.marks",
        { key: Cards.length },
        h("b.total", { class: Busted && "bust" }, Busted ? `Bust ${CardValue}` : CardValue),
      ),
  );
}

function seat(view, number) {
  const player = view.Players.find((each) => each.Seat === number);
  // From -1 at the left end of the rim to 1 at the right.
  const along = (number - (view.Options.seats + 1) / 2) / 2;
  const place = { key: number, vars: { rise: along * along } };
  if (!player) return h("div.spot.vacant", place, h("div.circle"), h("div.plate", "Free seat"));

  const stake = player.NextBet || player.Bet;
  const looks = [
    player.Id === view.You?.Id && "you",
    player.ActiveHand != null && "acting",
    player.Hands.length > 1 && "split",
  ];
  return h(
    "div.spot",
    { ...place, class: looks },
    h(
      "div.hands",
      { key: view.RoundId },
      player.Hands.map((each, index) => hand(each, player.Hands.length > 1 && index === player.ActiveHand)),
    ),
    h(
      "div.circle",
      {
        title: stake ? `Bet of ${coins(stake)}` : null,
        class: !player.NextBet && player.WinMoney != null && "settled",
      },
      stake > 0 && chip(stake),
      player.Insurance > 0 && h("span.insured", { title: "Insurance" }, chip(player.Insurance)),
    ),
    h("div.plate", nameTag(player), player.WinMoney != null && net(player.WinMoney)),
  );
}

function lettering({ payout, hitSoft17 }) {
  const arc = (id, d, words) => [
    h("path", { id, d }),
    h("text", { class: id }, h("textPath", { href: `#${id}`, startOffset: "50%" }, words)),
  ];
  return h(
    "svg.lettering",
    { viewBox: "0 0 600 110", "aria-hidden": true },
    arc("pays", "M40 0Q300 110 560 0", `BLACKJACK PAYS ${payout.replace(":", " TO ")}`),
    arc("draws", "M0 16Q300 146 600 16", `Dealer ${hitSoft17 ? "hits" : "stands on"} soft 17 · Insurance pays 2 to 1`),
  );
}

export function felt({ view }) {
  const numbers = Array.from({ length: view.Options.seats }, (_, index) => index + 1);
  return h(
    "div.felt.cloth",
    { vars: { drawn: view.Dealer.Cards.length } },
    h("div.shoe", { "aria-hidden": !view.Shoe }, cardBack(), view.Shoe && h("small", `${view.Shoe.CardsLeft} left`)),
    h("div.dealer", { key: view.RoundId, role: "group", "aria-label": "Dealer" }, dealerHand(view.Dealer)),
    lettering(view.Options),
    h(
      "div.spots",
      numbers.map((number) => seat(view, number)),
    ),
  );
}
