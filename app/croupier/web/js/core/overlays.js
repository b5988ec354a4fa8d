// What appears over a page: short notices and modal dialogs.

import { h, render } from "./dom.js";

const TOAST_MILLIS = 6000;

export function toast(message, kind = "error") {
  const note = document.createElement("p");
  note.className = `toast ${kind}`;
  note.textContent = message;
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MILLIS);
}

/** A handler that shows its failure, and ignores clicks while it is still at work. */
export function guarded(work) {
  let working = false;
  return async (...args) => {
    if (working) return;
    working = true;
    try {
      await work(...args);
    } catch (error) {
      toast(error.message);
    } finally {
      working = false;
    }
  };
}

/**
 * Opens a dialog with one form. `content(redraw)` gives `{ title, fields, button, submit }`; `submit` gets the form's
 * values, and a refusal is shown in place with the input kept. Resolves to whether the form was accepted.
 */
export function formDialog(content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-labelledby", "dialog-title");
  let working = false;

  function redraw(problem = "") {
    const { title, fields, button, submit } = content(() => redraw());
    async function onsubmit(event) {
      event.preventDefault();
      if (working) return;
      working = true;
      redraw();
      const failure = await submit(Object.fromEntries(new FormData(event.target))).then(
        () => null,
        (error) => error,
      );
      working = false;
      if (failure) redraw(failure.message);
      else dialog.close("accepted");
    }
    const buttons = h(
      "div.buttons",
      h("button.quiet", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h("button.primary", { "aria-busy": working }, button),
    );
    render(
      dialog,
      h(
        "form",
        { onsubmit },
        h("h2", { id: "dialog-title" }, title),
        fields,
        h("p.problem", { role: "alert" }, problem),
        buttons,
      ),
    );
  }

  redraw();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    };
  });
}

/** The second step before something that cannot be undone. The focus starts on Cancel. */
export const confirmDialog = ({ title, text, button }) =>
  formDialog(() => ({ title, button, fields: h("p", text), submit: async () => {} }));

export const field = (label, props, hint) =>
  h("label.field", { key: props.name }, h("span", label), h("input", props), hint && h("small", hint));
