// The dialog in which a guest chooses a password, or a player changes theirs.

import { changePassword } from "../core/account.js";
import { FieldError, formDialog, toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { explained, newPassword, oldPassword } from "./account-fields.js";

export async function askForPassword() {
  const guest = Boolean(me().guestPassword);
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
    fields: [!knowsOld && oldPassword("Current password"), newPassword("NewPassword")],
  }));
  if (changed) toast("Your password is saved", "good");
}
