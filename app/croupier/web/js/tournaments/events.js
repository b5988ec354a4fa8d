// What a tournament does at one of its tables: the log's sentences, and what the page must remember of it.

import { blinds, placing } from "./words.js";

/** The log's sentence, null for none, or undefined for an event that a tournament does not word. */
export function tournamentSentence(event, { who, you, view }) {
  if (!view.TournamentId) return undefined;
  const { Type, PlayerId } = event;
  if (Type === "Level") return `Level ${event.Level} began, with blinds of ${blinds(event)}.`;
  if (Type === "Placed") return `${placing(who(PlayerId), event)}.`;
  if (Type === "TableChanged") return `${who(PlayerId)} ${PlayerId === you ? "were" : "was"} moved to another table.`;
  // `Placed` and `TableChanged` have said why a player left, and the status tells of a wait while it lasts.
  return ["Left", "Held", "Released"].includes(Type) ? null : undefined;
}

/**
 * `placed` is the player's own `Placed`, and `justOut` holds until the hand after it. `lastMovedTo` is the table to
 * which anyone was last moved. `closed` holds from the table's closing.
 */
export function tournamentNotes(notes, event, you) {
  const { Type, PlayerId, TableId } = event;
  if (Type === "RoundStarted") return { ...notes, justOut: false };
  if (Type === "Closed") return { ...notes, closed: true };
  if (Type === "TableChanged") return { ...notes, lastMovedTo: TableId };
  return Type === "Placed" && PlayerId === you ? { ...notes, placed: event, justOut: true } : notes;
}
