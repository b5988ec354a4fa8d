// A shown hand in words. The server names it and lists its five cards, sets before kickers and high before low.

const NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

const ranksOf = (hand) => hand.Cards.map(({ Code: [rank] }) => NAMES[rank] ?? rank);

export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

/** For a sentence, and for a name plate. */
function wordings(hand) {
  const [top, , third, fourth] = ranksOf(hand);
  const high = `${["ace", "8"].includes(top) ? "an" : "a"} ${top}-high`;
  return {
    "Straight Flush": top === "ace" ? ["a royal flush", "royal flush"] : [`${high} straight flush`, "straight flush"],
    "Four of a Kind": [`four ${top}s`],
    "Full House": [`a full house, ${top}s full of ${fourth}s`, `${top}s full`],
    Flush: [`${high} flush`, `flush, ${top}`],
    Straight: [`${high} straight`, `straight, ${top}`],
    "Three of a Kind": [`three ${top}s`],
    "Two Pair": [`two pair, ${top}s and ${third}s`, `${top}s & ${third}s`],
    Pair: [`a pair of ${top}s`, `pair of ${top}s`],
    "High Card": [`${top} high`],
  }[hand.Name];
}

export const lowInWords = (low) => low.map(({ Code: [rank] }) => rank).join("-");

export const handLabel = (hand) => capitalised(wordings(hand).at(-1));

/** Against `rivals` that would read the same, it lists the kickers up to the last one that decides. */
export function describeHand(hand, rivals = []) {
  const [words] = wordings(hand);
  const ranks = ranksOf(hand);
  const places = rivals
    .filter((rival) => wordings(rival)[0] === words)
    .map((rival) => ranksOf(rival).findIndex((rank, place) => rank !== ranks[place]));
  const deciding = new Set(ranks.slice(0, Math.max(-1, ...places) + 1));
  const kickers = [...deciding].slice(hand.Name === "Two Pair" ? 2 : 1);
  return kickers.length ? `${words}, ${kickers.join("-")} kicker${kickers.length > 1 ? "s" : ""}` : words;
}
