// The Invite button, which gives the table's address to pass on.

import { h } from "../core/dom.js";
import { field, formDialog, toast } from "../core/overlays.js";

async function copy({ address }) {
  if (
    await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    )
  )
    return;
  // Browsers withhold the clipboard's API from pages on plain HTTP.
  document.querySelector("dialog [name=address]").select();
  if (!document.execCommand("copy"))
    throw new Error("The browser would not copy the link. Select it and copy it yourself.");
}

async function invite() {
  const props = { name: "address", value: location.href, readonly: true, onfocus: ({ target }) => target.select() };
  const fields = field("Link to this table", props, "Anyone who opens it can watch, or take a free seat.");
  const copied = await formDialog(() => ({ title: "Invite a player", button: "Copy link", fields, submit: copy }));
  if (copied) toast("The link is copied", "good");
}

export const inviteButton = () => h("button.small.quiet", { key: "invite", onclick: invite }, "Invite");
