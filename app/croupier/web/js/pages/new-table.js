// The New table form.

import { loadPlayer } from "../core/account.js";
import { h } from "../core/dom.js";
import { field, formDialog } from "../core/overlays.js";
import { buyInField, checkBuyIn } from "./buy-in.js";
import { accessField, chosenOptions, inFormWords, optionFields } from "./option-field.js";
import { MAX_NAME, checkName, createTable, ownName, sitAndGo } from "./own-table.js";
import { signIn } from "./sign-in.js";

const MAX_SEATS_IN_A_GAME = 8;

const seatsIn = (game, player) => player.Seats.filter((seat) => seat.Game === game.name).length;

function botsField(game, options) {
  const seats = options.seats ?? game.options.find((option) => option.Name === "seats").Default;
  const max = Math.max(Math.floor(seats) - 1, 0);
  const hint = `House players to sit with you. 0 to ${max}.`;
  return field("Bots", { name: "bots", type: "number", min: 0, max, placeholder: 0 }, hint);
}

/** The form opens on the game called `first`, if one is. */
export async function newTable(games, first) {
  if (!(await signIn())) return;
  let player = await loadPlayer();
  let game = games.find((each) => each.name === first) ?? games[0];
  // If sitting down fails after all, the next try goes to the same table.
  const made = new Map();

  async function submit(values) {
    const [chosen, name] = [game, checkName(values.name.trim() || ownName(game))];
    const options = chosenOptions(chosen, values);
    player = await loadPlayer();
    if (seatsIn(chosen, player) >= MAX_SEATS_IN_A_GAME) {
      throw new Error(`You already have ${MAX_SEATS_IN_A_GAME} seats in this game. Leave one of them first`);
    }
    checkBuyIn(chosen, options, player.Balance, values.buyIn);
    const key = JSON.stringify([chosen.name, name, options]);
    try {
      if (!made.has(key)) made.set(key, await createTable(chosen, name, options));
    } catch (error) {
      throw inFormWords(chosen, error);
    }
    await sitAndGo(chosen, made.get(key), Number(values.bots ?? 0), values.buyIn || null);
  }

  await formDialog((redraw, values) => {
    const options = chosenOptions(game, values);
    const held = seatsIn(game, player);
    const [common, rest] = optionFields(game, options);
    const bots = game.bots.length > 0 && botsField(game, options);
    const inView = h("div.fields.options", { key: game.name }, common, bots);
    const folded = h(
      "details.more-options",
      { key: `more ${game.name}` },
      h("summary", "More options"),
      h("div.fields.options", rest),
    );
    const buyIn = buyInField(game, options, player.Balance);
    const tab = (each) => {
      const onclick = () => {
        game = each;
        redraw();
      };
      return h("button", { type: "button", "aria-pressed": each === game, onclick }, each.title);
    };
    return {
      title: "New table",
      button: "Create and sit down",
      submit,
      fields: [
        h("div.tabs", games.map(tab)),
        held > 0 && h("p.muted", `You keep your other ${held > 1 ? "seats" : "seat"} in this game.`),
        field("Name", { name: "name", placeholder: ownName(game), maxlength: MAX_NAME, autofocus: true }),
        // A short list of options leads, and a long one would bury the other questions.
        rest.length ? [inView, buyIn, accessField(), folded] : [accessField(), buyIn, inView],
      ],
    };
  });
}
