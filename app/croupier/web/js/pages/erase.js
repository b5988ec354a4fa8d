// The dialog in which a player deletes their own account.

import { eraseAccount } from "../core/account.js";
import { h } from "../core/dom.js";
import { FieldError, formDialog, toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { oldPassword } from "./account-fields.js";

export async function askToErase() {
  const { Username, guestPassword } = me();
  let knowsPassword = Boolean(guestPassword);

  async function submit({ Password = guestPassword, sure }) {
    if (!sure) throw new Error("Tick the box to delete the account");
    try {
      await eraseAccount(Password);
    } catch (error) {
      if (error.code !== "bad_credentials") throw error;
      const sentence = knowsPassword ? "This account has a password now. Enter it here" : "This is not your password";
      knowsPassword = false;
      throw new FieldError("Password", sentence);
    }
  }

  const erased = await formDialog(() => ({
    title: "Delete your account?",
    button: "Delete my account",
    look: "stop",
    submit,
    fields: [
      h(
        "p.warning",
        "The account ",
        h("b", h("bdi", Username)),
        " goes for good, with its coins, its seats, your details and your chat messages. Rounds that you have played stay in their tables’ history, under “Deleted player”.",
      ),
      !knowsPassword && oldPassword("Password"),
      h("label.check", h("input", { type: "checkbox", name: "sure" }), "I understand that this cannot be undone"),
    ],
  }));
  if (!erased) return;
  location.hash = "#/";
  toast("Your account is deleted", "good");
}
