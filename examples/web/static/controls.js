// The board and the buttons under it: playing a turn, stepping through a replay, entering a table.

import { placeAt, placeInFocus } from "./board.js";
import { $ } from "./dom.js";
import { draw } from "./drawing.js";
import { go, run, screen, show } from "./session.js";

// Where the finger really landed: phones shift a click towards whatever is clickable nearby.
let finger;
onpointerdown = ({ clientX, clientY }) => void (finger = { x: clientX, y: clientY });

// A click that a key made has no count.
const isKey = (event) => event.detail === 0;

// A second tap on the same spot, even a slow one, is no second move. Nor is a second Enter,
// since the focus first goes where Enter does nothing.
let lastMove;
async function move(event, task) {
  if (isKey(event)) {
    $("says").focus();
    await run(task);
    if (document.activeElement === $("says") && Object.keys(screen.targets ?? {}).length) $("board").focus();
    return;
  }
  const isNear = lastMove && Math.hypot(finger.x - lastMove.x, finger.y - lastMove.y) < 14;
  if (isNear && Date.now() < lastMove.until) return;
  const tap = (lastMove = { ...finger, until: Infinity });
  await run(task);
  tap.until = Date.now() + 800;
}

// Playing. Moves go into the bookmark's draft, and only End turn changes the game.

const draft = (action) => action && show({ draft: [...screen.bookmark.draft, action] });
const endTurn = () => go({ do: "end_turn" });

$("choices").onclick = async (event) => {
  const choice = event.target.closest("button")?.value;
  if (!choice) return;
  lastMove = undefined;
  await run(() => show({ choice }));
  if (isKey(event) && Object.keys(screen.targets ?? {}).length) $("board").focus();
};

$("board").onclick = (event) => {
  const tap = finger;
  const place = () => (isKey(event) ? placeInFocus(event) : placeAt(tap, screen.wants === "edge"));
  if (screen.mode === "score") run(() => edit(screen.targets[place()]?.edit));
  else if (!isKey(event) || place()) move(event, () => screen.wants && place() && draft({ ...screen.move, [screen.wants]: place() }));
};

$("take").onclick = (event) => move(event, () => draft(screen.take?.move));
$("hint").onclick = () => run(() => screen.mode === "play" && go({ do: "hint" }));

$("undo").onclick = () => {
  lastMove = undefined;
  run(() => screen.bookmark.draft.length && show({ draft: screen.bookmark.draft.slice(0, -1) }));
};

$("end").onclick = (event) =>
  move(event, () => {
    if (!screen.end?.warning) return screen.end && endTurn();
    $("warning").textContent = screen.end.warning;
    $("give-up").showModal();
  });

$("end-anyway").onclick = (event) => {
  $("give-up").close();
  move(event, endTurn);
};

// Replaying.

const slider = $("move");
slider.oninput = () => run(() => slider.valueAsNumber !== screen.bookmark.move && show({ move: slider.valueAsNumber }));
for (const [id, by] of [["earlier", -1], ["later", 1]]) {
  $(id).onclick = () => {
    slider.valueAsNumber += by;
    slider.oninput();
  };
}
$("secrets").onchange = ({ target }) => run(() => show({ secrets: target.checked }));
$("resume").onclick = () => run(() => show({ move: null, secrets: false }));
$("replay").onclick = $("replay-over").onclick = () => run(() => show({ move: 0 }).then(() => scrollTo(0, 0)));

// Entering a real table.

const edit = (changes, seat = screen.bookmark.seat) => changes && go({ do: "edit", edit: changes, seat });

$("seat").onchange = ({ target: { value } }) => run(() => show({ seat: Number(value) }));
$("fields").onchange = ({ target }) => {
  const value = target.type === "number" ? target.valueAsNumber : target.value;
  const putBack = (error) => {
    $(target.id)?.blur();
    draw(screen);
    throw error;
  };
  run(() => edit({ field: target.name, value }, Number(target.dataset.seat)).catch(putBack));
};
