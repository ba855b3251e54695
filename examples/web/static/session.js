// Asks for one thing at a time, and shows the reply or what went wrong.

import { remember } from "./bookmarks.js";
import { NoAnswer, send } from "./connection.js";
import { $ } from "./dom.js";
import { draw } from "./drawing.js";
import { language } from "./words.js";

export class Refused extends Error {}

// The last reply that was drawn.
export let screen;
export let waiting = 0;
let queue = Promise.resolve();

// A request about what is on the screen, unless it gives a key and a bookmark of its own.
export async function ask(request) {
  const reply = await send({ language, key: screen?.key, bookmark: screen?.bookmark, ...request });
  $("trouble").hidden = true;
  if (reply.refusal) throw new Refused(reply.refusal);
  for (const line of document.querySelectorAll(".refusal")) line.textContent = "";
  return reply;
}

export async function go(request) {
  screen = await ask(request);
  history.replaceState(null, "", `#${new URLSearchParams({ key: screen.key })}`);
  draw(screen);
  remember(screen);
}

export const show = (changes) => go({ do: "show", bookmark: { ...screen.bookmark, ...changes } });

// Runs a task after those before it, so that no tap is lost and each sees the last one's result.
export function run(task) {
  document.body.setAttribute("aria-busy", ++waiting > 0);
  queue = queue
    .then(task)
    .catch((error) => report(error, task))
    .finally(() => document.body.setAttribute("aria-busy", --waiting > 0));
  return queue;
}

function report(error, task) {
  if (error instanceof Refused) {
    (document.querySelector("dialog[open] .refusal") ?? $("refusal")).textContent = error.message;
    $("says").scrollTop = 0;
    return;
  }
  if (!(error instanceof NoAnswer)) reportError(error);
  document.querySelector("dialog[open]")?.close();
  $("trouble-text").textContent = error.message;
  $("trouble").hidden = false;
  $("retry").onclick = () => waiting || run(task);
}
