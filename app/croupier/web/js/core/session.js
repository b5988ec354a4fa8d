// Who is logged in: `{ Id, Token, Username, Balance, guestPassword }`, or null. All tabs share the one account.

import { keep, recall } from "./storage.js";

/** Fires `account` when the player changes, and `details` when only what is known of them does. */
export const sessionEvents = new EventTarget();

let current = recall("session");

export const me = () => current;

export function setSession(session) {
  keep("session", session);
  adopt(session);
}

export function updateSession(changes) {
  if (current && Object.entries(changes).some(([name, value]) => current[name] !== value)) {
    setSession({ ...current, ...changes });
  }
}

function adopt(session) {
  const same = session?.Token === current?.Token;
  current = session;
  sessionEvents.dispatchEvent(new Event(same ? "details" : "account"));
}

addEventListener("storage", ({ key }) => {
  if (key === "croupier.session") adopt(recall("session"));
});
