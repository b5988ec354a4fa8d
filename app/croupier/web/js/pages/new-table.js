// Opening a table: with chosen options, or in one click with bots.

import { loadPlayer } from "../core/account.js";
import { act, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, formDialog, toast } from "../core/overlays.js";
import { me } from "../core/session.js";
import { keep, recall } from "../core/storage.js";
import { chosenOptions, optionField } from "./option-field.js";
import { signIn } from "./sign-in.js";

const MAX_NAME = 64;

const ownName = (game) => `${[...me().Username].slice(0, MAX_NAME - 16).join("")}’s ${game.title.toLowerCase()}`;

async function createTable(game, name, options) {
  // A browser resolves these in a path, however they are escaped.
  if (/^\.{0,2}$/.test(name.trim())) throw new Error("Give the table a name");
  return (await act(game, `createTable/${encodeURIComponent(name)}`, options)).table.Id;
}

/** The table exists by now, so a refusal is shown there. The player sits first, to get the first seat. */
async function goAndSit(game, id, bots) {
  try {
    await act(game, `join/${id}`);
    for (let added = 0; added < bots; added++) await act(game, "addBot");
  } catch (error) {
    toast(error.message);
  }
  location.hash = `#/tables/${id}`;
}

/** Goes back to the player's seat, else to the table that this button last opened, so that tables do not pile up. */
export async function playNow(game) {
  if (!(await signIn())) return;
  const seat = (await loadPlayer()).Seats.find((each) => each.Game === game.name);
  if (seat) {
    location.hash = `#/tables/${seat.TableId}`;
    return;
  }
  const lastId = recall(`quick.${game.name}`);
  const last = lastId && (await get(`/tables/${lastId}`).catch(() => null));
  const reuse = last?.CreatorId === me().Id && last.Game === game.name && last.Players.length < last.Options.seats;
  const id = reuse ? lastId : await createTable(game, ownName(game));
  keep(`quick.${game.name}`, id);
  await goAndSit(game, id, game.quickBots - (reuse ? last.Players.length : 0));
}

export async function newTable(games) {
  if (!(await signIn())) return;
  let [game] = games;
  await formDialog((redraw) => ({
    title: "New table",
    button: "Create and sit down",
    fields: [
      h(
        "div.tabs",
        games.map((each) => {
          const onclick = () => {
            game = each;
            redraw();
          };
          return h("button", { type: "button", "aria-pressed": each === game, onclick }, each.title);
        }),
      ),
      field("Name", { name: "name", placeholder: ownName(game), autofocus: true }),
      h(
        "div.fields.options",
        { key: game.name },
        game.bots.length > 0 && field("Bots", { name: "bots", type: "number", min: 0, placeholder: 0 }),
        game.options.map(optionField),
      ),
    ],
    async submit(values) {
      const id = await createTable(game, values.name || ownName(game), chosenOptions(game, values));
      await goAndSit(game, id, Number(values.bots ?? 0));
    },
  }));
}
