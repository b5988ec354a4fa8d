// Cards, chips and dice.

import { h } from "../core/dom.js";
import { coins, fewDigits, listed } from "../core/format.js";

const SUITS = {
  s: [
    "spades",
    "M12 1C9 6 2 9.5 2 14.5a4.7 4.7 0 0 0 8.7 2.4C10.5 19.5 9.7 21.5 8 23h8c-1.7-1.5-2.5-3.5-2.7-6.1A4.7 4.7 0 0 0 22 14.5C22 9.5 15 6 12 1z",
  ],
  h: ["hearts", "M12 22.5C9 17.5 1.5 13 1.5 7.5A5.4 5.4 0 0 1 12 5.8a5.4 5.4 0 0 1 10.5 1.7C22.5 13 15 17.5 12 22.5z"],
  d: ["diamonds", "M12 1q4 6.2 9 11-5 4.8-9 11-4-6.2-9-11 5-4.8 9-11z"],
  c: [
    "clubs",
    "M12 1.2a5 5 0 0 0-3.9 8.1 5 5 0 1 0 2.7 7.3C10.6 19.4 9.7 21.5 8 23h8c-1.7-1.5-2.6-3.6-2.8-6.4a5 5 0 1 0 2.7-7.3A5 5 0 0 0 12 1.2z",
  ],
};
const CROWN = "M2 20 0 6l7 5 5-9 5 9 7-5-2 14z";
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const PIPS = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

export const DENOMINATIONS = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000];

/** The two-letter code, such as `Td`, of a card in either of the API's forms. */
export function codeOf(card) {
  if (typeof card === "string") return card;
  const rank = card.Art !== "Number" ? card.Art[0] : card.Value === 10 ? "T" : card.Value;
  return rank + card.Symbol[0].toLowerCase();
}

export function cardName(face) {
  const [rank, suit] = codeOf(face);
  return `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit][0]}`;
}

/** Such as "the ace of hearts and the 2 of clubs". */
export const cardsInWords = (faces) => listed(faces.map((face) => `the ${cardName(face)}`));

const glyph = (kind, d) => h(`svg.${kind}`, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));

export const hostMark = () =>
  h("span.host-mark", { role: "img", "aria-label": "host", title: "Host" }, glyph("mark", CROWN));

/** `place` staggers the deal; `look` is an extra class. */
export function card(face, place = 0, look = null) {
  const code = codeOf(face);
  const [rank, suit] = code;
  const [, shape] = SUITS[suit];
  const court = "JQK".includes(rank);
  const props = {
    key: `${place}${code}`,
    class: ["hd".includes(suit) && "red", court && "court", look],
    vars: { place },
    role: "img",
    "aria-label": cardName(code),
  };
  return h(
    "span.card",
    props,
    h("b", rank === "T" ? "10" : rank),
    glyph("index", shape),
    court && glyph("crown", CROWN),
    glyph("pip", shape),
  );
}

export const cardBack = (place = 0) =>
  h("span.card.back", { key: `back${place}`, vars: { place }, role: "img", "aria-label": "face-down card" });

export const cards = (faces, look = () => null) =>
  h(
    "span.cards",
    faces.map((face, place) => card(face, place, look(face))),
  );

const colourOf = (amount) => `worth-${DENOMINATIONS.findLast((worth) => worth <= amount) ?? 1}`;

/** One chip with the amount on it. */
export const chip = (amount) =>
  h(
    "span.chip",
    { key: `chip${amount}`, class: colourOf(amount), vars: { digits: fewDigits(amount).length } },
    h("span", fewDigits(amount)),
  );

/** A pile of chips beside its exact amount. */
export function pile(amount) {
  const discs = [];
  let rest = amount;
  while (rest > 0 && discs.length < 6) {
    const worth = DENOMINATIONS.findLast((each) => each <= rest);
    discs.push(h("i.disc", { class: colourOf(worth), vars: { place: discs.length } }));
    rest -= worth;
  }
  return h("span.pile", { key: `pile${amount}` }, h("span.discs", discs), h("b", coins(amount)));
}

const die = (face) =>
  h(
    "span.die",
    PIPS[face].map((cell) => h("i", { vars: { row: Math.ceil(cell / 3), column: ((cell - 1) % 3) + 1 } })),
  );

export const dice = (faces, key) =>
  h("span.dice", { key, role: "img", "aria-label": `dice ${faces.join(" and ")}` }, faces.map(die));
