// Takes a description of a page and patches the document to match. Elements that stay are kept, so a live update
// takes neither the focus nor half-typed input. Strings become text nodes and are never parsed as markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

class Sketch {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

/**
 * `h("button.primary", { onclick }, "Deal")`. The properties are optional. They are attributes, except `key`
 * (identity among siblings), `on*` (handlers), `value`, `class` (a list whose falsy entries are dropped) and `vars`
 * (CSS custom properties).
 */
export function h(selector, ...children) {
  const props = children[0]?.constructor === Object ? children.shift() : {};
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].flat().filter(Boolean).join(" ");
  return new Sketch(tag, { ...props, class: names || null }, children);
}

export function render(parent, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const place = spare.findIndex((node) => fits(node, child));
    return place < 0 ? create(parent, child) : spare.splice(place, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    if (wanted[place].tag) patch(node, wanted[place]);
    else if (node.textContent !== String(wanted[place])) node.textContent = wanted[place];
  });
}

const kindOf = (child) => child.props.key ?? child.props.class?.split(" ")[0];

function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old?.tag === child.tag && kindOf(old) === kindOf(child);
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function patch(element, child) {
  const old = drawn.get(element)?.props ?? {};
  const { props } = child;
  drawn.set(element, child);
  for (const name of Object.keys({ ...old, ...props })) {
    if (name === "vars") setVariables(element, old.vars, props.vars);
    else if (name.startsWith("on")) element[name] = props[name] ?? null;
    else if (name !== "key" && name !== "value" && old[name] !== props[name]) setAttribute(element, name, props[name]);
  }
  render(element, child.children);
  // Last, because a slider's bounds and a list's options decide which values it can take.
  if (props.value !== old.value && element.value !== String(props.value ?? "")) element.value = props.value ?? "";
}

function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value == null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

// The Content-Security-Policy forbids style attributes, but not the CSS object model.
function setVariables(element, old, vars) {
  for (const name of Object.keys({ ...old, ...vars })) element.style.setProperty(`--${name}`, vars?.[name] ?? "");
}
