// A field of the New table form, from an option's entry in `/v1/games`.

import { h } from "../core/dom.js";
import { inWords } from "../table/wording.js";

// Keeps an option apart from the form's own fields, whatever a game calls it.
const PREFIX = "option.";
const FOLLOWS_ANOTHER = "Automatic";

function menu(name, choices, usual) {
  return h(
    "select",
    { name },
    usual === null && h("option", { value: "" }, FOLLOWS_ANOTHER),
    choices.map((choice) => h("option", { value: String(choice), selected: choice === usual }, inWords(choice))),
  );
}

function input(name, { Type, Default, Min, Max }) {
  const placeholder = Default === null ? FOLLOWS_ANOTHER : inWords(Default);
  if (Type === "string") return h("input", { name, placeholder, type: "text" });
  return h("input", { name, placeholder, type: "number", min: Min, max: Max, step: Type === "number" ? "any" : null });
}

export function optionField(option) {
  const name = PREFIX + option.Name;
  const choices = option.Type === "boolean" ? [true, false] : option.Choices;
  return h(
    "label.field",
    { key: name, title: option.Description },
    h("span", option.Label),
    choices.length ? menu(name, choices, option.Default) : input(name, option),
    h("small", option.Description),
  );
}

/** The options among a form's values. A field left blank is not sent, so the server's default holds. */
export function chosenOptions(game, values) {
  const entries = game.options.map(({ Name }) => [Name, values[PREFIX + Name]]);
  return Object.fromEntries(entries.filter(([, value]) => value.trim()));
}
