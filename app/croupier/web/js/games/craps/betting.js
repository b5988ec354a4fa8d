// Turns a press on the layout into a bet, and takes the latest bets back.

import { coins } from "../../core/format.js";
import { toast } from "../../core/overlays.js";
import { sum } from "../../core/sum.js";
import { exactAmount, rackFor } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { betName, BONUSES, canBeOff, numberOf } from "./bets.js";

const MOST_UNDONE = 50;

export const pickedChip = ({ draft, view }) => draft.chip ?? rackFor(view.Options.minBet)[1];

/** `{ On, Number, Coins }` for each of the player's bets that the server has not yet answered. */
export const betsOnTheirWay = ({ pending }) =>
  pending
    .filter(({ route }) => route.startsWith("bet/"))
    .map(({ route, query }) => ({ On: query.on, Number: query.number, Coins: Number(route.split("/")[1]) }));

/** A chip is cut to fit, so that a large one takes full odds. It is never raised. */
function stakeFor(table, spot, offer) {
  if (table.draft.typed != null) return exactAmount(table.draft.typed, offer);
  if (pickedChip(table) >= offer.Min) return Math.min(pickedChip(table), offer.Max);
  toast(`${betName(spot)} takes at least ${coins(offer.Min)}`);
  return null;
}

/** Pass and come bets do not ask: they are the game's usual bets, and can be undone until the dice roll. */
function secondStep(bet, allIn) {
  if (bet.On !== "put" && !BONUSES.includes(bet.On)) return null;
  const lock =
    bet.On === "put"
      ? `A put bet cannot be taken down. It pays even money if ${bet.Number} comes before a 7.`
      : "This bet cannot be taken down once the dice have rolled.";
  const text = allIn ? `${lock} It stakes all of your coins.` : lock;
  return { title: `Bet ${coins(bet.Coins)} on ${betName(bet)}?`, text, button: `Bet ${coins(bet.Coins)}` };
}

const send = (table, { On, Number, Coins, working }, options) =>
  table.move(`bet/${Coins}`, { on: On, number: Number, working: canBeOff({ On }) ? working : null }, options);

/** The bets made from this page since the last roll, oldest first. */
const madeThisRoll = ({ draft, view }) => (draft.made ?? []).filter((made) => made.RoundId === view.RoundId);

export async function placeBet(table, spot, offer) {
  const Coins = stakeFor(table, spot, offer);
  if (!Coins) return;
  const held = mine(table.view).Bets.find((each) => each.On === spot.On && each.Number === spot.Number);
  // Until the player touches the switch, a standing bet stays as it was.
  const { working } = table.draft;
  const bet = { ...spot, Coins, RoundId: table.view.RoundId, working, worked: held?.WorksOnComeOut };
  const stake = Coins + sum(betsOnTheirWay(table), "Coins");
  if (!(await send(table, bet, { stake, confirm: secondStep(bet, stake >= table.view.You.Balance) }))) return;
  // After a put bet, Undo would seem to mean that bet, and take back another.
  table.edit({ made: bet.On === "put" ? [] : [...madeThisRoll(table), bet].slice(-MOST_UNDONE) });
}

/** The last bet `made` since the roll that is still on the table, and the whole `bet` of which it is a part. */
export function latestBet(table) {
  const bets = mine(table.view)?.Bets ?? [];
  const holding = (made) =>
    bets.find((bet) => bet.On === made.On && numberOf(bet) === made.Number && bet.Coins >= made.Coins);
  const made = madeThisRoll(table).findLast(holding);
  return made && { made, bet: holding(made) };
}

export const canTakeDown = ({ view }, bet) => view.You.Actions.some((each) => each.BetId === bet.Id);

/** The server takes down only whole bets, so what lay there before is bet again. */
export async function undo(table, { made, bet }) {
  if (!(await table.move(`remove/${bet.Id}`))) return;
  table.edit({ made: madeThisRoll(table).filter((each) => each !== made) });
  const Coins = bet.Coins - made.Coins;
  if (!Coins) return;
  if (table.view.RoundId === made.RoundId) await send(table, { ...made, Coins, working: made.worked });
  else toast(`The dice rolled during the undo, so all of your ${betName(bet)} bet came down`);
}
