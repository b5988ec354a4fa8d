// What the host has done, in words. No game is asked about these events.

/** The log's sentence, or undefined for an event that is not the host's. */
export function hostSentence({ Type, PlayerId, Banned }, { who, you }) {
  const was = `${who(PlayerId)} ${PlayerId === you ? "were" : "was"}`;
  return {
    Paused: "The table was paused.",
    Resumed: "Play resumed.",
    Closed: "The table was closed.",
    NewCode: "The table got a new link, and the old one no longer works.",
    NewHost: `${who(PlayerId)} became the host.`,
    Kicked: `${was} ${Banned ? "kicked and banned" : "kicked"} by the host.`,
    Unbanned: `${was} unbanned.`,
    Muted: `${was} muted.`,
    Unmuted: `${was} unmuted.`,
  }[Type];
}

/**
 * The game's status, unless the table is at rest because it is paused or closed. While a round is being finished, the
 * game still speaks, and `notice` tells what comes after.
 */
export function statusOf(table) {
  const { Status, Deadline, Players } = table.view;
  const own = table.game.status(table);
  if (Status === "Open") return own;
  if (Status === "Closed") {
    if (Players.length) return { ...own, notice: "The table closes once what is in play is finished." };
    return { headline: "This table is closed", detail: "Its history and standings stay." };
  }
  if (Deadline || table.log?.inRound) return { ...own, notice: "The table is paused from the end of this round." };
  return { headline: "The table is paused", detail: "The host can resume it." };
}
