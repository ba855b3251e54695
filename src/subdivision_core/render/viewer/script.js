"use strict";
const byId = (id) => document.getElementById(id);
const { frames, steps, changes, pieces, reasons, notes, seats, scoring, words } = JSON.parse(byId("data").textContent);
const last = frames.length - 1;
let now = 0;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const drawn = (numbers) => numbers.map((number) => pieces[number]).join("");
const pointAt = (button, point) => {
  button.onpointerenter = (event) => event.pointerType === "mouse" && point(true);
  button.onpointerleave = (event) => event.pointerType === "mouse" && point(false);
};

// A seat as it stands now: its changes so far, each laid over the last.
const standing = (seat) => changes[seat].reduce((sum, each) => (each.frame <= now ? Object.assign(sum, each) : sum), {});
const layer = (facts, name) => drawn(Object.keys(facts).filter((key) => key.startsWith(name)).flatMap((key) => facts[key]));

// Adds a seat's panel to the page, and returns the function that brings it up to date.
function addSeat([name, colour, board], seat) {
  const panel = byId("seats").appendChild(byId("seat").content.firstChild.cloneNode(true));
  const part = (selector) => panel.querySelector(selector);
  const buttons = panel.querySelectorAll(".sheet button");
  const hint = part(".why small").textContent;
  let shown, pinned, pointed;
  panel.style.setProperty("--seat", colour);
  part("h2").textContent = name;
  part(".board").append(byId("boards").content.children[board].cloneNode(true));

  function mark(numbers) {
    const { advice } = frames[now];
    part(".marks").innerHTML = drawn([...new Set(numbers), ...(advice?.seat === seat ? advice.marks : [])]);
    part(".marks").append(...panel.querySelectorAll("[data-route]"));
  }

  // Shows what earned one line of the sheet. With no line, it shows the latest move.
  function explain() {
    const { actor, advice, marks } = frames[now];
    const category = pointed ?? pinned;
    const why = category ? shown[`line ${category}`][1].map((number) => reasons[number]) : [];
    const latest = actor === seat && advice?.seat !== seat ? marks : [];
    const all = category ? why.flatMap((reason) => reason[2]) : latest;
    if (category && !why.length) why.push(["0", words.nothing, []]);
    let chosen;
    const items = why.map(([points, note, own], index) => {
      const item = element("button", { ariaPressed: "false" }, element("b", {}, points), " ", note);
      pointAt(item, (isOn) => mark(isOn ? own : why[chosen]?.[2] ?? all));
      item.onclick = () => {
        chosen = chosen === index ? undefined : index;
        items.forEach((each, at) => (each.ariaPressed = at === chosen));
        mark(why[chosen]?.[2] ?? all);
      };
      return item;
    });
    mark(all);
    part(".why ul").replaceChildren(...items.map((item) => element("li", {}, item)));
    part(".why small").textContent = category ? new Map(scoring).get(category) ?? "" : hint;
    panel.classList.toggle("explaining", Boolean(pinned));
    for (const button of buttons) button.ariaPressed = button.dataset.category === pinned;
  }

  for (const button of buttons) {
    const { category } = button.dataset;
    pointAt(button, (isOn) => ((pointed = isOn ? category : undefined), explain()));
    button.onclick = () => {
      [pinned, pointed] = [pinned === category ? undefined : category, undefined];
      explain();
      document.documentElement.style.setProperty("--bottom", `${byId("bottom").offsetHeight}px`);
      if (!pinned) return;
      panel.scrollIntoView();
      part(".why li").scrollIntoView({ block: "nearest" });
    };
  }

  return () => {
    const before = shown?.frame;
    shown = standing(seat);
    const { advice, step } = frames[now];
    const [played, suggested] = advice?.seat === seat ? advice.zones.map((zone) => shown.hand.indexOf(zone)) : [];
    part(".badge").textContent = steps[step].winners?.includes(seat) ? `★ ${words.winner}` : shown.due ? words.due : "";
    part(".hand").replaceChildren(...shown.hand.map((zone, index) => {
      const tile = element("span", {}, byId("zones").children[zone].cloneNode(true));
      tile.classList.toggle("played", index === played);
      tile.classList.toggle("suggested", index === suggested);
      return tile;
    }));
    if (shown.frame !== before) {
      part(".money").textContent = `$${shown.money}`;
      part(".counters").textContent = shown.counters;
      part(".notes").replaceChildren(...shown.notes.map((number) => element("li", {}, notes[number])));
      part(".total b").textContent = shown.total;
      part(".tiles").innerHTML = layer(shown, "tile ");
      part(".sidewalks").innerHTML = layer(shown, "sidewalk ");
      for (const button of buttons) button.lastChild.textContent = shown[`line ${button.dataset.category}`][0];
    }
    explain();
  };
}

const span = (className, ...content) => element("span", { className }, ...content);
const told = ({ text, comment }) => [span("told", text), ...(comment ? [span("comment", comment)] : [])];
const advised = ({ lines }) => span("advice", ...["played", "suggested", "estimate"].map((name, n) => span(name, lines[n])));

// A line for a list, which leads to a frame.
function link(index, seat, content) {
  const line = element("li", {}, element("button", { onclick: () => follow(index, seat) }, ...content));
  line.style.setProperty("--seat", seats[seat]?.[1] ?? "#999");
  return line;
}

const updates = seats.map(addSeat);
const story = frames.map((frame, index) => byId("story").appendChild(link(index, frame.actor, told(frame))));

// Each seat's advice is listed together, the costliest first, and flagged on the slider.
seats.forEach(([name, colour], seat) => {
  const own = [...frames.keys()].filter((index) => frames[index].advice?.seat === seat);
  own.sort((one, other) => frames[other].advice.points - frames[one].advice.points);
  const lines = own.map((index) => {
    const { advice, step } = frames[index];
    byId("track").append(element("i", { style: `--seat: ${colour}; --at: ${index / last}` }));
    return link(index, seat, [element("small", {}, steps[step].heading), advised(advice)]);
  });
  if (own.length) byId("review").append(element("h3", { style: `color: ${colour}` }, name), element("ol", {}, ...lines));
});

function show(index) {
  now = Math.max(0, Math.min(last, index));
  const frame = frames[now];
  const { heading, die } = steps[frame.step];
  const { bonuses } = steps.slice(0, frame.step + 1).findLast((step) => step.bonuses);
  byId("heading").textContent = heading;
  byId("die").innerHTML = [...byId("dice").children].find((face) => face.dataset.name === die)?.innerHTML ?? "";
  byId("latest").replaceChildren(...told(frame), ...(frame.advice ? [advised(frame.advice)] : []));
  for (const box of byId("latest").children) box.tabIndex = 0; // A long one scrolls.
  byId("slider").value = now;
  byId("counter").textContent = `${now} / ${last}`;
  const shift = (byId("cursor").dataset.span * now) / Math.max(last, 1);
  byId("cursor").setAttribute("transform", `translate(${shift})`);
  byId("bonuses").querySelectorAll("small").forEach((note, tile) => (note.textContent = bonuses[tile]));
  updates.forEach((update) => update());
  story.forEach((line, at) => (line.className = at > now ? "later" : at === now ? "now" : ""));
  byId("story").scrollTop = byId("story").scrollHeight;
  for (const button of document.querySelectorAll("nav button")) {
    button.disabled = now === (button.id.startsWith("next") ? last : 0);
  }
}

// Brings a board into sight: by default that of whoever is advised, or else of whoever acted.
function reveal(seat) {
  byId("seats").children[seat ?? frames[now].advice?.seat ?? frames[now].actor ?? 0].scrollIntoView();
}

function follow(index, seat) {
  show(index);
  reveal(seat);
}

const isStacked = () => byId("seats").lastChild.offsetTop > byId("seats").firstChild.offsetTop;

// Goes to the first frame of the next, or of this or the previous, turn or round.
function skip(unit, direction) {
  const key = (index) => ({ action: index, turn: frames[index].step, round: steps[frames[index].step].round })[unit];
  let index = now + direction;
  while (index > 0 && index < last && key(index) === key(index - 1)) index += direction;
  go(index, unit === "action");
}

// Where the boards are not side by side, it follows the advice, and perhaps whoever acted.
function go(index, followsActor) {
  show(index);
  if (isStacked() && (followsActor || frames[now].advice)) reveal();
}

for (const unit of ["action", "turn", "round"]) {
  byId(`previous-${unit}`).onclick = () => skip(unit, -1);
  byId(`next-${unit}`).onclick = () => skip(unit, 1);
}
byId("slider").oninput = (event) => go(Number(event.target.value), false);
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
history.scrollRestoration = "manual";
onhashchange();
