// A hold'em bot: bets with a high card, and calls when the price is low beside the pot.
// Its moves are legal in every variant and limit, since it takes its bets from You.Actions.
//
// croupier match poker "cmd:node examples/bots/odds.js" house:default

const readline = require("node:readline");

function decide(view) {
  const me = view.Players.find((player) => player.Id === view.You.Id);
  const isHigh = me.Cards.some((card) => "AKQ".includes(card.Code[0]));
  const bet = view.You.Actions.find((action) => action.Action === "bet");
  if (isHigh && bet) return { Action: "bet", Coins: bet.Min };
  if (view.You.ToCall === 0) return "check";
  return view.You.ToCall <= view.Pot / (isHigh ? 2 : 3) ? "call" : "fold";
}

// Standard output is for moves. Use console.error for anything else.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(decide(JSON.parse(line))));
});
