// Who took each pot, and with what. `settled` is a finished view, a round, or what `fromPayouts` gives.

import { coins, listed } from "../../core/format.js";
import { sum } from "../../core/sum.js";
import { describeHand, lowInWords } from "./hands.js";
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
      HighWinners: ids(shares.filter((share) => share.Halves?.includes("High"))),
      LowWinners: ids(shares.filter((share) => share.Halves?.includes("Low"))),
    };
  });
  const dealtIn = payouts.filter((payout) => payout.PotIndex === 0);
  return { Pots, Players: dealtIn.map(({ PlayerId, Hand, Low }) => ({ Id: PlayerId, Hand, Low })) };
}

const handsOf = (settled, ids) => everyone(settled).flatMap(({ Id, Hand }) => (ids.includes(Id) && Hand) || []);

const lowOf = (settled, ids) => everyone(settled).find(({ Id, Low }) => ids.includes(Id) && Low)?.Low;

/** A pot's prizes: the whole of it, or its two halves, of which the high has the odd chip. */
export function prizes({ Coins, Winners, HighWinners, LowWinners }) {
  if (!LowWinners?.length) return [{ half: null, Coins, Winners }];
  return [
    { half: "high", Coins: Math.ceil(Coins / 2), Winners: HighWinners },
    { half: "low", Coins: Math.floor(Coins / 2), Winners: LowWinners },
  ];
}

/** Names the pots of some prizes. A run of side pots is told as one sum, and so is the same half of every pot. */
function potsInWords({ Pots }, won) {
  if (won[0].half && won.length === Pots.length) {
    const pots = Pots.length > 2 ? " of all pots" : Pots.length > 1 ? " of both pots" : "";
    return coins(sum(won, "Coins")) + pots;
  }
  const amountOf = (name, amount) => (won[0].half ? `${coins(amount)} of ${name}` : `${name} (${coins(amount)})`);
  const name = (index) => (Pots.length === 1 ? "the pot" : index ? `side pot ${index}` : "the main pot");
  const named = ({ index, Coins }) => amountOf(name(index), Coins);
  const sides = won.filter(({ index }) => index > 0);
  if (sides.length <= MOST_SIDE_POTS_NAMED) return listed(won.map(named));
  const run = amountOf(`side pots ${sides[0].index} to ${sides.at(-1).index}`, sum(sides, "Coins"));
  return won[0].index ? run : `${named(won[0])} and ${run}`;
}

function wonWith(settled, pot, { half, Winners }) {
  if (half === "low") return `for low with ${lowInWords(lowOf(settled, Winners))}`;
  const [hand] = handsOf(settled, Winners);
  if (!hand) return "uncontested";
  return `${half ? "for high " : ""}with ${describeHand(hand, handsOf(settled, pot.Contenders))}`;
}

/** A sentence, with no full stop, for each prize of these pots. Prizes that went the same way share one. */
export function awards(settled, { who, you }, pots = settled.Pots) {
  const sentences = new Map();
  for (const pot of pots) {
    for (const prize of prizes(pot)) {
      const youFirst = prize.Winners.toSorted((one, other) => (other === you) - (one === you));
      const took = `${listed(youFirst.map(who))} ${prize.Winners.length > 1 ? "split" : "took"}`;
      const how = wonWith(settled, pot, prize);
      const key = `${prize.Winners} ${how}`;
      const won = [...(sentences.get(key)?.won ?? []), { ...prize, index: settled.Pots.indexOf(pot) }];
      sentences.set(key, { took, how, won });
    }
  }
  return [...sentences.values()].map(({ took, won, how }) => `${took} ${potsInWords(settled, won)} ${how}`);
}

/** What a player showed, if it won nothing. */
function beaten(settled, id, who) {
  const [hand] = handsOf(settled, [id]);
  const low = lowOf(settled, [id]);
  const winners = settled.Pots.filter((pot) => pot.Contenders.includes(id)).flatMap((pot) => pot.Winners);
  if (!hand || winners.includes(id)) return null;
  return `${who(id)} had ${describeHand(hand, handsOf(settled, winners))}${low ? `, and ${lowInWords(low)} for low` : ""}`;
}

/** The log's line for the end of a hand. */
export function summary({ memory, who, you }) {
  const settled = fromPayouts(memory.payouts);
  const sentences = [...settled.Players.map(({ Id }) => beaten(settled, Id, who)), ...awards(settled, { who, you })];
  return sentences.flatMap((sentence) => (sentence ? `${sentence}.` : [])).join(" ");
}

export function causes({ memory, who, you, view }) {
  const settled = fromPayouts(memory.payouts);
  const contested = settled.Pots.filter((pot) => pot.Contenders.includes(you));
  const folds = view.TournamentId ? { ...FOLDS, House: "Your hand was folded while you were away" } : FOLDS;
  const ending = memory.mucks.includes(you) ? "You mucked" : folds[memory.folds[you]];
  return [ending, beaten(settled, you, who), ...awards(settled, { who, you }, contested)];
}
