// Getting, reading and giving up an account.

import { get, post } from "./api.js";
import { randomHex } from "./random.js";
import { me, setSession, updateSession } from "./session.js";

export async function logIn({ Username, Password }, extras = {}) {
  const login = await post("/login", { Username, Password });
  setSession({ ...login, Username: Username.trim(), ...extras });
}

export async function register(form, extras) {
  await post("/register", form);
  await logIn(form, extras);
}

/** An ordinary account with made-up details. The browser keeps its password until the player chooses one. */
export function registerGuest({ Username }) {
  const Password = `Guest!1${randomHex()}`;
  const Mail = `guest-${randomHex(8)}@example.com`;
  return register({ Username, Password, Mail, Firstname: "Guest", Lastname: "Player" }, { guestPassword: Password });
}

export async function changePassword({ Password = me().guestPassword, NewPassword }) {
  await post(`/player/${me().Id}/password`, { Password, NewPassword });
  updateSession({ guestPassword: null });
}

/** The token is forgotten here even if the server cannot be told. */
export async function logOut() {
  await post("/logout").catch(() => null);
  setSession(null);
}

/** The player with their balance and seats, or null for a visitor. */
export async function loadPlayer() {
  if (!me()) return null;
  const { player } = await get(`/player/${me().Id}`);
  if (player.Id === me()?.Id) updateSession({ Username: player.Username, Balance: player.Balance });
  return player;
}
