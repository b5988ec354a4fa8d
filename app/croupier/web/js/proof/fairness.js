// The primitives of docs/proof.md, byte for byte as in croupier/rules/fairness.py.

import { toHex } from "../core/random.js";

const WORD_RANGE = 2 ** 32;
const utf8 = (text) => new TextEncoder().encode(text);

// Only verifying needs them, so no page waits for them to load.
let loading;
const loadHashes = () => (loading ??= import("./hashes.js"));

export const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

/** `step` names the check that failed. */
export class Disproof extends Error {
  constructor(step, sentence) {
    super(sentence);
    this.step = step;
  }
}

export function demand(holds, step, sentence) {
  if (!holds) throw new Disproof(step, sentence);
}

function encode(...fields) {
  return Uint8Array.from(
    fields.flatMap((field) => {
      const text = utf8(String(field));
      return [text.length >>> 24, text.length >>> 16, text.length >>> 8, text.length, ...text];
    }),
  );
}

async function hmac(key, message) {
  const hashes = await loadHashes();
  return hashes.hmac(hashes.sha256, utf8(key), message);
}

export const digest = async (...fields) => toHex((await loadHashes()).sha256(encode(...fields)));

export async function checkKey(secret, { PlayerSeeds, Key }) {
  // Each order, repetition or spelling of the same ids gives another key, for the server to choose from.
  const ids = PlayerSeeds.map((seed) => seed.PlayerId);
  demand(
    ids.every((id, place) => Number.isSafeInteger(id) && (place === 0 || ids[place - 1] < id)),
    "seeds",
    "The seeds are not one for each player, in order of id.",
  );
  const message = encode("croupier/1/mix", ...PlayerSeeds.flatMap(({ PlayerId, Seed }) => [PlayerId, Seed]));
  demand(toHex(await hmac(secret, message)) === Key, "seeds", "The seeds do not mix to the recorded key.");
  return "The seeds mix to the recorded key.";
}

/** The first steps for any proof that shows the server's seed. */
export async function* checkReveal(proof) {
  const hashed = await digest("croupier/1/seed", proof.ServerSeed);
  demand(hashed === proof.Commitment, "commitment", "The server’s seed does not hash to the commitment.");
  yield "The server’s seed hashes to the commitment.";
  yield await checkKey(proof.ServerSeed, proof);
}

/** Gives `below(bound)`, which draws unbiased numbers from a key. */
export function stream(key, label) {
  let block = 0;
  let words = [];
  return async (bound) => {
    for (;;) {
      if (!words.length) {
        const bytes = new DataView((await hmac(key, encode(label, block++))).buffer);
        words = Array.from({ length: 8 }, (_, index) => bytes.getUint32(4 * index));
      }
      const word = words.shift();
      if (word < WORD_RANGE - (WORD_RANGE % bound)) return word % bound;
    }
  };
}

export async function shuffled(items, below) {
  const pile = [...items];
  for (let place = 0; place < pile.length; place++) {
    const other = place + (await below(pile.length - place));
    [pile[place], pile[other]] = [pile[other], pile[place]];
  }
  return pile;
}
