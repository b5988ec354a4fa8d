// Reading tournaments from the server, and the addresses of their pages.

import { gameInfos, loadGame } from "../catalog.js";
import { tableCode } from "../core/address.js";
import { get, withQuery } from "../core/api.js";
import { ownEntry } from "./words.js";

const POLL_MILLIS = 2000;
const MILLIS_AN_ENTRANT = 8;

/** The entry of `/v1/games` for the game that has tournaments, if one is installed. */
const infoWithTournaments = async () => (await gameInfos()).find((info) => info.TournamentOptions.length);

export async function tournamentGame() {
  const info = await infoWithTournaments();
  if (!info) throw new Error("This server has no game with tournaments");
  return loadGame(info.Name);
}

export const readTournament = async (id) => (await get(`/tournaments/${id}`, { code: tableCode() })).tournament;

export const isOver = ({ Status }) => Status === "Finished" || Status === "Cancelled";

/** An answer lists every entrant, so a large field is read less often. */
export const pollMillis = ({ Entered }) => POLL_MILLIS + Entered * MILLIS_AN_ENTRANT;

/** A player who is still in is led from any other table to their own, unless the address says `watch`. */
export function tableAddress(tournament, table) {
  const own = ownEntry(tournament)?.TableId;
  return withQuery(`#/tables/${table}`, {
    code: tournament.Code ?? tableCode(),
    watch: own && own !== table ? true : null,
  });
}
