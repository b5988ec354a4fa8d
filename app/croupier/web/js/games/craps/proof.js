// Throws a roll's dice again.

import { checkReveal, demand, stream } from "../../proof/fairness.js";

export async function* verify({ Proof, Dice }) {
  yield* checkReveal(Proof);
  const below = stream(Proof.Key, "dice");
  const thrown = `${(await below(6)) + 1} and ${(await below(6)) + 1}`;
  demand(Dice.join(" and ") === thrown, "dice", `The key throws ${thrown}, and the round shows other dice.`);
  yield `The key throws the recorded dice, ${thrown}.`;
}
