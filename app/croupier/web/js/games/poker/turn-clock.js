// The clock of the player to act: first the turn's own time, and then their time bank.

import { secondsUntil } from "../../core/clock.js";

const bankOf = (view) => view.Players.find((player) => player.Id === view.ToAct)?.TimeBank ?? 0;

/** A view's `Deadline` is the end of both. */
export function turnTimer(view) {
  if (!view.Deadline) return null;
  const bank = bankOf(view);
  const turnEnds = new Date(Date.parse(view.Deadline) - bank * 1000).toISOString();
  return bank && !secondsUntil(turnEnds)
    ? { deadline: view.Deadline, seconds: bank, reserve: true }
    : { deadline: turnEnds, seconds: view.Options.turnSeconds };
}

export function bankInWords(view) {
  if (turnTimer(view)?.reserve) return "Time bank running";
  return view.ToAct === view.You?.Id && bankOf(view) > 0 && `Bank ${bankOf(view)} s`;
}
