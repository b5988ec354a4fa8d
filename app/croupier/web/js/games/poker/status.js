// What a poker table is waiting for, in words.

import { coins, isolated } from "../../core/format.js";
import { me } from "../../core/session.js";
import { timerOf } from "../../table/controls.js";
import { mine } from "../../table/seating.js";
import { checksOrFolds } from "./advance.js";
import { everyone, isBroke } from "./players.js";
import { awards } from "./results.js";
import { bankInWords, turnTimer } from "./turn-clock.js";

const joined = (...parts) => parts.filter(Boolean).join(" · ");

const nameIn = (view) => (id) => isolated(everyone(view).find((player) => player.Id === id).Username);

/** At a tournament's table, the page itself tells a player that they are away. */
function absence({ TournamentId }, you) {
  return !TournamentId && you?.State === "SittingOut" && (isBroke(you) ? "Your stack is empty" : "You are sitting out");
}

function betweenHands(table, you) {
  const { view } = table;
  const timer = timerOf(view.Deadline, view.Options.autoDealSeconds);
  // Whoever was in the hand to its end has the awards in their own result.
  const told = view.Pots[0]?.Contenders.includes(me()?.Id);
  const detail = !told && awards(view, { who: nameIn(view) }).join(" · ");
  if (absence(view, you)) return { headline: absence(view, you), detail, timer };
  const ready = view.TournamentId || view.Players.filter((player) => player.State !== "SittingOut").length > 1;
  return { headline: ready ? "Ready to deal" : "Waiting for players", detail, timer };
}

function standing(table, you) {
  if (you?.State === "Waiting") return "You are in the next hand";
  if (table.view.TournamentId) return null;
  return absence(table.view, you) || (table.offer("sitIn") && "You sit out from the next hand");
}

export function status(table) {
  const { view } = table;
  const you = mine(view);
  if (view.Phase === "Waiting") return betweenHands(table, you);
  if (view.Phase === "Showdown") return { headline: "The betting is over" };
  const timer = turnTimer(view);
  if (view.ToAct === you?.Id) {
    const detail = view.You.ToCall ? `${coins(view.You.ToCall)} to call` : "Nothing to call";
    const yourTurn = !checksOrFolds(table) && !table.pending.length;
    return { headline: "Your turn", detail: joined(view.Phase, detail, bankInWords(view)), yourTurn, timer };
  }
  // Nobody is to act for a moment after each move, so the street leads, and the line keeps still.
  const detail = joined(standing(table, you), view.ToAct && `${nameIn(view)(view.ToAct)} to act`, bankInWords(view));
  return { headline: view.Phase, detail, timer };
}
