// Brings a result to a player who left coins in play, and has since gone on to another page.

import { loadPlayer } from "../core/account.js";
import { get } from "../core/api.js";
import { pause } from "../core/clock.js";
import { isolated } from "../core/format.js";
import { toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { outcome } from "./wording.js";

const POLL_MILLIS = 1000;
const LONGEST_POLL_MILLIS = 5000;
const MOST_POLLS = 240;
const MOST_TABLES = 8;

/** The log that is being kept up, by table. */
const awaited = new Map();

export const stopAwaitingResult = (id) => awaited.delete(id);

/** Goes on from the page's last view, its `log` and its `code`. */
export async function awaitResult({ Table, Seq }, log, code) {
  const [player, earlier] = [me()?.Id, log.result];
  const wanted = () => awaited.get(Table.Id) === log && me()?.Id === player;
  if (awaited.size >= MOST_TABLES) awaited.delete([...awaited.keys()][0]);
  awaited.set(Table.Id, log);
  for (let polls = 1, after = Seq; polls <= MOST_POLLS && wanted() && log.result === earlier; polls++) {
    await pause(Math.min(polls * POLL_MILLIS, LONGEST_POLL_MILLIS));
    const { events } = await get(`/tables/${Table.Id}/events`, { after, code }).catch(() => ({ events: [] }));
    for (const event of events) log.add(event);
    after = events.at(-1)?.Seq ?? after;
  }
  if (!wanted()) return;
  awaited.delete(Table.Id);
  if (!log.result || log.result === earlier) return;
  const { amount, causes } = log.result;
  toast(`${outcome(amount).headline} at ${isolated(Table.Name)}. ${causes.join(" · ")}`, amount < 0 ? "error" : "good");
  await loadPlayer().catch(() => null);
}
