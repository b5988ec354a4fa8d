// The dialog that turns a visitor into a player.

import { enterAsGuest, logIn, register } from "../core/account.js";
import { h } from "../core/dom.js";
import { guestCalled, namedGuests } from "../core/guests.js";
import { formDialog } from "../core/overlays.js";
import { endedLogin, me } from "../core/session.js";
import { explained, newPassword, oldPassword, textField, username } from "./account-fields.js";

const MOODS = ["Lucky", "Bold", "Sly", "Cool", "Wild", "Swift", "Royal", "Sharp"];
const BEASTS = ["Fox", "Otter", "Lynx", "Raven", "Shark", "Tiger", "Wolf", "Owl"];
const any = (words) => words[Math.floor(Math.random() * words.length)];

const MOST_GUESTS_SHOWN = 3;

/** The guests that this browser has been. An older one comes back by having their name typed. */
function returningGuests() {
  const resume = (name) => (event) => {
    const { form } = event.currentTarget;
    form.elements.Username.value = name;
    form.requestSubmit();
  };
  return namedGuests()
    .slice(0, MOST_GUESTS_SHOWN)
    .map(({ Username }) =>
      h(
        "button.resume",
        { key: Username, type: "button", onclick: resume(Username) },
        "Continue as ",
        h("bdi", Username),
      ),
    );
}

const WAYS = {
  guest: {
    tab: "Guest",
    title: "Pull up a chair",
    button: "Play as a guest",
    submit: enterAsGuest,
    fields: (suggested) => [
      returningGuests(),
      username(
        { value: suggested, minlength: 4, autofocus: true },
        "4 or more characters. No password, no e-mail. You can keep the account later.",
      ),
    ],
  },
  login: {
    tab: "Log in",
    title: "Welcome back",
    button: "Log in",
    submit: logIn,
    fields: () => [
      username({ value: endedLogin() ?? "", autofocus: !endedLogin() }),
      oldPassword("Password", { autofocus: Boolean(endedLogin()) }),
    ],
  },
  register: {
    tab: "Register",
    title: "Open an account",
    button: "Register",
    submit: register,
    fields: () => [
      username({ minlength: 4 }, "4 or more characters."),
      newPassword("Password"),
      h(
        "div.fields",
        textField("Firstname", { minlength: 2, autocomplete: "given-name" }),
        textField("Lastname", { minlength: 2, autocomplete: "family-name" }),
      ),
      textField("Mail", { type: "email", autocomplete: "email" }),
    ],
  },
};

/** A guest whose login has ended has no password to type. */
export const usualWay = () => (endedLogin() && !guestCalled(endedLogin()) ? "login" : "guest");

/** Resolves to whether somebody is logged in, asking first if nobody is. */
export async function signIn(way = usualWay()) {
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
    const { title, button, submit, fields } = WAYS[way];
    return { title, button, submit: explained(submit), fields: [h("div.tabs", tabs), fields(suggested)] };
  });
}
