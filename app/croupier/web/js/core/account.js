// Getting, reading and giving up an account.

import { get, post, revoke } from "./api.js";
import { forgetGuest, guestCalled, rememberGuest } from "./guests.js";
import { randomHex } from "./random.js";
import { me, setSession, updateSession } from "./session.js";

export async function logIn({ Username, Password }, extras = {}) {
  const login = await post("/login", { Username, Password });
  setSession({ ...login, Username: Username.trim(), ...extras });
}

/** Safe to repeat: if an earlier try made the account, the name is taken and the password opens it. */
export async function register(form, extras) {
  const taken = await post("/register", form).then(
    () => null,
    (error) => (error.code === "name_taken" ? error : Promise.reject(error)),
  );
  await logIn(form, extras).catch((error) => Promise.reject((error.code === "bad_credentials" && taken) || error));
}

/** An ordinary account with made-up details, or the one that this browser already has by that name. */
export async function enterAsGuest(form) {
  const known = guestCalled(form.Username);
  const { Username, Password } = known ?? { Username: form.Username.trim(), Password: `Guest!1${randomHex()}` };
  const profile = { Mail: `guest-${randomHex(8)}@example.com`, Firstname: "Guest", Lastname: "Player" };
  // Before the request, whose answer may never come.
  rememberGuest({ Username, Password });
  try {
    await register({ Username, Password, ...profile }, { guestPassword: Password });
  } catch (error) {
    if (!known && error.status === 400) forgetGuest(Password);
    throw error;
  }
}

/** Safe to repeat: if an earlier try went through, the old password is refused and the new one opens the account. */
export async function changePassword({ Password = me().guestPassword, NewPassword }) {
  const { Id, Username, guestPassword } = me();
  try {
    await post(`/player/${Id}/password`, { Password, NewPassword });
  } catch (error) {
    if (error.code !== "bad_credentials") throw error;
    await post("/login", { Username, Password: NewPassword });
  }
  forgetGuest(guestPassword);
  if (me()?.Id === Id) updateSession({ guestPassword: null });
}

/** The token is forgotten here even if the server cannot be told. */
export async function logOut() {
  await revoke(me()?.Token).catch(() => null);
  setSession(null);
}

/** The player with their balance and seats, or null for a visitor. */
export async function loadPlayer() {
  if (!me()) return null;
  const { player } = await get(`/player/${me().Id}`);
  if (player.Id === me()?.Id) updateSession({ Username: player.Username, Balance: player.Balance });
  return player;
}
