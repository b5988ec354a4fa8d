// The half-round table: the dealer at the top, the seats along the rim.

import { h } from "../../core/dom.js";
import { coins, net, tone } from "../../core/format.js";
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

export function dealerHand({ Cards, CardValue, Busted }, holeDealt = true) {
  return h(
    "div.hand",
    { vars: { count: Math.max(Cards.length, 2) } },
    h(
      "span.cards",
      Cards.map((face, place) => card(face, place)),
      Cards.length === 1 && holeDealt && cardBack(1),
    ),
    Cards.length > 0 &&
      h(
        "span.marks",
        { key: Cards.length },
        h("b.total", { class: Busted && "bust" }, Busted ? `Bust ${CardValue}` : CardValue),
      ),
  );
}

function bettingCircle(player, pendingBet) {
  const stake = pendingBet || player.NextBet || player.Bet;
  const settled = !pendingBet && !player.NextBet && player.WinMoney != null;
  return h(
    "div.circle",
    {
      title: stake ? `Bet of ${coins(stake)}` : null,
      class: [pendingBet && "pending", settled && `settled-${tone(player.WinMoney)}`],
    },
    stake > 0 && chip(stake),
    settled && player.WinMoney > 0 && h("span.winnings", chip(player.WinMoney)),
    player.Insurance > 0 && h("span.insured", { title: "Insurance" }, chip(player.Insurance)),
  );
}

/** `along` runs from -1 at the left end of the rim to 1 at the right. */
function spot({ view, pending }, player, along) {
  const place = { key: player.Id ?? `seat${player.Seat}`, vars: { rise: along * along } };
  if (!player.Id) return h("div.spot.vacant", place, h("div.circle"), h("div.plate", "Free seat"));

  const yours = player.Id === view.You?.Id;
  const pendingBet =
    yours && view.Phase === "Betting" && !player.NextBet && Number(pending[0]?.route.match(/^bet\/(\d+)/)?.[1]);
  const looks = [
    yours && "you",
    player.Gone && "gone",
    (view.Players.some((each) => each.Deciding) ? player.Deciding : player.ActiveHand != null) && "acting",
    player.Hands.length > 1 && "split",
  ];
  return h(
    "div.spot",
    { ...place, class: looks, role: "group", "aria-label": player.Username },
    h(
      "div.hands",
      { key: view.RoundId },
      player.Hands.map(
        (each, at) => each.Cards.length > 0 && hand(each, player.Hands.length > 1 && at === player.ActiveHand),
      ),
    ),
    bettingCircle(player, pendingBet),
    h(
      "div.plate",
      nameTag(player),
      player.Gone && h("small.away", "left"),
      player.WinMoney != null && net(player.WinMoney),
    ),
  );
}

/** Who has each place on the rim. A hand whose owner has left keeps its place, beside any newcomer to the seat. */
function places({ view, memory }) {
  const onShow = view.Phase !== "Betting" || view.Finished;
  const isGone = ({ Id, Seat, Hands }) => Seat && Hands.length > 0 && !view.Players.some((player) => player.Id === Id);
  const gone = onShow && memory ? memory.players.filter(isGone) : [];
  const everyone = [...gone.map((player) => ({ ...player, Gone: true })), ...view.Players];
  return Array.from({ length: view.Options.seats }, (_, index) => index + 1).flatMap((Seat) => {
    const here = everyone.filter((player) => player.Seat === Seat);
    return here.length ? here : { Seat };
  });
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

export function felt(table) {
  const { view } = table;
  const rim = places(table);
  const along = (at) => (at - (rim.length - 1) / 2) / Math.max((rim.length - 1) / 2, 2);
  return h(
    "div.felt.cloth",
    h("div.shoe", { "aria-hidden": !view.Shoe }, cardBack(), view.Shoe && h("small", `${view.Shoe.CardsLeft} left`)),
    h(
      "div.dealer",
      { key: view.RoundId, role: "group", "aria-label": "Dealer" },
      dealerHand(view.Dealer, view.Phase !== "Dealing"),
    ),
    lettering(view.Options),
    h(
      "div.spots",
      rim.map((player, at) => spot(table, player, along(at))),
    ),
  );
}
