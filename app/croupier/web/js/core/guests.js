// The passwords of this browser's guests, newest first. They outlast any login, since nobody else knows them.

import { keep, recall } from "./storage.js";

const MOST_GUESTS = 100;

/** Each is `{ Username, Password }`. */
export const guests = () => recall("guests") ?? [];

const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** Case and spacing do not count, as the server lets no two names differ in those alone. */
export const guestCalled = (name) => guests().find((guest) => plain(guest.Username) === plain(name));

const others = (password) => guests().filter((guest) => guest.Password !== password);

export const rememberGuest = (guest) => keep("guests", [guest, ...others(guest.Password)].slice(0, MOST_GUESTS));

/** Only for a password that is known to open no account. */
export const forgetGuest = (password) => keep("guests", others(password));
