// A table's chat: its messages, which of them are unread, and sending. Messages skip the playback, so that they neither
// wait for an animation nor hold one up.

import { tableCode } from "../core/address.js";
import { get } from "../core/api.js";
import { me } from "../core/session.js";

export const MAX_TEXT = 500;
const MOST_MESSAGES = 200;
const EVENTS_IN_A_PAGE = 200;
const PAGES_BACK = 5;
const TOO_FAST = "You are sending messages too quickly. Wait a few seconds, and send this one again.";

export const isChat = (event) => event.Type === "Chat";

/** As the server counts them: an emoji is one character, though JavaScript's `length` says two. */
export const lengthOf = (text) => [...text.trim()].length;

/** Why the player cannot write at this table, or null if they can. */
export function whySilent({ You, HostId, Muted, Status, Players }) {
  if (Status === "Closed" && !Players.length) return "The table is closed.";
  if (Muted.includes(me()?.Id)) return "The host has muted you. You can still read and play.";
  return You || HostId === me()?.Id ? null : "Sit down to chat.";
}

/** `first` is the view that the page opened with, and `post(route, query, body)` posts to the table. */
export function tableChat(first, post, signal, redraw) {
  let readUpTo = first.Seq;
  let readFrom = Math.max(first.Seq - EVENTS_IN_A_PAGE, 0);
  let inView = false;

  const chat = {
    /** `Chat` events, oldest first. */
    messages: [],
    draft: "",
    problem: null,
    /** The messages that others have written since the page opened. */
    news: () => chat.messages.filter(({ Seq, PlayerId }) => Seq > first.Seq && PlayerId !== me()?.Id),
    unread: () => chat.news().filter(({ Seq }) => Seq > readUpTo).length,
    hasEarlier: () => readFrom > 0 && chat.messages.length < MOST_MESSAGES,
    /** For the `ref` of the element that shows the messages. */
    watch: (element) => element && observer.observe(element),
    add,
    edit,
    send,
    readEarlier,
  };

  function markRead() {
    if (inView && !document.hidden) readUpTo = Math.max(readUpTo, chat.messages.at(-1)?.Seq ?? 0);
  }

  function add(events) {
    // The messages of an erased player have no text.
    const written = events.filter((event) => isChat(event) && event.Text);
    const bySeq = new Map([...chat.messages, ...written].map((message) => [message.Seq, message]));
    chat.messages = [...bySeq.values()].sort((one, other) => one.Seq - other.Seq).slice(-MOST_MESSAGES);
    markRead();
  }

  function edit(draft, problem = null) {
    Object.assign(chat, { draft, problem });
    redraw();
  }

  async function send() {
    const Text = chat.draft.trim();
    if (!Text) return;
    if (lengthOf(Text) > MAX_TEXT) return edit(chat.draft, `A message can have at most ${MAX_TEXT} characters.`);
    edit("");
    try {
      await post("chat", {}, { Text });
    } catch (error) {
      edit(`${Text} ${chat.draft}`.trim(), error.status === 429 ? TOO_FAST : error.message);
    }
  }

  async function readEarlier() {
    for (let pages = 0; pages < PAGES_BACK && readFrom > 0; pages++) {
      const after = Math.max(readFrom - EVENTS_IN_A_PAGE, 0);
      try {
        add(
          (await get(`/tables/${first.Table.Id}/events`, { after, limit: readFrom - after, code: tableCode() })).events,
        );
        readFrom = after;
      } catch (error) {
        if (error.code !== "events_expired") throw error;
        readFrom = 0;
      }
    }
    redraw();
  }

  function onSight() {
    if (!chat.unread()) return;
    markRead();
    redraw();
  }

  const observer = new IntersectionObserver(
    (entries) => {
      inView = entries.at(-1).intersectionRatio > 0.9;
      onSight();
    },
    { threshold: 0.9 },
  );
  document.addEventListener("visibilitychange", onSight, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  return chat;
}
