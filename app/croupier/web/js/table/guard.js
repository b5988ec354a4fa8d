// Lets a control do only what the player saw. It watches the document, so it covers every button and form of every
// game, whether the press comes from a mouse, a finger or a key.

const WAIT_MILLIS = 450;
const REPEAT_MILLIS = 300;
// The chat stakes nothing, and must keep up with a quick typist.
const CONTROLS = ".room :is(button, form):not(.chat *), dialog .buttons button";
const FOLLOW_THE_GAME = ".stage, .dock";

/** Where a control's layout puts it, whatever the scrolling and the animations. */
function placeOf(control) {
  const place = { x: 0, y: 0 };
  for (let box = control; box && box.tagName !== "DIALOG"; box = box.offsetParent) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop;
  }
  return place;
}

const isDisabled = (control) => control.matches(":disabled, [aria-disabled=true]");

function wordsOf(control) {
  return (
    control.dataset.meaning ??
    (control.matches("form") ? "" : (control.getAttribute("aria-label") ?? control.textContent))
  );
}

function hotkeyControl(event) {
  const typing = event.target.closest(".chat, select, textarea, input:not([type=range], [type=checkbox])");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || !/^[a-z]$/i.test(event.key) || document.querySelector("dialog[open]")) return null;
  return document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
}

/** Gives `draw(situation, paint)`, through which every drawing of the table must go. */
export function guardControls(signal) {
  // For each control: `{ meaning, place, waiting, justPressed }`. A new meaning gets a new record.
  let records = new WeakMap();
  let situation = null;
  let unmarks = [];
  let press = null;

  function unmark() {
    for (const undo of unmarks.splice(0)) undo();
  }

  function mark(button) {
    const before = button.getAttribute("aria-disabled");
    button.setAttribute("aria-disabled", "true");
    button.toggleAttribute("data-waiting", true);
    unmarks.push(() => {
      button.removeAttribute("data-waiting");
      if (before === null) button.removeAttribute("aria-disabled");
      else button.setAttribute("aria-disabled", before);
    });
  }

  /** Whether the control is new, means something else, or has moved to where another may have been. */
  function hasChanged(control, { meaning, place }) {
    const old = records.get(control);
    if (old?.meaning !== meaning) return true;
    const [across, down] = [Math.abs(place.x - old.place.x), Math.abs(place.y - old.place.y)];
    return across > control.offsetWidth / 2 || down > control.offsetHeight / 2;
  }

  function review() {
    unmark();
    if (signal.aborted) return;
    const controls = [...document.querySelectorAll(CONTROLS)];
    const fresh = [];
    for (const control of controls) {
      const meaning = [wordsOf(control), isDisabled(control), control.closest(FOLLOW_THE_GAME) && situation].join();
      const record = { meaning, place: placeOf(control), waiting: true };
      if (!hasChanged(control, record)) continue;
      records.set(control, record);
      fresh.push(record);
    }
    controls.filter((each) => each.matches("button") && records.get(each).waiting && !isDisabled(each)).forEach(mark);
    if (!fresh.length) return;
    setTimeout(() => {
      for (const record of fresh) record.waiting = false;
      review();
    }, WAIT_MILLIS);
  }

  function begin({ target }) {
    const control = target.closest("button");
    press = { control, record: records.get(control), early: records.get(control)?.waiting };
  }

  function finish(event) {
    const control = event.target.closest(event.type === "submit" ? "form" : "button");
    if (!control?.matches(CONTROLS)) return;
    const record = records.get(control);
    // A press counts from when the finger or the key went down.
    const begunTooSoon = press?.control === control && (press.early || press.record !== record);
    press = null;
    if (!record || record.waiting || record.justPressed || begunTooSoon || event.detail === 2 || isDisabled(control)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    record.justPressed = true;
    setTimeout(() => (record.justPressed = false), REPEAT_MILLIS);
  }

  function onKey(event) {
    const hotkeyed = hotkeyControl(event);
    if (hotkeyed || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (event.repeat) return;
    begin(event);
    hotkeyed?.click();
  }

  function waitAgain() {
    records = new WeakMap();
    review();
  }

  const first = { capture: true, signal };
  addEventListener("pointerdown", begin, first);
  addEventListener("keydown", onKey, first);
  addEventListener("click", finish, first);
  addEventListener("submit", finish, first);
  // These show controls without a drawing of the table: a `details` that opens, a tab that returns, and a dialog.
  addEventListener("toggle", review, first);
  addEventListener("resize", review, first);
  document.addEventListener("visibilitychange", waitAgain, first);
  // A dialog that closes leaves another control under the finger.
  addEventListener("close", waitAgain, first);
  const dialogs = new MutationObserver(review);
  dialogs.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => dialogs.disconnect());

  return (now, paint) => {
    unmark();
    situation = now;
    paint();
    review();
  };
}
