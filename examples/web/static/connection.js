// Carries a request to `answer` in answers.py: on the server, or in a worker where there is none.

import { settings } from "./settings.js";
import { translate } from "./words.js";

export class NoAnswer extends Error {}

async function askServer(request) {
  try {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
    return await (await fetch("answer", { ...post, signal: AbortSignal.timeout(60_000) })).json();
  } catch {
    throw new NoAnswer(translate("The server does not answer. Check that it is running."));
  }
}

let worker;

// session.js sends one request at a time, so the next message is the reply.
async function askWorker(request) {
  worker ??= new Worker("worker.js", { type: "module" });
  worker.postMessage(request);
  let timer;
  const { data: reply } = await new Promise((settle) => {
    worker.onmessage = worker.onerror = settle;
    timer = setTimeout(settle, 300_000, {}); // Pyodide says nothing if its largest file fails to come.
  });
  clearTimeout(timer);
  if (reply) return reply;
  worker.terminate();
  worker = undefined;
  throw new NoAnswer(translate("The game could not be loaded or saved."));
}

export const send = settings.hasServer ? askServer : askWorker;
