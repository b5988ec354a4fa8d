// The passwords of this browser's guests, newest first. They outlast any login, since nobody else knows them.

import { keep, recall } from "./storage.js";

const MOST_GUESTS = 100;

/**
 * Each is `{ Id, Username, Password }`. `Id` is missing until the guest has logged in, and in what earlier releases
 * kept. `Username` is empty once it has stopped opening the account, as after a renaming.
 */
export const guests = () => recall("guests") ?? [];

const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** Case and spacing do not count, as the server lets no two names differ in those alone. */
export const sameName = (one, other) => plain(one) === plain(other);

export const namedGuests = () => guests().filter((guest) => guest.Username);

export const guestCalled = (name) => namedGuests().find((guest) => sameName(guest.Username, name));

const others = (password) => guests().filter((guest) => guest.Password !== password);

export const rememberGuest = (guest) => keep("guests", [guest, ...others(guest.Password)].slice(0, MOST_GUESTS));

/** Only for a password that is known to open no account. */
export const forgetGuest = (password) => keep("guests", others(password));
