"use strict";
const byId = (id) => document.getElementById(id);
const { frames, steps, changes, pieces, reasons, seats, words } = JSON.parse(byId("data").textContent);
const last = frames.length - 1;
let now = 0;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const picture = (list, name) => [...byId(list).children].find((each) => each.dataset.name === name).firstChild.outerHTML;
const drawn = (numbers) => [...numbers].map((number) => pieces[number]).join("");
const toggle = (set, numbers) => numbers.forEach((number) => set.delete(number) || set.add(number));

// A seat as it stands now: its changes so far, added up.
function standing(seat) {
  const sum = { tiles: new Set(), sidewalks: new Set(), lines: new Map() };
  for (const change of changes[seat].filter((each) => each.frame <= now)) {
    sum.latest = change;
    toggle(sum.tiles, change.tiles);
    toggle(sum.sidewalks, change.sidewalks);
    for (const [category, [points, why, toggled]] of Object.entries(change.lines)) {
      const marks = sum.lines.get(category)?.marks ?? new Set();
      toggle(marks, toggled);
      sum.lines.set(category, { points, why, marks });
    }
  }
  return sum;
}

// Adds a seat's panel to the page, and returns the function that brings it up to date.
function addSeat([name, colour, card], seat) {
  const panel = byId("seats").appendChild(byId("seat").content.firstChild.cloneNode(true));
  const part = (selector) => panel.querySelector(selector);
  const buttons = panel.querySelectorAll(".sheet button");
  let shown, pinned, pointed;
  panel.style.setProperty("--seat", colour);
  part("h2").textContent = name;
  part(".card").textContent = card;

  // Shows what earned one line of the sheet, or with no line, the latest piece.
  function explain() {
    const line = shown.lines.get(pointed ?? pinned);
    part(".marks").innerHTML = drawn(line?.marks ?? (frames[now].actor === seat ? frames[now].marks : []));
    part(".marks").append(...panel.querySelectorAll("[data-route]"));
    const why = line?.why.map((number) => reasons[number]) ?? [];
    if (line && !why.length) why.push(["0", words.nothing]);
    part(".why ul").replaceChildren(...why.map(([points, note]) => element("li", {}, element("b", {}, points), " ", note)));
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.category === pinned);
  }

  for (const button of buttons) {
    const { category } = button.dataset;
    button.onpointerenter = (event) => event.pointerType === "mouse" && ((pointed = category), explain());
    button.onpointerleave = () => ((pointed = undefined), explain());
    button.onclick = () => {
      [pinned, pointed] = [pinned === category ? undefined : category, undefined];
      explain();
      if (pinned) for (const each of [part(".board"), part(".why")]) each.scrollIntoView({ block: "nearest" });
    };
  }

  return () => {
    const before = shown?.latest;
    shown = standing(seat);
    const { due, money, total, hand } = shown.latest;
    if (shown.latest !== before) {
      const won = steps[frames[now].step].winners.includes(seat);
      part(".badge").textContent = won ? `★ ${words.winner}` : due ? words.due : "";
      part(".money").textContent = `$${money}`;
      part(".total b").textContent = total;
      part(".hand").innerHTML = hand.map((zone) => picture("key", zone)).join("");
      part(".tiles").innerHTML = drawn(shown.tiles);
      part(".sidewalks").innerHTML = drawn(shown.sidewalks);
      for (const button of buttons) button.lastChild.textContent = shown.lines.get(button.dataset.category)?.points ?? 0;
    }
    explain();
  };
}

const remark = (className, text) => (text ? [element("span", { className }, text)] : []);
const told = (frame) => [frame.text, ...remark("comment", frame.comment), ...remark("review", frame.review)];

// Adds a line to a list, which leads to a frame.
function addLink(list, index, content) {
  const line = element("li", {}, element("button", { onclick: () => follow(index) }, ...content));
  if (frames[index].actor !== null) line.style.setProperty("--seat", seats[frames[index].actor][1]);
  return byId(list).appendChild(line);
}

const updates = seats.map(addSeat);
const story = frames.map((frame, index) => addLink("story", index, told(frame)));
frames.forEach((frame, index) => {
  if (frame.review) addLink("review", index, [element("small", {}, steps[frames[index - 1].step].heading), frame.review]);
});

function show(index) {
  now = Math.max(0, Math.min(last, index));
  const step = steps[frames[now].step];
  byId("heading").textContent = step.heading;
  byId("latest").replaceChildren(...told(frames[now]));
  byId("die").innerHTML = step.die ? picture("dice", step.die) : "";
  byId("slider").value = now;
  byId("counter").textContent = `${now} / ${last}`;
  const shift = (byId("cursor").dataset.span * now) / Math.max(last, 1);
  byId("cursor").setAttribute("transform", `translate(${shift})`);
  byId("bonuses").querySelectorAll("small").forEach((note, tile) => (note.textContent = step.bonuses[tile]));
  updates.forEach((update) => update());
  story.forEach((line, at) => (line.className = at > now ? "later" : at === now ? "now" : ""));
  byId("story").scrollTop = byId("story").scrollHeight;
  for (const button of document.querySelectorAll("nav button")) {
    button.disabled = now === (button.id.startsWith("next") ? last : 0);
  }
  document.documentElement.style.setProperty("--top", `${byId("top").offsetHeight}px`);
}

// Also brings the board of whoever acted into sight.
function follow(index) {
  show(index);
  byId("seats").children[frames[now].actor ?? 0].scrollIntoView({ block: "nearest" });
}

// Goes to the first frame of the next, or of this or the previous, turn or round.
function skip(unit, direction) {
  const key = (index) => ({ action: index, turn: frames[index].step, round: steps[frames[index].step].round })[unit];
  let index = now + direction;
  while (index > 0 && index < last && key(index) === key(index - 1)) index += direction;
  const stacked = byId("seats").lastChild.offsetTop > byId("seats").firstChild.offsetTop;
  (unit === "action" && stacked ? follow : show)(index);
}

for (const unit of ["action", "turn", "round"]) {
  byId(`previous-${unit}`).onclick = () => skip(unit, -1);
  byId(`next-${unit}`).onclick = () => skip(unit, 1);
}
byId("slider").oninput = (event) => show(Number(event.target.value));
document.onkeydown = (event) => {
  const unit = event.shiftKey ? "turn" : "action";
  const move = {
    ArrowLeft: () => skip(unit, -1),
    ArrowRight: () => skip(unit, 1),
    PageUp: () => skip("round", -1),
    PageDown: () => skip("round", 1),
    Home: () => show(0),
    End: () => show(last),
  }[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move();
};

// The address keeps the move. Browsers ration changes to it, so it waits for a key or drag to end.
for (const type of ["click", "keyup", "change"]) {
  addEventListener(type, () => {
    if (location.hash !== `#${now}`) history.replaceState(null, "", `${location.href.split("#")[0]}#${now}`);
  });
}
onhashchange = () => follow(parseInt(location.hash.slice(1)) || 0);
onhashchange();
