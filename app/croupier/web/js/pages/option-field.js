// A field of the New table or New tournament form, from an option's entry in `/v1/games`.

import { h } from "../core/dom.js";
import { coins, spaced } from "../core/format.js";
import { FieldError, field, radios } from "../core/overlays.js";
import { inWords } from "../table/wording.js";

// Keeps an option apart from the form's own fields, whatever a game calls it.
const PREFIX = "option.";
const FOLLOWS_ANOTHER = "Automatic";
const BEYOND_ANY_NEED = 1e9;
const KEYPADS = { integer: "numeric", number: "decimal" };
const THOUSANDS = /^[1-9]\d{0,2}([,\s]\d{3})+$/;
const accessChoices = (list) => [
  ["public", "Public", `In ${list}, for anyone.`],
  ["unlisted", "Unlisted", `Not in ${list}, but open to anyone who finds it.`],
  ["private", "Private", "Only for those who have your invitation link."],
];

export const fieldName = (option) => PREFIX + option;

const noteOn = (option, choice) => option.ChoiceNotes.find((note) => String(note.Choice) === String(choice));

const choiceLabel = (option, choice) =>
  noteOn(option, choice)?.Label ?? (typeof choice === "string" ? spaced(choice) : inWords(choice));

function range({ Min, Max }) {
  const bounded = Max !== null && Max < BEYOND_ANY_NEED;
  if (Min === null) return bounded ? `At most ${coins(Max)}.` : "";
  return bounded ? `${coins(Min)} to ${coins(Max)}.` : `${coins(Min)} or more.`;
}

const menuEntries = (option, choices) => [
  option.Default === null && h("option", { value: "" }, FOLLOWS_ANOTHER),
  choices.map((choice) =>
    h("option", { value: String(choice), selected: choice === option.Default }, choiceLabel(option, choice)),
  ),
];

/** A number input would drop what it cannot read, and turn "5:00" into 500. As text, that is refused by name. */
function inputProps({ Type, Default, Min }) {
  const placeholder = Default === null ? FOLLOWS_ANOTHER : inWords(Default);
  // A phone's number pad has no minus sign.
  return { placeholder, type: "text", inputmode: Min !== null && Min >= 0 ? KEYPADS[Type] : null };
}

function optionField(option, chosen) {
  const choices = option.Type === "boolean" ? [true, false] : option.Choices;
  const props = choices.length ? { choices: menuEntries(option, choices) } : inputProps(option);
  const { Description } = noteOn(option, chosen ?? option.Default) ?? option;
  const hint = `${Description.replaceAll("`", "")} ${range(option)}`;
  return field(option.Label, { name: PREFIX + option.Name, ...props }, hint);
}

/** Every game has this option, and the form asks for it apart from the others. */
export const accessField = (list = "the lobby") => radios("Who can come", fieldName("access"), accessChoices(list));

/** The fields of the game's common options, in its page's order, and those of the rest. */
export function optionFields(game, chosen) {
  const options = game.options.filter(({ Name }) => Name !== "access");
  const common = game.commonOptions.flatMap((name) => options.filter(({ Name }) => Name === name));
  const rest = options.filter((option) => !common.includes(option));
  return [common, rest].map((some) => some.map((option) => optionField(option, chosen[option.Name])));
}

/** The options among a form's values. A field left blank is not sent, so the server's default holds. */
export function chosenOptions(game, values) {
  const plain = (typed, type) => (type in KEYPADS && THOUSANDS.test(typed?.trim()) ? typed.replace(/\D/g, "") : typed);
  const entries = game.options.map(({ Name, Type }) => [Name, plain(values[PREFIX + Name], Type)]);
  return Object.fromEntries(entries.filter(([, value]) => value?.trim()));
}

/** A refusal of a form's options, with the form's labels for the API's names, at the field that it starts with. */
export function inFormWords(game, error) {
  if (error.code !== "bad_input") return error;
  const fields = new Map(game.options.map(({ Name, Label }) => [Name, { name: PREFIX + Name, label: Label }]));
  fields.set("tablename", { name: "name", label: "Name" });
  if (!fields.has("name")) fields.set("name", fields.get("tablename"));
  const setting = (text, name, choice) => {
    const option = game.options.find(({ Name }) => Name === name);
    return option ? `${option.Label} set to “${choiceLabel(option, choice)}”` : text;
  };
  // After the first word, one in small letters is more likely plain English than an option.
  const sentence = error.message
    .replace(/(\w+)=(\w+)/g, setting)
    .replace(/(?<=^\w+)\[(\d+)\]/, (_, index) => `: entry ${Number(index) + 1}`)
    .replace(/^\w+|\b[a-z]+[A-Z]\w*/g, (word) => fields.get(word)?.label ?? word);
  return new FieldError(fields.get(error.message.match(/^\w*/)[0])?.name, sentence);
}
