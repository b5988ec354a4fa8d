// Who is logged in: `{ Id, Token, Username, Balance, guestPassword }`, or null. All tabs share the one account.

import { rememberGuest } from "./guests.js";
import { keep, recall } from "./storage.js";

/** Fires `account` when the player changes, and `details` when only their token or what is known of them does. */
export const sessionEvents = new EventTarget();

let current = recall("session");
// An earlier release kept a guest's password in the session alone.
noteGuest(current);

function noteGuest(session) {
  const { Id, Username, guestPassword: Password } = session ?? {};
  if (Password) rememberGuest({ Id, Username, Password });
}

export const me = () => current;

/** The name of the player whose login ended without their asking, until somebody logs in. */
export const endedLogin = () => (current ? null : recall("ended"));

export const endedByBan = () => Boolean(endedLogin() && recall("banned"));

export function setSession(session, ended = null, banned = false) {
  if (session?.Id !== current?.Id || session?.Username !== current?.Username) noteGuest(session);
  keep("banned", banned);
  keep("ended", ended);
  keep("session", session);
  adopt(session);
}

export function updateSession(changes) {
  if (current && Object.entries(changes).some(([name, value]) => current[name] !== value)) {
    setSession({ ...current, ...changes });
  }
}

function adopt(session) {
  const same = session?.Id === current?.Id;
  current = session;
  sessionEvents.dispatchEvent(new Event(same ? "details" : "account"));
}

addEventListener("storage", ({ key }) => {
  if (key === "croupier.session" || key === "croupier.ended") adopt(recall("session"));
});
