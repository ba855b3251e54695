"use strict";
const byId = (id) => document.getElementById(id);
const { frames, sheets } = JSON.parse(byId("data").textContent);
const seats = [...document.querySelectorAll(".seat")];
const pieces = new Map([...byId("pieces").children].map((node) => [node.dataset.piece, node.firstChild]));
const piece = (name) => pieces.get(name).cloneNode(true);
const last = frames.length - 1;
let now = 0;

const story = frames.map((frame, index) => {
  const line = document.createElement("li");
  line.textContent = frame.events.join(" ");
  if (frame.actor !== null) line.style.cssText = seats[frame.actor].style.cssText;
  line.onclick = () => show(index);
  return byId("story").appendChild(line);
});

// Outlines what earned one line of a seat's sheet, or with no line, the latest piece.
function highlight(number, line) {
  const frame = frames[now];
  const reason = sheets[frame.seats[number].sheet][line];
  const places = reason ? reason.places : frame.actor === number ? [frame.place] : [];
  for (const mark of seats[number].querySelectorAll("[data-highlight]")) {
    mark.classList.toggle("lit", places.includes(mark.dataset.highlight));
  }
  seats[number].querySelector(".why").textContent = reason ? reason.why : "";
}

function showSeat(seat, number) {
  const frame = frames[now];
  const { money, total, hand, sheet } = frame.seats[number];
  const badge = frame.winners.includes(number) ? "★ winner" : frame.due.includes(number) ? "to play" : "";
  seat.querySelector(".badge").textContent = badge;
  seat.querySelector(".money").textContent = `$${money}`;
  seat.querySelector(".total").textContent = `${total} pts`;
  seat.querySelector(".hand").replaceChildren(...hand.map((zone) => piece(`zone ${zone}`)));
  seat.querySelectorAll(".sheet b").forEach((cell, line) => (cell.textContent = sheets[sheet][line].points));
  for (const layer of seat.querySelectorAll("[data-from]")) {
    layer.classList.toggle("later", Number(layer.dataset.from) > now);
  }
  highlight(number);
}

function show(index) {
  now = Math.max(0, Math.min(last, index));
  const frame = frames[now];
  byId("heading").textContent = frame.heading;
  byId("latest").textContent = story[now].textContent;
  byId("die").replaceChildren(frame.die ? piece(`die ${frame.die}`) : "");
  byId("slider").value = now;
  byId("counter").textContent = `${now} / ${last}`;
  const shift = (byId("cursor").dataset.span * now) / Math.max(last, 1);
  byId("cursor").setAttribute("transform", `translate(${shift})`);
  byId("bonuses").querySelectorAll("small").forEach((note, tile) => (note.textContent = frame.bonuses[tile]));
  seats.forEach(showSeat);
  story.forEach((line, at) => (line.className = at > now ? "later" : at === now ? "now" : ""));
  byId("story").scrollTop = byId("story").scrollHeight;
  for (const button of document.querySelectorAll("nav button")) {
    button.disabled = now === (button.id.startsWith("next") ? last : 0);
  }
}

// Where seats are stacked, as on a phone, the page follows whoever acted.
function follow(index) {
  show(index);
  const stacked = seats.length > 1 && seats[1].offsetTop > seats[0].offsetTop;
  if (stacked) seats[frames[now].actor ?? 0].scrollIntoView({ block: "nearest" });
}

// Goes to the first frame of the next, or of this or the previous, turn or round.
function skip(key, direction) {
  const opens = (index) => index <= 0 || index >= last || !key || frames[index][key] !== frames[index - 1][key];
  let index = now + direction;
  while (!opens(index)) index += direction;
  (key ? show : follow)(index);
}

for (const [unit, key] of Object.entries({ action: null, turn: "step", round: "round" })) {
  byId(`previous-${unit}`).onclick = () => skip(key, -1);
  byId(`next-${unit}`).onclick = () => skip(key, 1);
}
byId("slider").oninput = (event) => show(Number(event.target.value));
document.onkeydown = (event) => {
  const key = event.shiftKey ? "step" : null;
  const move = {
    ArrowLeft: () => skip(key, -1),
    ArrowRight: () => skip(key, 1),
    PageUp: () => skip("round", -1),
    PageDown: () => skip("round", 1),
    Home: () => show(0),
    End: () => show(last),
  }[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move();
};
seats.forEach((seat, number) =>
  seat.querySelectorAll(".sheet button").forEach((button, line) => {
    button.onmouseenter = button.onfocus = button.onclick = () => highlight(number, line);
    button.onmouseleave = button.onblur = () => highlight(number);
  }),
);
show(0);
