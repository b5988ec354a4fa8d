// The chime that calls a player to their turn, and its mute.

import { h } from "../core/dom.js";
import { keep, recall } from "../core/storage.js";

const NOTES = [660, 880];
const NOTE_SECONDS = 0.14;
const SPEAKER = "M3 9v6h4l5 4V5L7 9z";
const WAVES = "M15.5 8.5a5 5 0 0 1 0 7M18.5 5.5a9 9 0 0 1 0 13";
const CROSS = "M16 9l6 6m0-6-6 6";

let audio = null;

export function chime() {
  // Before the first click or key a browser would hold the sound back, and play it late.
  if (recall("muted") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  NOTES.forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

export function muteButton(redraw) {
  const muted = Boolean(recall("muted"));
  function onclick() {
    keep("muted", !muted);
    redraw();
  }
  return h(
    "button.mute.icon.small.quiet",
    { "aria-label": "Mute", title: muted ? "Sound is off" : "Sound is on", "aria-pressed": muted, onclick },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SPEAKER + (muted ? CROSS : WAVES) })),
  );
}
