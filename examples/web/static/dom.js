// Shortcuts for making and filling elements. Text that is given to them stays text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const fillList = (id, lines) => $(id).replaceChildren(...lines.map((line) => element("li", {}, line)));

export const optionsFor = (labelled, chosen) =>
  labelled.map(([value, label]) => element("option", { value, selected: value === chosen }, label));

export const fillSelect = (id, labelled, chosen) => $(id).replaceChildren(...optionsFor(labelled, chosen));

// Unlike `disabled`, this lets a button keep the keyboard's focus.
export const enable = (id, isEnabled) => $(id).setAttribute("aria-disabled", !isEnabled);
