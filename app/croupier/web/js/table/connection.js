// Keeps up with a table through any number of broken connections: over a socket, or else by waiting polls.

import { call, get, perform, withQuery } from "../core/api.js";
import { catchUpWith, pause } from "../core/clock.js";
import { randomHex } from "../core/random.js";
import { me } from "../core/session.js";
import { openSocket } from "../core/socket.js";
import { tableFeed } from "./feed.js";

const FIRST_WAIT = 250;
const LONGEST_WAIT = 5000;
const HEARTBEAT_MILLIS = 15_000;
const POLL_SECONDS = 20;
const POLL_TIMEOUT = (POLL_SECONDS + 10) * 1000;
const SOCKET_RETRY_MILLIS = 60_000;

/** Runs until `signal` aborts. `onTrouble` gets the error that broke the connection, and null once it is back. */
export function connect({ first, game, signal, onNews, onTrouble }) {
  const feed = tableFeed(first, game, (news) => signal.aborted || onNews(news));
  let attempt = new AbortController();
  let socket = null;
  let wait = FIRST_WAIT;

  /** What the socket fails to deliver goes by HTTP, which also deals with a token that has ended. */
  async function bySocket(message, byHttp) {
    if (!socket) return byHttp();
    return socket
      .ask(message)
      .catch((error) => (error.passing || error.status === 401 ? byHttp() : Promise.reject(error)));
  }

  const read = (path, query) => bySocket({ Path: withQuery(path, query) }, () => get(path, query));

  function act(path, query, Body) {
    const Key = randomHex();
    return bySocket({ Path: withQuery(path, query), Key, Body }, () => perform(path, query, Key, Body));
  }

  async function listen(opened) {
    if (me()) await opened.ask({ Token: me().Token });
    await opened.ask(feed.followMessage());
    socket = opened;
    // Only a question shows that a quiet connection is alive. Its answer also brings a balance changed elsewhere.
    const ask = (path, query) => opened.ask({ Path: withQuery(path, query) });
    const quiet = () => pause(HEARTBEAT_MILLIS).then(() => true);
    while (await Promise.race([opened.closed, quiet()])) await feed.read(ask);
  }

  function takePush({ View, Events, Ended }) {
    // A fresh read says why, or finds that the page may still see the table by its code.
    if (Ended) return reconnect();
    Events.forEach(catchUpWith);
    return feed.take(View, Events);
  }

  async function run(until) {
    const poll = (path, query) =>
      call(path, { query, signal: AbortSignal.any([until, AbortSignal.timeout(POLL_TIMEOUT)]) });
    feed.forgetVersion();
    await feed.read(poll);
    until.throwIfAborted();
    onTrouble(null);
    wait = FIRST_WAIT;
    const opened = await openSocket(until, takePush);
    if (opened) await listen(opened).catch(() => null);
    // A socket that worked and then broke is opened again; one that was refused is left alone for a while.
    const retryAt = performance.now() + (socket ? 0 : SOCKET_RETRY_MILLIS);
    while (performance.now() < retryAt) await feed.read(poll, POLL_SECONDS);
  }

  async function keepRunning() {
    while (!signal.aborted) {
      const mine = (attempt = new AbortController());
      await run(mine.signal).catch((error) => mine.signal.aborted || onTrouble(error));
      socket = null;
      if (mine.signal.aborted) continue;
      // The jitter keeps a room full of players from coming back to a restarted server all at once.
      const woken = new Promise((wake) => mine.signal.addEventListener("abort", wake));
      await Promise.race([pause(wait * (0.5 + Math.random())), woken]);
      mine.abort();
      wait = Math.min(wait * 2, LONGEST_WAIT);
    }
  }

  const reconnect = () => attempt.abort();
  signal.addEventListener("abort", reconnect);
  addEventListener("online", reconnect, { signal });
  addEventListener("offline", reconnect, { signal });
  keepRunning();
  return { read, act, sync: () => feed.read(read) };
}
