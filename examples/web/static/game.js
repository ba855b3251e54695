// Shows what the server sends, and sends back what was clicked. It knows no rules.
const $ = (id) => document.getElementById(id);
const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};
const post = (url, body) =>
  fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

// The key in the address lets a reload go on with the same game.
if (!location.hash || !(await fetch(`/games/${location.hash.slice(1)}`)).ok) {
  history.replaceState(null, "", `#${(await (await post("/games")).json()).key}`);
}
const game = `/games/${location.hash.slice(1)}`;

// One request at a time, and the second half of a double click is no click.
const onClick = (task) => async (event) => {
  if (event.detail > 1 || document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  await task().catch((error) => ($("message").textContent = error));
  document.body.ariaBusy = "false";
};

async function play(step, action) {
  const response = await post(`${game}/steps/${step}`, action);
  $("message").textContent = response.ok ? "" : (await response.json()).message;
  await show();
}

function controls({ view, choice }) {
  const option = (key, zone, text) =>
    element("button", {
      className: "choice",
      ariaPressed: key === choice,
      style: `--colour: ${view.variant.zones.find((each) => each.id === zone).colour}`,
      onclick: onClick(() => show(key)),
    }, text);
  const act = (id, action, text) => element("button", { id, onclick: onClick(() => play(view.step, action)) }, text);
  const legal = (type) => view.legal_actions.map((each) => each.action).filter((action) => action.type === type);
  if (view.is_over) return [element("a", { id: "log", href: `${game}/log` }, "Download the log")];
  return [
    ...(view.pending.length ? [] : view.hand).map((zone) => option(zone, zone, zone)),
    ...view.pending.filter((each) => each.targets.length).map((each) => option(each.source, each.zone, `${each.source}: ${each.builds}`)),
    ...legal("discard").filter((action) => action.zone === choice).map((action) => act("discard", action, `Discard for $${view.variant.discard_income}`)),
    ...legal("end_turn").map((action) => act("end", action, "End turn")),
  ];
}

async function show(choice) {
  const data = await (await fetch(choice ? `${game}?choice=${choice}` : game)).json();
  const { view, boards, moves, story } = data;
  const step = view.turn ? `turn ${view.turn}: the die shows ${view.die}` : "bonus step";
  const winners = view.winners.map((seat) => view.players[seat].name).join(" and ");
  $("heading").textContent = view.is_over ? `Won by ${winners}` : `Round ${view.round}, ${step}`;
  const task = view.pending.length ? "Choose an activation, then where it builds." : "Choose a zone, then a parcel.";
  $("prompt").textContent = view.is_over ? "" : `You have $${view.players[0].money}. ${task}`;
  $("choices").replaceChildren(...controls(data));

  $("board").innerHTML = boards[0];
  for (const mark of $("board").querySelectorAll("[data-highlight]")) {
    mark.classList.toggle("priced", !["", "$0"].includes(mark.textContent));
    mark.onclick = onClick(() => play(view.step, moves[mark.dataset.highlight]));
  }
  $("others").replaceChildren(...view.players.slice(1).map(({ name, money }, index) =>
    element("figure", { innerHTML: boards[index + 1] }, element("figcaption", {}, `${name}, $${money}`))));
  const row = (...cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  $("sheet").replaceChildren(
    row("", ...view.players.map((player) => player.name)),
    ...Object.keys(view.players[0].score).map((key) => row(key, ...view.players.map((player) => player.score[key]))),
  );
  $("bonuses").replaceChildren(...view.bonuses.filter((tile) => !tile.winners).map((tile) =>
    element("li", {}, `Before round ${tile.round}, for ${tile.goal} (you have ${tile.progress[0]}): ${tile.reward}`)));
  $("story").replaceChildren(...story.reverse().map((text) => element("li", {}, text)));
}

await show();
document.body.ariaBusy = "false";
