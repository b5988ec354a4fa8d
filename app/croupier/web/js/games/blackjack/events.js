// What each event does to the hands on the table.

const NO_HAND = { Cards: [], CardValue: 0, Soft: false, Busted: false, Bet: 0, Outcome: null };
const NOT_PLAYING = {
  Hands: [],
  ActiveHand: null,
  Bet: 0,
  NextBet: 0,
  Insurance: 0,
  Deciding: false,
  WinMoney: null,
  Surrendered: false,
};

function withCards(hand, faces, { CardValue, Soft }) {
  return { ...hand, Cards: [...hand.Cards, ...faces], CardValue, Soft, Busted: CardValue > 21 };
}

/** `change` gives the hand, or the hands, that take the place of the event's. */
const changeHand = (player, { Hand }, change) =>
  player.Hands.flatMap((hand, at) => (at === Hand ? change(hand) : hand));

const halves = (hand) => hand.Cards.map((face) => ({ ...hand, Cards: [face], CardValue: face.Value, Soft: false }));

function moved(player, event) {
  const { Action, Coins } = event;
  const Bet = player.Bet + Coins;
  if (Action === "bet") return { NextBet: Coins };
  if (Action === "insurance") return { Insurance: Coins };
  if (Action === "surrender") return { Surrendered: true };
  if (Action === "split") return { Bet, Hands: changeHand(player, event, halves) };
  return { Bet };
}

function playerChanges(player, event) {
  const { Type, ActiveHand } = event;
  if (Type === "RoundStarted") return { ...NOT_PLAYING, Bet: player.NextBet, Hands: player.NextBet ? [NO_HAND] : [] };
  if (Type === "InsuranceOffered") return { Deciding: player.Hands.length > 0 };
  if (Type === "Peek" && event.DealerBlackjack) return { ActiveHand: null };
  if (event.PlayerId !== player.Id) return {};
  switch (Type) {
    case "Move":
      return { ...moved(player, event), ActiveHand, Deciding: false };
    case "Refund":
      return { NextBet: 0 };
    case "Card":
      return { Hands: changeHand(player, event, (hand) => withCards(hand, [event.Card], event)), ActiveHand };
    case "Payout":
      return {
        Hands: changeHand(player, event, (hand) => ({ ...hand, Outcome: event.Outcome })),
        WinMoney: (player.WinMoney ?? 0) + event.WinMoney,
      };
    default:
      return {};
  }
}

const playersAfter = (players, event) => players.map((player) => ({ ...player, ...playerChanges(player, event) }));

function dealerAfter(dealer, event) {
  if (event.Type === "RoundStarted") return NO_HAND;
  if (event.Type === "Reveal") return withCards(dealer, event.Cards, event);
  return event.To === "Dealer" && event.Card ? withCards(dealer, [event.Card], event) : dealer;
}

/** `Dealing` and `Showdown` are the page's own phases, between those that a view can have. */
function phaseChanges({ Type, Card, RoundId }) {
  if (Type === "RoundStarted") return { Phase: "Dealing", Finished: false, Deadline: null, RoundId };
  if (Type === "Card" && !Card) return { Phase: "Playing" };
  return Type === "Reveal" ? { Phase: "Showdown", Deadline: null } : {};
}

function seatsAfter(players, { Type, PlayerId: Id, Username, Seat, Bot }) {
  if (Type === "Joined") return [...players, { ...NOT_PLAYING, Id, Username, Seat, Bot }];
  return Type === "Left" ? players.filter((player) => player.Id !== Id) : players;
}

export function reduce(view, event) {
  const { You } = view;
  const staked = event.Type === "Move" && event.PlayerId === You?.Id ? (event.Coins ?? 0) : 0;
  return {
    ...view,
    ...phaseChanges(event),
    Dealer: dealerAfter(view.Dealer, event),
    Players: playersAfter(seatsAfter(view.Players, event), event),
    // Winnings wait for the server's view, which follows the last card.
    You: You && { ...You, Balance: You.Balance - staked },
  };
}

/** The round by its events alone. Unlike a view, it keeps the hands of those who have left. */
export function remember({ dealer, players } = { dealer: NO_HAND, players: [] }, event) {
  const { Type, PlayerId: Id, Username, Seat, Bot } = event;
  if (Type === "RoundStarted" || Type === "Left") {
    players = players.filter((player) => player.NextBet || (Type === "Left" && player.Hands.length));
  }
  if (Type === "Left") players = players.map((each) => (each.Id === Id ? { ...each, Username, Seat, Bot } : each));
  if (event.Action === "bet" && !players.some((player) => player.Id === Id))
    players = [...players, { ...NOT_PLAYING, Id }];
  return { dealer: dealerAfter(dealer, event), players: playersAfter(players, event) };
}

export function pause({ Type, To, Card, Action }) {
  if (Type === "Card") return To === "Dealer" && Card ? 500 : 220;
  if (Type === "Move") return Action === "split" ? 250 : 0;
  return { Peek: 400, Reveal: 600, Payout: 180 }[Type] ?? 0;
}

/** Others play at the same time, and nothing that they do bears on the player's own move. */
export function situation(view) {
  const { Hands, ActiveHand, Insurance, Deciding, NextBet } = view.Players.find((player) => player.Id === view.You.Id);
  return [view.RoundId, view.Phase, NextBet, ActiveHand, Insurance, Deciding, Hands.map((hand) => hand.Cards.length)];
}
