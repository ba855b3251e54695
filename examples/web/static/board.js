// The engine's picture of a board, and which place on it a tap or a key means.

import { $ } from "./dom.js";

const SIDES = ["E", "SE", "SW", "W", "NW", "NE"];
const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

const board = $("board");
const marks = () => [...board.querySelectorAll("[data-highlight]")];
const placeOf = (node) => node.closest("[data-highlight]")?.dataset.highlight;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nearest = (nodes, point) => [...nodes].sort((a, b) => distance(centre(a), point) - distance(centre(b), point))[0];

function centre(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

let targets = {};

export function drawBoard(screen) {
  const focused = placeOf(document.activeElement);
  targets = screen.targets ?? {};
  board.innerHTML = screen.seats[screen.shown].picture; // The library escapes all text in it.
  board.firstElementChild.setAttribute("role", "group");
  for (const mark of marks()) {
    const target = targets[placeOf(mark)];
    if (!target) continue;
    const attributes = { role: "button", tabindex: -1, class: target.look, "aria-label": target.says };
    for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
    if (placeOf(mark) === focused) mark.focus();
  }
  $("foresight").textContent = "";
}

// The parcel or edge under a finger, legal or not: the engine says what is wrong with it.
export function placeAt(finger, wantsEdge) {
  const parcel = nearest(board.querySelectorAll("[data-parcel], [data-tile]"), finger);
  const name = parcel.dataset.parcel ?? parcel.dataset.tile;
  const middle = centre(parcel), { width } = parcel.getBoundingClientRect();
  if (distance(middle, finger) > width * 0.8) return undefined;
  if (!wantsEdge) return name;
  const edge = nearest(marks(), finger);
  if (edge && distance(centre(edge), finger) < width * 0.4) return placeOf(edge);
  const sixths = Math.round((Math.atan2(finger.y - middle.y, finger.x - middle.x) * 3) / Math.PI);
  return `${name}:${SIDES.at(sixths)}`;
}

export const placeInFocus = ({ target }) => placeOf(target);

function markTowards(from, [across, down]) {
  const { x, y } = centre(from);
  const beyond = marks().filter((mark) => (centre(mark).x - x) * across + (centre(mark).y - y) * down > 1);
  return nearest(beyond, { x: x + 20 * across, y: y + 20 * down });
}

board.onkeydown = (event) => {
  const { key, target, repeat } = event;
  if (key in ARROWS) {
    (target === board ? marks()[0] : markTowards(target, ARROWS[key]))?.focus();
  } else if (key === "Enter" || key === " ") {
    if (!repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else return;
  event.preventDefault();
};

// What a move would do, while the mouse or the keyboard is on its place.
const foresee = (place) => void ($("foresight").textContent = targets[place]?.says ?? "");
board.onpointermove = ({ target, pointerType }) => pointerType === "mouse" && foresee(placeOf(target));
board.onpointerleave = () => foresee();
board.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && foresee(placeOf(target)));
board.addEventListener("focusout", () => foresee());
