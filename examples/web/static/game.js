// Shows what the server sends, and sends back what was chosen. It knows no rules.
const $ = (id) => document.getElementById(id);
const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};
const fill = (id, lines) => $(id).replaceChildren(...lines.map((line) => element("li", {}, ...[line].flat())));
const swatch = (colour) => element("span", { className: "swatch", style: `--colour: ${colour}` });

// The key in the address lets a reload, or another language, go on with the same game.
const game = () => `/games/${location.hash.slice(1)}`;
onhashchange = () => location.reload();
let data, events = [], finger, lastMove;

// Talking to the server.

class Refused extends Error {}

async function ask(path, query = {}, body = undefined) {
  const address = `${path}?${new URLSearchParams({ lang: document.documentElement.lang, ...query })}`;
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const offline = () => Promise.reject(new Error($("message").dataset.offline));
  const response = await fetch(address, { ...(body && post), signal: AbortSignal.timeout(30_000) }).catch(offline);
  const answer = await response.json().catch(offline);
  if (!response.ok) throw new Refused(answer.message);
  return answer;
}

// Asks for the view, and replaces the events from the last step that we saw.
async function refresh(choice = "") {
  const since = data?.view.step ?? 0;
  data = await ask(game(), { since, choice });
  events = [...events.filter((event) => event.step < since), ...data.events];
  draw();
}

async function send(path, body, query) {
  try {
    await ask(`${game()}/${path}`, query, body);
  } catch (error) {
    if (error instanceof Refused) await refresh(data.choice); // Another tab may have played on.
    throw error;
  }
  await refresh(data.view.pending.length ? data.choice : "");
}

const play = (action) => send(`steps/${data.view.step}`, action, { hold: "" });
const legal = (type) => data.view.legal_actions.map((each) => each.action).filter((action) => action.type === type);

async function start() {
  const { key } = await ask("/games", { variant: $("variant").value }, {});
  history.replaceState(null, "", `#${key}`);
  [data, events] = [undefined, []];
  await refresh();
}

// Runs one task at a time, and shows why it failed.
async function run(task) {
  document.body.ariaBusy = "true";
  const error = await task().catch((failure) => failure);
  $("message").textContent = error?.message ?? "";
  $("retry").hidden = !error || error instanceof Refused;
  document.body.ariaBusy = "false";
}

// Taps and keys.

const handler = (task) => async (event) => {
  if (document.body.ariaBusy === "true") return;
  await run(() => task(event));
  // A key, unlike a tap, has no click count. Its focus goes on to what comes next.
  const next = ["#board [tabindex='0']", ".choice", "#log:not([hidden])", "#end"];
  if (!event.detail) next.map((selector) => document.querySelector(selector)).find(Boolean).focus();
};

// Where the finger really landed: phones shift a click towards whatever is clickable nearby.
onpointerdown = ({ x, y }) => void (finger = { x, y });

// A second tap on the same spot, even a slow one, is no second move.
const move = (task) => handler(async (event) => {
  const tap = finger;
  if (event.detail && lastMove && Date.now() - lastMove.time < 800 && distance(tap, lastMove) < 14) return;
  await task(event);
  lastMove = { ...tap, time: Date.now() };
});

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const centre = (node) => new DOMPoint().matrixTransform((node.transform.baseVal.length ? node : node.firstChild).getScreenCTM());
const nearest = (nodes, point) => [...nodes].sort((a, b) => distance(centre(a), point) - distance(centre(b), point))[0];
const marks = () => $("board").querySelectorAll("[data-highlight]");

// The place that a tap means, legal or not: the server says what is wrong with it.
function placeAt(tap) {
  const parcel = nearest($("board").querySelectorAll("[data-parcel], [data-tile]"), tap);
  const name = parcel.dataset.parcel ?? parcel.dataset.tile, reach = parcel.getBoundingClientRect().width;
  if (distance(centre(parcel), tap) > reach * 0.8) return undefined;
  if (data.choices[data.choice].action.type !== "lay_sidewalk") return { at: name };
  const edge = nearest(marks(), tap);
  if (distance(centre(edge), tap) < reach * 0.4) return { edge: edge.dataset.highlight };
  const sixths = Math.round((Math.atan2(tap.y - centre(parcel).y, tap.x - centre(parcel).x) * 3) / Math.PI);
  return { edge: `${name}:${["E", "SE", "SW", "W", "NW", "NE"].at(sixths)}` };
}

$("board").onclick = move(async ({ detail, target }) => {
  if (!data?.choice) throw new Refused($("prompt").textContent);
  const place = detail ? placeAt(finger) : data.moves[target.closest("[data-highlight]")?.dataset.highlight];
  if (place) await play({ ...data.choices[data.choice].action, ...place });
});
$("board").onkeydown = (event) => {
  const turn = { ArrowRight: 0, ArrowDown: 0.5, ArrowLeft: 1, ArrowUp: 1.5 }[event.key];
  if (turn !== undefined) {
    const from = centre(event.target), way = { x: Math.cos(turn * Math.PI), y: Math.sin(turn * Math.PI) };
    const ahead = (mark) => (centre(mark).x - from.x) * way.x + (centre(mark).y - from.y) * way.y;
    const beyond = [...marks()].filter((mark) => ahead(mark) > 1);
    nearest(beyond, { x: from.x + 20 * way.x, y: from.y + 20 * way.y })?.focus();
  } else if (["Enter", " "].includes(event.key)) {
    if (!event.repeat) $("board").onclick(event);
  } else return;
  event.preventDefault();
};
$("undo").onclick = move(() => send("undo", data.undo));
$("discard").onclick = move(() => play(legal("discard").find((action) => action.zone === data.choice)));
$("end").onclick = move(() => {
  const [decline] = legal("end_turn");
  return send(`steps/${data.view.step}${decline ? "" : "/finish"}`, decline ?? {});
});
$("retry").onclick = handler(() => (location.hash ? refresh(data?.choice) : start()));
$("start").onclick = handler(start);
$("open-help").onclick = () => $("help").showModal();
$("open-new").onclick = () => $("new").showModal();
for (const link of document.querySelectorAll("footer a")) link.onclick = () => void (link.hash = location.hash);

// Drawing.

function draw() {
  const { view, words, choices, choice, boards } = data;
  const done = !view.is_over && !view.to_act.includes(view.player);
  const isNews = ({ type, player, step }) =>
    type === "game_over" || (type === "bonus_won" && player === view.player && step >= view.step - 1 && !data.undo);
  $("heading").textContent = words.heading;
  $("money").textContent = `$${view.players[view.player].money}`;
  $("news").textContent = events.filter(isNews).map((event) => event.text).join(" ");
  $("prompt").textContent = view.is_over ? "" : (choices[choice]?.prompt ?? $("prompt").dataset[done ? "done" : "pick"]);
  $("choices").replaceChildren(...Object.entries(choices).map(([key, { colour, label }]) =>
    element("button", { className: "choice", ariaPressed: key === choice, onclick: handler(() => refresh(key)) }, swatch(colour), label)));
  Object.assign($("discard"), { hidden: false, textContent: words.discard, disabled: !(choice && legal("discard").length) });
  Object.assign($("end"), { className: done ? "main" : "", disabled: !done && !legal("end_turn").length });
  Object.assign($("log"), { hidden: !view.is_over, href: `${game()}/log` });
  $("undo").disabled = !data.undo;

  $("board").innerHTML = boards[view.player];
  $("board").firstChild.role = "group";
  marks().forEach((mark, number) => {
    const price = mark.textContent;
    if (price) mark.classList.add(price === "$0" ? "free" : "priced");
    Object.assign(mark, { role: "button", ariaLabel: `${mark.dataset.highlight} ${price}`, tabIndex: number ? -1 : 0 });
  });

  $("others").replaceChildren(...view.players.slice(1).map(({ name, money }, index) =>
    element("figure", { innerHTML: boards[index + 1] }, element("figcaption", {}, `${name} · $${money}`))));
  const row = (tag, head, cells) => element("tr", {}, element(head ? "th" : "td", {}, head), ...cells.map((cell) => element(tag, {}, cell)));
  $("sheet").replaceChildren(
    row("th", "", view.players.map((player) => player.name)),
    ...Object.entries(words.categories).map(([key, name]) => row("td", name, view.players.map((player) => player.score[key]))),
  );
  fill("rules", words.rules);
  fill("bonuses", words.bonuses);
  fill("zones", words.zones.map(([colour, name, ability]) => [swatch(colour), element("b", {}, ` ${name} `), ability]));
  fill("story", events.filter((event) => event.type !== "player_finished").map((event) => event.text).reverse());
}

await run(location.hash ? refresh : start);
