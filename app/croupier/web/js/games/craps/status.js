// What is happening at a craps table, in words.

import { isolated, signed } from "../../core/format.js";
import { timerOf } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { outcome } from "../../table/wording.js";
import { betName, total } from "./bets.js";

const MOST_REASONS = 3;

function next(table, shooting) {
  const { view } = table;
  const shooter = view.Players.find((player) => player.Id === view.Shooter);
  if (table.offer("roll")) return "Roll when you are ready";
  if (view.RollOpensAt) return "Place your bets";
  if (shooting) return "Bet on the pass line, or don’t pass, to roll";
  return shooter ? `${isolated(shooter.Username)} has the dice` : "Waiting for a shooter";
}

function reasons(results) {
  const named = results
    .slice(0, MOST_REASONS)
    .map((result) => `${betName(result)} ${result.WinMoney ? signed(result.WinMoney) : "returned"}`);
  return named.join(", ") + (results.length > MOST_REASONS ? ` and ${results.length - MOST_REASONS} more` : "");
}

export function status(table) {
  const { view } = table;
  const you = mine(view);
  const shooting = Boolean(you) && you.Id === view.Shooter;
  const common = {
    yourTurn: shooting && !view.RollOpensAt,
    timer: timerOf(view.RollOpensAt, view.Options.betSeconds) ?? timerOf(view.Deadline, view.Options.turnSeconds),
  };
  const rolled = view.Dice ? `Rolled ${total(view.Dice)}` : null;
  if (you?.WinMoney != null) {
    return {
      ...common,
      ...outcome(you.WinMoney),
      detail: `${rolled}: ${reasons(you.Results)} · ${next(table, shooting)}`,
    };
  }
  const headline = view.Point ? `The point is ${view.Point}` : "Come-out roll";
  return { ...common, headline, detail: [rolled, next(table, shooting)].filter(Boolean).join(" · ") };
}
