// Puts a reply on the screen. It knows no rule, and has no sentence about the game.

import { drawBoard } from "./board.js";
import { $, element, enable, fillList, fillSelect, optionsFor } from "./dom.js";

export function draw(screen) {
  const focused = document.activeElement.id;
  $("loading").hidden = true;
  $("table").hidden = $("panel").hidden = $("open-share").disabled = $("open-help").disabled = false;
  $("table").className = screen.mode;
  for (const part of document.querySelectorAll("[data-mode]")) {
    part.hidden = !part.dataset.mode.split(" ").includes(screen.mode);
  }
  const { standing } = screen.seats[screen.shown];
  const { heading, news, prompt } = screen;
  for (const [id, text] of Object.entries({ heading, standing, news, prompt })) $(id).textContent = text ?? "";
  $("says").scrollTop = 0;
  drawBoard(screen);
  drawChoices(screen);
  ({ play: drawTurn, replay: drawReplay, score: drawFields })[screen.mode]?.(screen);
  drawPanel(screen);
  if (focused) $(focused)?.focus({ preventScroll: true });
}

function drawChoices({ choices = {}, bookmark }) {
  const buttons = Object.entries(choices).map(([value, { label, colour }]) => {
    const swatch = element("span", { className: "swatch", hidden: !colour });
    swatch.style.background = colour;
    const button = element("button", { id: `choice:${value}`, value }, swatch, label);
    button.setAttribute("aria-pressed", value === bookmark.choice);
    return button;
  });
  $("choices").replaceChildren(...buttons);
}

function drawTurn({ bookmark, take, end, is_done }) {
  enable("undo", bookmark.draft.length);
  enable("hint", !is_done);
  enable("take", take.move);
  enable("end", end);
  $("take").textContent = take.label;
  $("end").className = is_done ? "main" : "";
}

function drawReplay({ moves, bookmark, has_secrets, can_resume, can_play_on }) {
  // While it is dragged the slider runs ahead of the replies, so it is set only on arrival.
  if (Number($("move").dataset.shown) === $("move").valueAsNumber || $("move").max !== `${moves}`) {
    Object.assign($("move"), { max: moves, value: bookmark.move });
  }
  $("move").dataset.shown = bookmark.move;
  $("secrets").checked = bookmark.secrets;
  $("reveal").hidden = !has_secrets;
  $("resume").hidden = !can_resume;
  enable("open-play-on", can_play_on);
}

function drawFields({ seats, bookmark, fields }) {
  enable("open-play-on", true);
  fillSelect("seat", seats.map(({ name }, seat) => [seat, name]), bookmark.seat);
  const labels = fields.map(({ name, label, value, options }) => {
    const input = options
      ? element("select", {}, ...optionsFor(options, value))
      : element("input", { type: typeof value === "number" ? "number" : "text", value });
    Object.assign(input, { id: `field:${bookmark.seat}:${name}`, name }).dataset.seat = bookmark.seat;
    // Keep what is being typed in the next field while this one's change is answered.
    if (input.id === document.activeElement.id) input.value = document.activeElement.value;
    return element("label", {}, label, input);
  });
  $("fields").replaceChildren(...labels);
}

function drawPanel({ seats, categories, shown, cards, rules, bonuses = [], story = [] }) {
  const score = (category) => ({ sheet }, seat) => {
    const button = element("button", { id: `score:${seat}:${category}`, name: category, value: seat }, sheet[category]);
    return element("td", {}, category === "total" ? sheet.total : button);
  };
  const row = (...cells) => element("tr", {}, ...cells);
  $("sheet").replaceChildren(
    row(element("td"), ...seats.map(({ name }) => element("th", {}, name))),
    ...categories.map(([category, label]) => row(element("th", {}, label), ...seats.map(score(category)))),
  );
  const figure = ({ picture, standing }) => element("figure", { innerHTML: picture }, element("figcaption", {}, standing));
  $("others").replaceChildren(...seats.filter((_, seat) => seat !== shown).map(figure));
  for (const [id, lines] of Object.entries({ cards, rules, bonuses, story: story.toReversed() })) fillList(id, lines);
}
