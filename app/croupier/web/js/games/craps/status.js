// What is happening at a craps table, in words.

import { isolated } from "../../core/format.js";
import { timerOf } from "../../table/controls.js";
import { roundingHint } from "./bets.js";
import { latestBet } from "./betting.js";
import { call, undecided } from "./words.js";

function next(table, shooting) {
  const { view } = table;
  const shooter = view.Players.find((player) => player.Id === view.Shooter);
  if (view.RollOpensAt) return shooting ? "Place your bets. You roll next." : "Place your bets.";
  if (!shooting) return shooter ? `${isolated(shooter.Username)} has the dice.` : "Waiting for a shooter.";
  const ready = view.Point || shooter.Bets.some(({ On }) => On === "pass" || On === "dontPass");
  return ready ? "Roll when you are ready." : "Bet on the pass line, or don’t pass, to roll.";
}

function lastRoll({ view, memory }) {
  if (!memory?.roll) return [];
  const by = { Clock: "The clock rolled", House: "The house rolled" }[memory.thrownBy] ?? "Rolled";
  const yours = memory.effects.filter((event) => event.PlayerId === view.You?.Id);
  return [`${by} ${call(memory.roll)}.`, ...yours.map((event) => undecided(event, "Your"))];
}

export function status(table) {
  const { view } = table;
  const shooting = view.You?.Id === view.Shooter;
  const yourTurn = shooting && !view.RollOpensAt;
  if (view.Phase === "Rolling") return { headline: "The dice are rolling", yourTurn };
  if (view.Phase === "Paying") return { headline: `Rolled ${call(table.memory.roll)}`, yourTurn };
  const latest = latestBet(table);
  // Once the player bets again, the last roll gives way to advice on that bet.
  const news = latest ? [roundingHint(latest.bet)] : lastRoll(table);
  return {
    headline: view.Point ? `The point is ${view.Point}` : "Come-out roll",
    detail: [...news, next(table, shooting)].filter(Boolean).join(" "),
    yourTurn,
    timer: timerOf(view.RollOpensAt, view.Options.betSeconds) ?? timerOf(view.Deadline, view.Options.turnSeconds),
  };
}
