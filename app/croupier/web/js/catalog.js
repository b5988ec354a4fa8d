// The server's games. Each joins what `/v1/games` says of it to its own page, and the plain page fills the gaps.

import { get } from "./core/api.js";
import { pause } from "./core/clock.js";
import { plainPage } from "./plain/index.js";

const LOBBY_WAIT_MILLIS = 3000;
const EVENT_KEYS = ["reduce", "pause", "remember", "narrate", "cause", "causes", "isBet", "isTimeOut"];

let known = null;
const pages = new Map();

/** The entries of `/v1/games`. They are fetched again if one of `names` is new, as after a restart with a new game. */
export async function gameInfos(...names) {
  if (!known || names.some((name) => !known.some((info) => info.Name === name))) known = (await get("/games")).games;
  return known;
}

function loadStyle(href) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${href} did not load`));
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: resolve, onerror });
    document.head.append(link);
  });
}

async function importPage(name) {
  const address = new URL(`games/${name}/index.js`, import.meta.url);
  try {
    const { default: page } = await import(address);
    await Promise.all((page.styles ?? []).map((file) => loadStyle(new URL(file, address))));
    return page;
  } catch (error) {
    console.error(`The page of ${name} did not load`, error);
    return { pageFailed: true };
  }
}

function pageOf({ Name, Page }) {
  if (!pages.has(Name)) pages.set(Name, Page ? importPage(Name) : {});
  return pages.get(Name);
}

/** A fault in a game's poster must not stop the lobby, nor one in its handling of an event stop the table. */
function orNothing(part, report = console.error) {
  return (...args) => {
    try {
      return part(...args);
    } catch (error) {
      report(error);
      return undefined;
    }
  };
}

/** By the option's name, the server's note on each choice among a table's options that has one. */
function notesOn(info, options) {
  const noteOn = ({ Name, Default, ChoiceNotes }) => [
    Name,
    ChoiceNotes.find(({ Choice }) => Choice === (options[Name] ?? Default)),
  ];
  return Object.fromEntries(info.Options.map(noteOn).filter(([, note]) => note));
}

function assemble(info, ownPage) {
  const page = { ...plainPage(info), ...ownPage };
  const notes = (options) => notesOn(info, options);
  return {
    ...page,
    art: orNothing(page.art),
    notes,
    stakes: orNothing((options) => page.stakes(options, notes(options))),
    guide: (options) => (Array.isArray(page.guide) ? page.guide : page.guide(options, notes(options))),
    roundSummary: (round) => page.roundSummary(round, notes(round.Options ?? {})),
    roundView: (round, nameOf) => page.roundView(round, nameOf, notes(round.Options ?? {})),
    ...Object.fromEntries(EVENT_KEYS.map((key) => [key, page[key] && orNothing(page[key], reportError)])),
    name: info.Name,
    title: info.Title,
    description: info.Description,
    prefix: info.Prefix,
    options: info.Options,
    tournamentOptions: info.TournamentOptions,
    moves: info.Moves,
    bots: info.Bots,
    exports: info.Exports,
    // With a prefix, since a game may be called `dice` or `card`, which are classes already.
    cssClass: `game-${info.Name}`,
  };
}

/** Waits for this game's page, and for no other. */
export async function loadGame(name) {
  const info = (await gameInfos(name)).find((each) => each.Name === name);
  if (!info) throw new Error(`This server has no game called ${name}`);
  return assemble(info, await pageOf(info));
}

/** Every game. One whose page is slow to come has the plain page in this answer, and its own in a later one. */
export async function loadGames(...names) {
  const infos = await gameInfos(...names);
  const timeUp = pause(LOBBY_WAIT_MILLIS);
  return Promise.all(infos.map(async (info) => assemble(info, await Promise.race([pageOf(info), timeUp]))));
}
