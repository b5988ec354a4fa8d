// The New tournament form.

import { loadPlayer } from "../core/account.js";
import { act } from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { h } from "../core/dom.js";
import { coins } from "../core/format.js";
import { FieldError, field, formDialog, guarded, toast } from "../core/overlays.js";
import { accessField, chosenOptions, fieldName, inFormWords, optionFields } from "../pages/option-field.js";
import { MAX_NAME, checkName, ownName } from "../pages/own-table.js";
import { signIn } from "../pages/sign-in.js";
import { tournamentGame } from "./reading.js";

const COMMON = ["variant", "buyIn", "entrants", "seats", "chips", "levelSeconds"];
const START = fieldName("startAt");
const YEAR_MILLIS = 365 * 24 * 3600 * 1000;

const startField = () =>
  field(
    "Start time",
    { name: START, type: "datetime-local" },
    "In your own time zone. If blank, it starts when it is full, or when you say.",
  );

/** The server would refuse it in UTC, which is not what the player typed. */
function startInUtc(typed) {
  const start = new Date(typed);
  const ahead = start - serverNow();
  if (!(ahead > 0 && ahead <= YEAR_MILLIS)) throw new FieldError(START, "Start time must lie ahead, by at most a year");
  return start.toISOString();
}

function entryField(balance) {
  const choices = [h("option", { value: "yes" }, "Yes, enter me"), h("option", { value: "" }, "No, I only host")];
  return field("Do you play?", { name: "enter", choices }, `You have ${coins(balance)} coins.`);
}

export const newTournament = guarded(async () => {
  if (!(await signIn())) return;
  const [game, { Balance }] = await Promise.all([tournamentGame(), loadPlayer()]);
  const form = { options: game.tournamentOptions };
  const derived = { options: form.options.filter(({ Name }) => Name !== "startAt"), commonOptions: COMMON };
  const usualName = ownName({ title: "tournament" });

  async function submit(values) {
    const name = checkName(values.name.trim() || usualName);
    const options = chosenOptions(form, values);
    options.startAt &&= startInUtc(options.startAt);
    const buyIn = Number(options.buyIn ?? form.options.find(({ Name }) => Name === "buyIn").Default);
    const balance = (await loadPlayer()).Balance;
    if (values.enter && buyIn > balance) {
      throw new FieldError(fieldName("buyIn"), `You have ${coins(balance)} coins, too few to enter at this buy-in`);
    }
    const { tournament } = await act(game, `createTournament/${encodeURIComponent(name)}`, options).catch((error) =>
      Promise.reject(inFormWords(form, error)),
    );
    // The tournament exists by now, and its page offers Enter again.
    if (values.enter) await act(game, `enter/${tournament.Id}`).catch((error) => toast(error.message));
    location.hash = `#/tournaments/${tournament.Id}`;
  }

  await formDialog((_, values) => {
    const [common, rest] = optionFields(derived, chosenOptions(form, values));
    return {
      title: "New tournament",
      button: "Create",
      submit,
      fields: [
        field("Name", { name: "name", placeholder: usualName, maxlength: MAX_NAME, autofocus: true }),
        h("div.fields.options", common),
        startField(),
        entryField(Balance),
        accessField("the list of tournaments"),
        h("details.more-options", h("summary", "More options"), h("div.fields.options", rest)),
      ],
    };
  });
});
