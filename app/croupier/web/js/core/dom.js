// Describes elements for Preact to draw. Strings become text nodes and are never parsed as markup.

import htm from "../../vendor/htm/htm.mjs";
import { createElement, render as draw } from "../../vendor/preact/preact.mjs";

const shown = (content) => content.flat(Infinity).filter((each) => each || each === 0);

/**
 * `h("button.primary", { onclick }, "Deal")`. The properties are optional. They are Preact's, and also `class` (a list
 * whose falsy entries are dropped) and `vars` (CSS custom properties).
 */
export function h(selector, ...content) {
  const { vars, ...props } = content[0]?.constructor === Object ? content.shift() : {};
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].flat().filter(Boolean);
  props.class = names.join(" ") || null;
  // Elements of different kinds never take each other's place, and with it the focus or a running animation.
  props.key ??= names[0];
  if (vars) props.style = Object.fromEntries(Object.entries(vars).map(([name, value]) => [`--${name}`, value]));
  // Preact would undo the typing in a field that has a value and no handler.
  if (tag === "input" && "value" in props && !props.oninput && !props.onchange) {
    props.defaultValue = props.value;
    delete props.value;
  }
  return createElement(tag, props, shown(content));
}

/** The same as `h`, written as markup: html`<b class="total">${total}</b>`. */
export const html = htm.bind((tag, props, ...content) => h(tag, { ...props }, content));

export const render = (parent, ...content) => draw(shown(content), parent);
