// The server's JSON API: the token, the envelope, errors and safe retries.

import { pause, setClockBy } from "./clock.js";
import { randomHex } from "./random.js";
import { me, setSession } from "./session.js";

const RETRY_WAITS = [250, 750, 2000, 4000];
const TIMEOUT = 10_000;

/** `code` is the server's `X-Error-Code`; `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(message, status, code) {
    super(message);
    Object.assign(this, { status, code });
  }

  get passing() {
    return this.status === 0 || this.status >= 502;
  }
}

export const unreachable = () => new ApiError("The server cannot be reached", 0, "unreachable");

export function withQuery(path, query = {}) {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)));
  return search ? `${path}?${search}` : path;
}

/** One request, as a `Response`. Anything but a success is thrown. */
export async function send(path, { query = {}, headers = {}, signal = AbortSignal.timeout(TIMEOUT), ...init } = {}) {
  const token = me()?.Token;
  const response = await fetch(`v1${withQuery(path, query)}`, {
    ...init,
    signal,
    cache: "no-store",
    headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
  }).catch(() => Promise.reject(unreachable()));
  setClockBy(response);
  if (response.ok) return response;

  const code = response.headers.get("X-Error-Code");
  const body = await response.json().catch(() => null);
  if (code === "bad_token") {
    if (me()?.Token === token) setSession(null);
    throw new ApiError("You have been logged out; log in again", response.status, code);
  }
  throw new ApiError(body?.error ?? `The server answered ${response.status}`, response.status, code);
}

export async function call(path, options) {
  const response = await send(path, options);
  return (await response.json().catch(() => Promise.reject(unreachable()))).data;
}

async function retried(path, options) {
  for (const wait of RETRY_WAITS) {
    try {
      return await call(path, options);
    } catch (error) {
      if (!error.passing) throw error;
      await pause(wait);
    }
  }
  return call(path, options);
}

export const get = (path, query) => retried(path, { query });

/** For the account routes, which take no idempotency key and so are tried once. */
export const post = (path, body = {}) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** Where the player's routes for a game lie, or with no game those of the account. */
export const playerPath = (game) => `/player/${me().Id}${game?.prefix ?? ""}`;

/** An action. Every try carries the same key, so it takes effect once even when an answer is lost. */
export const perform = (path, query, key) =>
  retried(path, { method: "POST", query, headers: { "Idempotency-Key": key } });

export const act = (game, route, query) => perform(`${playerPath(game)}/${route}`, query, randomHex());
