// What is happening at a blackjack table, in words.

import { h } from "../../core/dom.js";
import { coins, isolated, listed, net } from "../../core/format.js";
import { panel } from "../../table/aside.js";
import { timerOf } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { outcome } from "../../table/wording.js";

// As in table.css.
const SECONDS_A_CARD = 0.35;

const dealerSeconds = (view) => (view.Dealer.Cards.length - 1) * SECONDS_A_CARD;

function why({ Outcome, CardValue }, dealer) {
  const against = `the dealer’s ${dealer.Cards.length === 2 && dealer.CardValue === 21 ? "blackjack" : dealer.CardValue}`;
  return {
    Blackjack: "Blackjack",
    Win: dealer.Busted ? `The dealer busts with ${dealer.CardValue}` : `${CardValue} beats ${against}`,
    Lose: `${CardValue} loses to ${against}`,
    Push: `${CardValue} ties with ${against}`,
    Bust: `Bust with ${CardValue}`,
    Surrender: "Surrendered",
  }[Outcome];
}

function reasons(player, dealer) {
  const distinct = new Set(player.Hands.map((hand) => why(hand, dealer)));
  if (player.Insurance) distinct.add(`Insured for ${coins(player.Insurance)}`);
  return [...distinct].join(" · ");
}

const names = (players) => listed(players.map((player) => isolated(player.Username)));

function playing(view, you) {
  const timer = timerOf(view.Deadline, view.Options.turnSeconds);
  if (you?.ActiveHand == null) {
    return {
      headline: "Cards are in play",
      detail: `Waiting for ${names(view.Players.filter((each) => each.ActiveHand != null))}`,
      timer,
    };
  }
  const which = you.Hands.length > 1 ? `Hand ${you.ActiveHand + 1} of ${you.Hands.length}: ` : "You have ";
  return {
    headline: "Your turn",
    detail: `${which}${you.CardValue} against the dealer’s ${view.Dealer.CardValue}`,
    yourTurn: true,
    timer,
  };
}

export function status(table) {
  const { view } = table;
  const you = mine(view);
  if (view.Phase === "Playing") return playing(view, you);
  const timer = timerOf(view.Deadline, view.Options.betSeconds);
  if (!you) return { headline: "Place your bets", timer };
  if (you.NextBet)
    return {
      headline: "Your bet is down",
      detail: `Waiting for ${names(view.Players.filter((each) => !each.NextBet))}`,
      timer,
    };
  if (you.WinMoney != null)
    return { ...outcome(you.WinMoney), detail: reasons(you, view.Dealer), timer, delay: dealerSeconds(view) };
  if (!table.offer("bet")) return { headline: "You have too few coins for this table", timer };
  return { headline: "Place your bet", detail: "Pick chips or type an amount", timer };
}

export function panels({ view }) {
  const settled = view.Players.filter((player) => player.WinMoney != null);
  return panel(
    "Results",
    settled.length
      ? h(
          "ul.tally.settles",
          { vars: { drawn: view.Dealer.Cards.length } },
          settled.map((player) =>
            h(
              "li",
              h("span", h("bdi", player.Username), h("small", reasons(player, view.Dealer))),
              net(player.WinMoney),
            ),
          ),
        )
      : h("p.muted", "They appear when the dealer shows."),
  );
}
