// All that the page of a game in another package may import. These names are public; docs/browser.md describes them.

export { h, html } from "./core/dom.js";
export { coins, net } from "./core/format.js";
export { moveForm } from "./plain/controls.js";
export { checkReveal, demand, shuffled, stream } from "./proof/fairness.js";
export { moveButton, rack } from "./table/controls.js";
export { cards, chip, dice } from "./table/pieces.js";
