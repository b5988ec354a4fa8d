// The dialog in which a guest chooses a password, or a player changes theirs.

import { changePassword } from "../core/account.js";
import { FieldError, formDialog, toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { explained, newPassword, oldPassword, username } from "./account-fields.js";

export async function askForPassword() {
  const { Username, guestPassword } = me();
  const guest = Boolean(guestPassword);
  let knowsOld = guest;

  async function submit(values) {
    try {
      await changePassword(values);
    } catch (error) {
      if (error.passing) throw new Error("No answer came, so the password may or may not be saved. Save it again");
      if (error.code !== "bad_credentials") throw error;
      const sentence = knowsOld
        ? "An earlier try did save a password for this account. Enter that one here"
        : "This is not your current password";
      knowsOld = false;
      throw new FieldError("Password", sentence);
    }
  }

  const changed = await formDialog(() => ({
    title: guest ? "Keep this account" : "Change your password",
    button: "Save password",
    submit: explained(submit),
    fields: [
      // A guest may never have read their made-up name, and a password manager needs it too.
      username({ value: Username, readonly: true }, guest && "You will log in with this name."),
      !knowsOld && oldPassword("Current password", { autofocus: true }),
      newPassword("NewPassword", { autofocus: knowsOld }),
    ],
  }));
  if (changed) toast("Your password is saved", "good");
}
