// The Invite button, which gives the table's address to pass on.

import { h } from "../core/dom.js";
import { isHidden } from "../core/hidden-tables.js";
import { field, formDialog, toast } from "../core/overlays.js";
import { me } from "../core/session.js";

const HINTS = {
  public: "Anyone who opens it can watch, or take a free seat.",
  unlisted: "This table is not in the lobby. Anyone who opens the link can watch, or take a free seat.",
  private: "The link holds this private table’s code. Anyone who has it can watch, read the chat or take a free seat.",
};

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

/** Offers the page's address to copy. */
export async function shareLink(title, label, hint) {
  const props = { name: "address", value: location.href, readonly: true, onfocus: ({ target }) => target.select() };
  const fields = field(label, props, hint);
  const copied = await formDialog(() => ({ title, button: "Copy link", fields, submit: copy }));
  if (copied) toast("The link is copied", "good");
}

export const invite = ({ Options }) => shareLink("Invite a player", "Link to this table", HINTS[Options.access]);

/** It stands out while a table that nobody would come across waits for its first guest. */
export function inviteButton({ view }) {
  const alone = isHidden(view) && view.Players.every((player) => player.Bot || player.Id === me()?.Id);
  return h(
    "button.small",
    { key: "invite", class: alone ? "primary" : "quiet", onclick: () => invite(view) },
    "Invite",
  );
}
