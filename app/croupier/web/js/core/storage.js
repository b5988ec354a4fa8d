// What the browser keeps between visits. Where storage is blocked or full, it lasts until the page is closed.

const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`croupier.${name}`));
  } catch {
    return null;
  }
}

/** Removes all that is kept under a name that starts so. */
export function forgetAll(start) {
  for (const name of unsaved.keys()) if (name.startsWith(start)) unsaved.delete(name);
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(`croupier.${start}`)) localStorage.removeItem(key);
  } catch {
    // Storage that is blocked holds nothing.
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`croupier.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
