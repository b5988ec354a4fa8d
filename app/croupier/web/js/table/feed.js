// Joins pushes and polls, which may overlap or overtake each other, into one run of events with no repeat.

import { tableCode } from "../core/address.js";
import { playerPath } from "../core/api.js";
import { me } from "../core/session.js";

/** How far back the page reads on arriving, or after a long break. It is one page of the API's events. */
const MOST_MISSED = 200;

/**
 * Calls `onNews({ view, events, afterGap })`, where `view` is as of the last of `events`. `afterGap` says that the
 * events do not go on from the last ones given.
 */
export function tableFeed(first, game, onNews) {
  const table = first.Table.Id;
  const holdsMySeat = (view) => view.Players.some((player) => player.Id === me()?.Id);
  let seated = holdsMySeat(first);
  let cursor, version, held, afterGap;

  function restartAt(seq) {
    [cursor, version, held, afterGap] = [seq, null, [], true];
  }

  /** Gives whether the events have caught up with the view. */
  function take(view, events) {
    seated = holdsMySeat(view);
    if (seated && !view.You) return false;
    cursor ??= view.Seq;
    if (view.Seq - cursor > MOST_MISSED) restartAt(view.Seq - MOST_MISSED);
    held.push(...events.filter((event) => event.Seq > cursor));
    cursor = held.at(-1)?.Seq ?? cursor;
    if (view.Seq === cursor && view.Version >= (version ?? 0)) {
      const news = { view, events: held, afterGap };
      [version, held, afterGap] = [view.Version, [], false];
      onNews(news);
    }
    return view.Seq <= cursor;
  }

  /** Reads all that is new with `get(path, query)`. With `wait`, it waits so many seconds for news. */
  async function read(get, wait) {
    for (let upToDate = false; !upToDate;) {
      const query = { after: cursor, since: version, wait };
      try {
        const { Events, ...view } = await (seated
          ? get(`${playerPath(game)}/refresh`, { ...query, table })
          : get(`/tables/${table}`, { ...query, code: tableCode() }));
        upToDate = take(view, Events ?? []);
      } catch (error) {
        if (error.code === "events_expired") restartAt(null);
        else if (error.code === "no_seat") seated = false;
        else throw error;
      }
    }
  }

  restartAt(Math.max(first.Seq - MOST_MISSED, 0));
  return {
    take,
    read,
    followMessage: () => ({ Follow: table, After: cursor, Code: tableCode() }),
    /** A server that comes back may have been restored from a backup, with a lower version. */
    forgetVersion: () => (version = null),
  };
}
