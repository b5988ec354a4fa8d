// What has happened at a table, in words: the log, and the player's own last result and time-out.

import { isolated } from "../core/format.js";
import { me } from "../core/session.js";
import { tournamentNotes, tournamentSentence } from "../tournaments/events.js";
import { isChat } from "./chat.js";
import { hostSentence } from "./host-words.js";
import { usualSentence } from "./sentences.js";

const MOST_LINES = 100;
const MOST_NAMES = 500;
const NOT_BY_CHOICE = ["Absent", "Idle", "Removed"];

/** `view` is the first of the table's views, for what never changes. */
export function tableLog(game, view) {
  const you = me()?.Id;
  const names = new Map();
  let payouts = [];
  let timeOuts = [];

  const log = {
    /** `{ seq, text, yours, opensRound, old }`, oldest first. An old line is from before the page was following. */
    lines: [],
    /** `{ seq, amount, causes }` for the player's last round, until they next bet. */
    result: null,
    /** What was done to the player, or in their absence, until they next move. */
    notice: null,
    /** That the player has been kicked, until they sit down again. */
    kick: null,
    /** The players whose last move was made by the clock. */
    away: new Set(),
    /** Whether a round has started and not ended. */
    inRound: false,
    /** The last event that was about the player. */
    lastOwnSeq: 0,
    /** What `tournamentNotes` keeps. */
    tournament: {},
    memory: undefined,
    add,
    restart,
    learnNames,
    /** Undefined for a player whom the page has not heard of. */
    nameOf: (id) => names.get(id),
  };

  const name = (id) => (names.has(id) ? isolated(names.get(id)) : "Someone");
  const telling = () => ({
    you,
    view,
    memory: log.memory,
    who: (id) => (id === you ? "You" : name(id)),
    whose: (id) => (id === you ? "Your" : `${name(id)}’s`),
  });

  function learnNames({ Players }, events) {
    const named = events.filter((event) => event.Username).map((event) => ({ ...event, Id: event.PlayerId }));
    for (const { Id, Username } of [...named, ...Players]) {
      names.delete(Id);
      names.set(Id, Username);
    }
    for (const id of [...names.keys()].slice(0, -MOST_NAMES)) names.delete(id);
  }

  function noteResult(event, cause) {
    const yours = event.PlayerId === you;
    if (yours && event.Type === "Move" && event.By === "Player" && game.isBet(event)) log.result = null;
    if (yours && event.Type === "Payout" && (event.WinMoney || cause !== null)) payouts.push([event.WinMoney, cause]);
    if (event.Type !== "RoundEnded" || !payouts.length) return;
    const amount = payouts.reduce((sum, [won]) => sum + won, 0);
    const causes = game.causes(telling()) ?? payouts.map(([, why]) => why);
    log.result = { seq: event.Seq, amount, causes: [...new Set(causes.filter(Boolean))] };
    payouts = [];
  }

  function noteAbsence(event, sentence) {
    const yours = event.PlayerId === you;
    if (game.isTimeOut(event)) {
      log.away.add(event.PlayerId);
      if (!yours) return;
      // The clock may make two moves at once, as when it also sits a player out.
      timeOuts = [...timeOuts.filter((earlier) => earlier.at === event.At), { at: event.At, sentence }];
      log.notice = ["Your time ran out.", ...timeOuts.map((each) => each.sentence)].join(" ").trim();
    } else if (event.By === "Player" || event.Type === "Joined" || event.Type === "Left") {
      log.away.delete(event.PlayerId);
      if (yours) log.notice = NOT_BY_CHOICE.includes(event.Reason) ? sentence : null;
    }
  }

  /** Passes an event of the game's to the game, and gives its line's text. */
  function tell(event) {
    log.memory = game.remember(log.memory, event);
    if (event.PlayerId === you) log.lastOwnSeq = event.Seq;
    if (event.Type === "RoundStarted" || event.Type === "RoundEnded") log.inRound = event.Type === "RoundStarted";
    const words = telling();
    const cause = event.Type === "Payout" ? game.cause(event, words) : null;
    const directed = tournamentSentence(event, words);
    const own = directed === undefined ? game.narrate(event, words) : directed;
    const sentence = own === undefined ? usualSentence(event, words, cause) : own;
    noteResult(event, cause);
    noteAbsence(event, sentence);
    return [game.isTimeOut(event) && `${words.whose(event.PlayerId)} time ran out.`, sentence]
      .filter(Boolean)
      .join(" ");
  }

  function noteKick({ Type, PlayerId }, text) {
    if (PlayerId !== you) return;
    if (Type === "Kicked") log.kick = text;
    if (Type === "Joined" || Type === "Unbanned") log.kick = null;
  }

  function add(event, old = false) {
    // Cancelling a tournament folds the hand in play, which is nobody's doing and nobody's loss.
    if (isChat(event) || log.tournament.closed) return;
    if (view.TournamentId) log.tournament = tournamentNotes(log.tournament, event, you);
    const text = hostSentence(event, telling()) ?? tell(event);
    noteKick(event, text);
    if (!text) return;
    const line = {
      seq: event.Seq,
      text,
      yours: event.PlayerId === you,
      opensRound: event.Type === "RoundStarted",
      old,
    };
    log.lines = [...log.lines, line].slice(-MOST_LINES);
  }

  /** Starts again from these events, less any round whose beginning they lack. */
  function restart(events) {
    Object.assign(log, {
      lines: [],
      result: null,
      notice: null,
      kick: null,
      inRound: false,
      away: new Set(),
      tournament: {},
      memory: undefined,
    });
    payouts = [];
    const start = events[0]?.Seq === 1 ? 0 : events.findIndex((event) => event.Type === "RoundEnded") + 1;
    for (const event of events.slice(start)) add(event, true);
  }

  return log;
}
