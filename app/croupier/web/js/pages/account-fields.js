// The fields of the account's forms, and the server's refusals beside them.

import { h } from "../core/dom.js";
import { FieldError, field } from "../core/overlays.js";

const MAX_NAME = 64;
const MAX_PASSWORD = 256;
const PASSWORD_RULES =
  'At least 8 characters, with one of A to Z, one of a to z, a digit, and a space or one of ! # $ % & ? "';
const LABELS = {
  Username: "Username",
  Password: "Password",
  NewPassword: "New password",
  Firstname: "First name",
  Lastname: "Last name",
  Mail: "E-mail",
};

export const textField = (name, props, hint) => field(LABELS[name], { name, required: true, ...props }, hint);

export const username = (props, hint) =>
  textField("Username", { autocomplete: "username", autocapitalize: "none", maxlength: MAX_NAME, ...props }, hint);

export const oldPassword = (label, props) =>
  field(label, { name: "Password", type: "password", required: true, autocomplete: "current-password", ...props });

export function newPassword(name, { autofocus } = {}) {
  function onclick({ currentTarget: button }) {
    const input = button.form.elements[name];
    input.type = input.type === "password" ? "text" : "password";
    button.setAttribute("aria-pressed", input.type === "text");
  }
  const props = { type: "password", autocomplete: "new-password", autocapitalize: "none", maxlength: MAX_PASSWORD };
  return h(
    "div.secret",
    textField(name, { ...props, autofocus, spellcheck: false }, PASSWORD_RULES),
    h("button.small.quiet", { type: "button", "aria-pressed": false, onclick }, "Show"),
  );
}

function besideField(error) {
  const [name] = error.message.split(" ");
  if (error.code === "name_taken") return new FieldError("Username", error.message);
  if (error.code !== "bad_input" || !Object.hasOwn(LABELS, name)) return error;
  return new FieldError(name, [error.message.replace(name, LABELS[name]), error.hint].filter(Boolean).join(". "));
}

/** A form's `submit`, with each refusal at the field that it is about. */
export const explained = (submit) => (values) => submit(values).catch((error) => Promise.reject(besideField(error)));
