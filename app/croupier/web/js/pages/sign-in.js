// The dialog that turns a visitor into a player.

import { logIn, register, registerGuest } from "../core/account.js";
import { h } from "../core/dom.js";
import { field, formDialog } from "../core/overlays.js";
import { me } from "../core/session.js";

const MOODS = ["Lucky", "Bold", "Sly", "Cool", "Wild", "Swift", "Royal", "Sharp"];
const BEASTS = ["Fox", "Otter", "Lynx", "Raven", "Shark", "Tiger", "Wolf", "Owl"];
const any = (words) => words[Math.floor(Math.random() * words.length)];

const username = (props, hint) =>
  field(
    "Username",
    { name: "Username", required: true, autocomplete: "username", autocapitalize: "none", ...props },
    hint,
  );

export const newPassword = (label, name) =>
  field(
    label,
    { name, type: "password", required: true, autocomplete: "new-password" },
    "8 or more characters, with a capital, a small letter, a digit and one of !\u00a0#\u00a0$\u00a0%\u00a0&\u00a0?",
  );

const WAYS = {
  guest: {
    tab: "Guest",
    title: "Pull up a chair",
    button: "Play as a guest",
    submit: registerGuest,
    fields: (suggested) => [
      username(
        { value: suggested, minlength: 4, autofocus: true },
        "No password, no e-mail. You can keep the account later.",
      ),
    ],
  },
  login: {
    tab: "Log in",
    title: "Welcome back",
    button: "Log in",
    submit: logIn,
    fields: () => [
      username({ autofocus: true }),
      field("Password", { name: "Password", type: "password", required: true, autocomplete: "current-password" }),
    ],
  },
  register: {
    tab: "Register",
    title: "Open an account",
    button: "Register",
    submit: register,
    fields: () => [
      username({ minlength: 4 }),
      newPassword("Password", "Password"),
      h(
        "div.fields",
        field("First name", { name: "Firstname", required: true, minlength: 2, autocomplete: "given-name" }),
        field("Last name", { name: "Lastname", required: true, minlength: 2, autocomplete: "family-name" }),
      ),
      field("E-mail", { name: "Mail", type: "email", required: true, autocomplete: "email" }),
    ],
  },
};

/** Resolves to whether somebody is logged in, asking first if nobody is. */
export async function signIn(way = "guest") {
  if (me()) return true;
  const suggested = `${any(MOODS)}${any(BEASTS)}${100 + Math.floor(Math.random() * 900)}`;
  return formDialog((redraw) => {
    const tabs = Object.entries(WAYS).map(([name, { tab }]) => {
      const onclick = () => {
        way = name;
        redraw();
      };
      return h("button", { type: "button", "aria-pressed": name === way, onclick }, tab);
    });
    return { ...WAYS[way], fields: [h("div.tabs", tabs), WAYS[way].fields(suggested)] };
  });
}
