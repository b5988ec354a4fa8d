// What appears over a page: short notices and modal dialogs.

import { createContext, createElement } from "../../vendor/preact/preact.mjs";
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

/** A refusal that a form shows beside the field of that name. */
export class FieldError extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

const FormError = createContext(null);
const dismissals = new Set();

/** For when the page or the player has changed under them. One with a request on its way waits for the answer. */
export const dismissDialogs = () => dismissals.forEach((dismiss) => dismiss());

function checkFields(form) {
  const invalid = form.querySelector(":is(input, select):invalid");
  if (invalid) throw new FieldError(invalid.name, invalid.validationMessage);
}

/**
 * Opens a dialog with one form. `content(redraw, values)` gives `{ title, fields, button, look, dismissal, submit }`.
 * `submit` gets the form's values, and a refusal is shown in place with the input kept. Resolves to whether the form
 * was accepted. A request cannot be called back, so the dialog cannot be cancelled while one is on its way.
 */
export function formDialog(content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-labelledby", "dialog-title");
  const values = () => Object.fromEntries(new FormData(dialog.querySelector("form") ?? undefined));
  let working = false;
  let dismissed = false;

  function dismiss() {
    dismissed = true;
    if (!working) dialog.close();
  }

  function draw(error = null, atField = false) {
    const { title, fields, button, look = "primary", dismissal = "Cancel", submit } = content(redraw, values());
    async function onsubmit(event) {
      event.preventDefault();
      if (working) return;
      try {
        checkFields(event.target);
        working = true;
        draw();
        await submit(values());
        working = false;
        dialog.close("accepted");
      } catch (failure) {
        working = false;
        if (!dismissed) return show(failure);
        dialog.close();
        toast(failure.message);
      }
    }
    const footer = h(
      "footer",
      h("p", { role: "alert", class: error && !atField && "problem" }, !atField && error?.message),
      h(
        "div.buttons",
        h("button.quiet", { type: "button", disabled: working, onclick: () => dialog.close() }, dismissal),
        h("button", { class: look, "aria-busy": working }, button),
      ),
    );
    const form = h(
      "form",
      { onsubmit, oninput: () => draw(), novalidate: true },
      h("h2", { id: "dialog-title" }, title),
      fields,
      footer,
    );
    render(dialog, createElement(FormError.Provider, { value: error }, form));
  }

  // Twice, since the first may change the fields, and with them the values.
  function redraw() {
    draw();
    draw();
  }

  function show(error) {
    draw(error, true);
    const control = dialog.querySelector("[aria-invalid=true]");
    if (!control) return draw(error);
    control.closest("details")?.toggleAttribute("open", true);
    control.focus({ preventScroll: true });
    return control.closest(".field").scrollIntoView({ block: "center" });
  }

  draw();
  dialog.showModal();
  dismissals.add(dismiss);
  dialog.addEventListener("cancel", (event) => working && event.preventDefault());
  return new Promise((resolve) => {
    dialog.onclose = () => {
      // A browser lets a second Escape through.
      if (working) return dialog.showModal();
      dialog.remove();
      dismissals.delete(dismiss);
      return resolve(dialog.returnValue === "accepted");
    };
  });
}

/** The second step before something that cannot be undone. The focus starts on Cancel. */
export const confirmDialog = ({ text, ...words }, submit = async () => {}) =>
  formDialog(() => ({ ...words, fields: h("p", text), submit }));

/** A choice of one. Each of `choices` is `[value, label, hint]`, and the first is chosen to begin with. */
export function radios(legend, name, choices) {
  const radio = ([value, label, hint], place) => {
    const id = `field-${name}-${value}`;
    const described = { "aria-labelledby": id, "aria-describedby": `${id}-hint` };
    return h(
      "label",
      { key: value },
      h("input", { type: "radio", name, value, defaultChecked: place === 0, ...described }),
      h("b", { id }, label),
      h("small", { id: `${id}-hint` }, hint),
    );
  };
  return h("fieldset.radios", h("legend", legend), choices.map(radio));
}

/** A labelled input, or with `choices`, which are its `option` elements, a menu. */
export function field(label, { choices, ...props }, hint) {
  const id = `field-${props.name}`;
  return createElement(FormError.Consumer, { key: props.name }, (error) => {
    const problem = error?.field === props.name && error.message;
    const described = {
      ...props,
      "aria-labelledby": `${id}-label`,
      "aria-describedby": `${id}-problem ${id}-hint`,
      "aria-invalid": Boolean(problem),
    };
    return h(
      "label.field",
      h("span", { id: `${id}-label` }, label),
      choices ? h("select", described, choices) : h("input", described),
      problem && h("strong.problem", { id: `${id}-problem`, role: "alert" }, problem),
      hint && h("small", { id: `${id}-hint` }, hint),
    );
  });
}
