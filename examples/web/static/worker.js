// What app.py does, with no server: Pyodide runs `answer`, and IndexedDB keeps the games.

import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

// The browser's own way refuses a host that does not know the type of a .wasm file.
WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports);

async function loadAnswer() {
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", location).href, createPyodideModule }),
    fetch("packages.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  return python.pyimport("subdivision_web.answers").answer;
}

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

function openGames() {
  const opening = indexedDB.open("subdivision");
  opening.onupgradeneeded = () => opening.result.createObjectStore("games");
  return finished(opening);
}

const ready = Promise.all([loadAnswer(), openGames()]);

// One transaction reads and writes, so two tabs cannot both move from the same position.
async function replyTo(request) {
  const [answer, database] = await ready;
  const games = database.transaction("games", "readwrite").objectStore("games");
  const result = answer(JSON.stringify(request), await finished(games.get(request.key ?? "")));
  const [text, saved] = result.toJs();
  result.destroy();
  const reply = JSON.parse(text);
  if (saved) games.put(saved, reply.key);
  await finished(games.transaction);
  return reply;
}

onmessage = async ({ data }) => postMessage(await replyTo(data).catch(console.error));
