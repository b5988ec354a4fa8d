// What a blackjack table is waiting for, in words.

import { coins, isolated, listed } from "../../core/format.js";
import { timerOf } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { total } from "./words.js";

const MOST_NAMES = 2;

function waitingFor(players) {
  if (players.length > MOST_NAMES) return `Waiting for ${players.length} players`;
  return players.length > 0 && `Waiting for ${listed(players.map((player) => isolated(player.Username)))}`;
}

/** Insurance on a natural that pays 3 to 2 wins the bet, whatever the dealer has. */
export const isEvenMoney = (view) => mine(view).Hands[0].CardValue === 21 && view.Options.payout === "3:2";

function insuring(view, you, timer) {
  if (!you?.Deciding) {
    const detail = waitingFor(view.Players.filter((each) => each.Deciding));
    return { headline: "The dealer offers insurance", detail, timer };
  }
  const [headline, detail] = isEvenMoney(view)
    ? ["Even money?", `Win ${coins(you.Bet)} for sure, or 3 to 2 unless the dealer has blackjack too`]
    : ["Insurance?", `You have ${total(you.Hands[0])}. It costs half your bet, and pays 2 to 1 on a blackjack`];
  return { headline, detail, yourTurn: true, timer };
}

function playing(view, you) {
  const timer = timerOf(view.Deadline, view.Options.turnSeconds);
  if (view.Players.some((each) => each.Deciding)) return insuring(view, you, timer);
  if (you?.ActiveHand == null) {
    const detail = waitingFor(view.Players.filter((each) => each.ActiveHand != null));
    return { headline: "Cards are in play", detail, timer };
  }
  const which = you.Hands.length > 1 ? `Hand ${you.ActiveHand + 1} of ${you.Hands.length}: ` : "You have ";
  const upCard = view.Dealer.Cards[0].Art === "Ace" ? "ace" : view.Dealer.CardValue;
  const detail = `${which}${total(you.Hands[you.ActiveHand])} against the dealer’s ${upCard}`;
  return { headline: "Your turn", detail, yourTurn: true, timer };
}

export const isShort = ({ You, Options }) => You.Balance < Options.minBet;

export function status({ view }) {
  const you = mine(view);
  if (view.Phase === "Dealing") return { headline: "Dealing" };
  if (view.Phase === "Showdown") return { headline: "The dealer plays" };
  if (view.Phase === "Playing") return playing(view, you);
  const timer = timerOf(view.Deadline, view.Options.betSeconds);
  if (!you) return { headline: "Place your bets", timer };
  if (you.NextBet)
    return { headline: "Your bet is down", detail: waitingFor(view.Players.filter((each) => !each.NextBet)), timer };
  if (isShort(view)) return { headline: "You have too few coins for this table", timer };
  // Once the clock runs, the others are waiting for this bet.
  return { headline: "Place your bet", yourTurn: Boolean(timer), timer };
}
