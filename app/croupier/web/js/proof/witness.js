// What this browser saw before each round: the server's commitment, and the seeds that it sent in reply.
// A note is filed under the table and the round before, since a round's own id is not known until it starts.

import { tableCode } from "../core/address.js";
import { get } from "../core/api.js";
import { me, sessionEvents } from "../core/session.js";
import { keep, recall } from "../core/storage.js";

const MOST_NOTES = 500;
const MOST_SEEDS = 4;

// Ids start again on a new database, so notes last only as long as the login, and a visitor's as long as the page.
let visitorNotes = [];
sessionEvents.addEventListener("account", () => me() || keep("witness", []));

const readNotes = () => (me() ? (recall("witness") ?? []) : visitorNotes);
const findNote = (notes, table, after) => notes.find((note) => note.table === table && note.after === after);

function writeNotes(notes) {
  if (me()) keep("witness", notes.slice(-MOST_NOTES));
  else visitorNotes = notes.slice(-MOST_NOTES);
}

/** The first commitment seen stands: a server that swaps it before the deal is caught. */
export function noteCommitment(view) {
  const notes = readNotes();
  if (findNote(notes, view.Table.Id, view.RoundId)) return;
  writeNotes([
    ...notes,
    { table: view.Table.Id, after: view.RoundId, commitment: view.Fairness.Commitment, seeds: [] },
  ]);
}

/** `view` is the table as it was when the seed was made. */
export function noteSeed(view, seed) {
  const notes = readNotes();
  const note = findNote(notes, view.Table.Id, view.RoundId);
  if (!note) return;
  note.seeds = [...note.seeds, seed].slice(-MOST_SEEDS);
  writeNotes(notes);
}

/**
 * The table's `previous` round, and what was `seen` before this round's commitment was first used, if the table was
 * open then. `lookBack` is the most earlier rounds that may share the commitment.
 */
export async function witnessOf(round, lookBack) {
  const query = { before: round.Id, limit: lookBack || 1, code: tableCode() };
  const { rounds } = await get(`/tables/${round.TableId}/rounds`, query);
  const before = rounds.find((each) => !lookBack || each.Proof.Commitment !== round.Proof.Commitment);
  const note = findNote(readNotes(), round.TableId, before?.Id ?? null);
  return { previous: rounds[0], seen: note, player: me()?.Id };
}
