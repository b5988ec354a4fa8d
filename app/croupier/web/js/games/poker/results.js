// Who took each pot, and with what. `settled` is a finished view, a round, or what `fromPayouts` gives.

import { coins, listed } from "../../core/format.js";
import { sum } from "../../core/sum.js";
import { describeHand } from "./hands.js";
import { everyone } from "./players.js";

const MOST_SIDE_POTS_NAMED = 2;
const FOLDS = { Player: "You folded", Clock: "Your hand was folded by the clock", House: "You folded by leaving" };

function fromPayouts(payouts) {
  const ids = (some) => some.map((payout) => payout.PlayerId);
  const Pots = [...new Set(payouts.map((payout) => payout.PotIndex))].map((index) => {
    const shares = payouts.filter((payout) => payout.PotIndex === index);
    return {
      Coins: sum(shares, "Coins"),
      Contenders: ids(shares.filter((share) => share.Outcome !== "Fold")),
      Winners: ids(shares.filter((share) => ["Win", "Split"].includes(share.Outcome))),
    };
  });
  const dealtIn = payouts.filter((payout) => payout.PotIndex === 0);
  return { Pots, Players: dealtIn.map(({ PlayerId, Hand }) => ({ Id: PlayerId, Hand })) };
}

const handsOf = (settled, ids) => everyone(settled).flatMap(({ Id, Hand }) => (ids.includes(Id) && Hand) || []);

/** Names pots that follow each other. A run of side pots is told as one sum. */
function potsInWords({ Pots }, pots) {
  const name = (index) => (Pots.length === 1 ? "the pot" : index ? `side pot ${index}` : "the main pot");
  const named = (pot) => `${name(Pots.indexOf(pot))} (${coins(pot.Coins)})`;
  const sides = pots.filter((pot) => pot !== Pots[0]);
  if (sides.length <= MOST_SIDE_POTS_NAMED) return listed(pots.map(named));
  const run = `side pots ${Pots.indexOf(sides[0])} to ${Pots.indexOf(sides.at(-1))} (${coins(sum(sides, "Coins"))})`;
  return pots[0] === Pots[0] ? `${named(Pots[0])} and ${run}` : run;
}

/** A sentence, with no full stop, for each of these pots. Pots that went the same way share one. */
export function awards(settled, { who, you }, pots = settled.Pots) {
  const sentences = new Map();
  for (const pot of pots) {
    const [hand] = handsOf(settled, pot.Winners);
    const youFirst = pot.Winners.toSorted((one, other) => (other === you) - (one === you));
    const took = `${listed(youFirst.map(who))} ${pot.Winners.length > 1 ? "split" : "took"}`;
    const how = hand ? `with ${describeHand(hand, handsOf(settled, pot.Contenders))}` : "uncontested";
    const key = `${pot.Winners} ${how}`;
    sentences.set(key, { took, how, what: [...(sentences.get(key)?.what ?? []), pot] });
  }
  return [...sentences.values()].map(({ took, what, how }) => `${took} ${potsInWords(settled, what)} ${how}`);
}

/** What a player showed, if it won nothing. */
function beaten(settled, id, who) {
  const [hand] = handsOf(settled, [id]);
  const winners = settled.Pots.filter((pot) => pot.Contenders.includes(id)).flatMap((pot) => pot.Winners);
  return hand && !winners.includes(id) && `${who(id)} had ${describeHand(hand, handsOf(settled, winners))}`;
}

/** The log's line for the end of a hand. */
export function summary({ memory, who, you }) {
  const settled = fromPayouts(memory.payouts);
  const sentences = [...settled.Players.map(({ Id }) => beaten(settled, Id, who)), ...awards(settled, { who, you })];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}

export function causes({ memory, who, you }) {
  const settled = fromPayouts(memory.payouts);
  const contested = settled.Pots.filter((pot) => pot.Contenders.includes(you));
  return [FOLDS[memory.folds[you]], beaten(settled, you, who), ...awards(settled, { who, you }, contested)];
}
