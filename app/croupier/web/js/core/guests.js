// The passwords of this browser's guests, newest first. They outlast any login, since nobody else knows them.

import { keep, recall } from "./storage.js";

const MOST_GUESTS = 100;

/** Each is `{ Username, Password }`. */
export const guests = () => recall("guests") ?? [];

const others = (password) => guests().filter((guest) => guest.Password !== password);

export const rememberGuest = (guest) => keep("guests", [guest, ...others(guest.Password)].slice(0, MOST_GUESTS));

/** Only for a password that is known to open no account. */
export const forgetGuest = (password) => keep("guests", others(password));
