// Getting, reading and giving up an account.

import { get, post, revoke } from "./api.js";
import { isolated } from "./format.js";
import { forgetGuest, guestCalled, guests, rememberGuest, sameName } from "./guests.js";
import { forgetHiddenTablesOf } from "./hidden-tables.js";
import { toast } from "./overlays.js";
import { randomHex } from "./random.js";
import { me, setSession, updateSession } from "./session.js";
import { forgetAll } from "./storage.js";

const NO_NEW_ACCOUNT = ["name_taken", "registration_closed"];

export async function logIn({ Username, Password }, extras = {}) {
  const login = await post("/login", { Username, Password });
  setSession({ ...login, Username: Username.trim(), ...extras });
}

/** Safe to repeat: if an earlier try made the account, no other is made and the password opens it. */
export async function register(form, extras) {
  const refusal = await post("/register", form).then(
    () => null,
    (error) => (NO_NEW_ACCOUNT.includes(error.code) ? error : Promise.reject(error)),
  );
  await logIn(form, extras).catch((error) => Promise.reject((error.code === "bad_credentials" && refusal) || error));
}

/** The id of whoever has that name now, or null if nobody has. */
const idOf = (name) =>
  get(`/players/${encodeURIComponent(name)}`).then(
    ({ player }) => player.Id,
    (error) => (error.code === "unknown_player" ? null : Promise.reject(error)),
  );

/** Never registers: after a renaming, that would quietly give the player a new account under the old name. */
async function returnAsGuest(guest, Username = guest.Username) {
  try {
    await logIn({ Username, Password: guest.Password }, { guestPassword: guest.Password });
  } catch (error) {
    if (error.code !== "bad_credentials") throw error;
    rememberGuest({ ...guest, Username: "" });
    throw new Error("That name no longer opens your guest account. If it has been renamed, type the new name");
  }
}

/** An ordinary account with made-up details, or the one that this browser already has by that name. */
export async function enterAsGuest(form) {
  const known = guestCalled(form.Username);
  if (known?.Id) return returnAsGuest(known);
  const { Username, Password } = known ?? { Username: form.Username.trim(), Password: `Guest!1${randomHex()}` };
  const profile = { Mail: `guest-${randomHex(8)}@example.com`, Firstname: "Guest", Lastname: "Player" };
  // Before the request, whose answer may never come.
  rememberGuest({ Username, Password });
  try {
    return await register({ Username, Password, ...profile }, { guestPassword: Password });
  } catch (error) {
    if (!known && [400, 403].includes(error.status)) forgetGuest(Password);
    const id = NO_NEW_ACCOUNT.includes(error.code) && (await idOf(Username).catch(() => null));
    const renamed = id && guests().find((guest) => guest.Id === id);
    if (!renamed) throw error;
    return returnAsGuest(renamed, Username);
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

/** Erases the account, and all that this browser keeps of it. */
export async function eraseAccount(Password) {
  const { Id, Username } = await loadPlayer();
  try {
    await post(`/player/${Id}/erase`, { Password });
  } catch (error) {
    // If a try went through and its answer was lost, the next finds the token gone, and the name with it.
    if (error.code !== "bad_token" || (await idOf(Username)) === Id) throw error;
  }
  const theirs = guests().filter((guest) => guest.Id === Id || sameName(guest.Username, Username));
  for (const guest of theirs) forgetGuest(guest.Password);
  forgetHiddenTablesOf(Id);
  forgetAll("quick.");
  setSession(null);
}

/** Takes the server's word for the player's name, which the operator may have changed. */
export function learnOwnName({ Id, Username }) {
  if (Id !== me()?.Id) return;
  if (!sameName(Username, me().Username)) toast(`You have been renamed, and are now ${isolated(Username)}`, "good");
  updateSession({ Username });
}

/** The player with their balance and seats, or null for a visitor. */
export async function loadPlayer() {
  if (!me()) return null;
  const { player } = await get(`/player/${me().Id}`);
  learnOwnName(player);
  if (player.Id === me()?.Id) updateSession({ Balance: player.Balance });
  return player;
}
