// The boxes beside a table.

import { h } from "../core/dom.js";

export const panel = (title, ...content) => h("section.panel", { key: title }, h("h2", title), content);

export const drawer = (title, ...content) => h("details.panel", { key: title }, h("summary", title), content);
