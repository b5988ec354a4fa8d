// The server's JSON API: the token, the envelope, errors and safe retries.

import { pause, setClockBy } from "./clock.js";
import { randomHex } from "./random.js";
import { me, setSession, updateSession } from "./session.js";

const RETRY_WAITS = [250, 750, 2000, 4000];
const TIMEOUT = 10_000;
/** For these refusals the page says what a player can do about them. */
const SENTENCES = {
  banned: "The operator of this server has banned this account",
  registration_closed:
    "Only the operator makes accounts on this server, so there are no new guests. Ask for an account, and then log in",
  refill_off: "This server gives no refills. Ask its operator for coins",
};

/** `code` is the server's `X-Error-Code` and `hint` its `X-Error-Hint`; `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(message, status, code, hint = null) {
    super(SENTENCES[code] ?? message);
    Object.assign(this, { status, code, hint });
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
async function sendWith(token, path, { query = {}, headers = {}, signal = AbortSignal.timeout(TIMEOUT), ...init }) {
  const response = await fetch(`v1${withQuery(path, query)}`, {
    ...init,
    signal,
    cache: "no-store",
    headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
  }).catch(() => Promise.reject(unreachable()));
  setClockBy(response);
  if (response.ok) return response;

  const body = await response.json().catch(() => null);
  const [code, hint] = ["X-Error-Code", "X-Error-Hint"].map((name) => response.headers.get(name));
  throw new ApiError(body?.error ?? `The server answered ${response.status}`, response.status, code, hint);
}

/** The same, as the player. If their token has ended, it is sent again with a renewed one. */
export async function send(path, options = {}) {
  const token = me()?.Token;
  try {
    return await sendWith(token, path, options);
  } catch (error) {
    if (error.code !== "bad_token") throw error;
    if (await renewLogin(token)) return sendWith(me().Token, path, options);
    throw new ApiError("Your login has ended; log in again", error.status, error.code);
  }
}

let renewal = null;

/**
 * Call it when the server refuses `token` as `bad_token`. Resolves to whether `me().Token` is now a newer one of the
 * same player, as it is for a guest. Otherwise the login has ended, and the page says so. If the server cannot be
 * asked, it throws and nothing changes.
 */
export async function renewLogin(token) {
  if (token && me()?.Token === token) await (renewal ??= logInAgain(me()).finally(() => (renewal = null)));
  // A token starts with the id of its player.
  return Boolean(me()) && me().Token !== token && String(token).startsWith(`${me().Id}.`);
}

async function logInAgain({ Token, Username, guestPassword: Password }) {
  const refused = (error) => (["bad_credentials", "banned"].includes(error.code) ? error : Promise.reject(error));
  const login = Password && (await call("/login", withBody({ Username, Password })).catch(refused));
  // Another tab may have logged in or out in the meantime.
  if (me()?.Token !== Token) return;
  if (login?.Token) updateSession(login);
  else setSession(null, Username, login?.code === "banned");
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

function withBody(body, key = randomHex()) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

/** For the account routes. Every try carries the same key, for those that take one. */
export const post = (path, body = {}) => retried(path, withBody(body));

/** Revokes the token, and never renews it for that. */
export const revoke = (token) => sendWith(token, "/logout", { method: "POST" });

/** Where the player's routes for a game lie, or with no game those of the account. */
export const playerPath = (game) => `/player/${me().Id}${game?.prefix ?? ""}`;

/** An action. Every try carries the same key, so it takes effect once even when an answer is lost. */
export const perform = (path, query, key, body) =>
  retried(path, { query, ...(body ? withBody(body, key) : { method: "POST", headers: { "Idempotency-Key": key } }) });

export const act = (game, route, query) => perform(`${playerPath(game)}/${route}`, query, randomHex());
