// Starting, opening, sharing and explaining.

import { bookmarkOf, remembered } from "./bookmarks.js";
import { $, element, fillList, fillSelect } from "./dom.js";
import { Refused, ask, go, run, screen } from "./session.js";
import { language, translate } from "./words.js";

for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();

async function goAndClose(request) {
  await go(request);
  document.querySelector("dialog[open]")?.close();
  scrollTo(0, 0);
}

// A file goes as bytes, since the library knows better than the page how it may be encoded.
async function chosenFile(id) {
  const [file] = $(id).files;
  return file && btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

// A new game or table.

async function offerSetUp() {
  const file = await chosenFile("content");
  const { variants, variant, boards, seats } = await ask({ do: "set_up", variant: $("variant").value || "base", file });
  fillSelect("variant", variants, variant);
  fillSelect("layout", boards, $("layout").value);
  const [min, max] = seats;
  Object.assign($("players"), { min, max, value: Math.max(min, Math.min(max, $("players").value || 3)) });
  $("variant").disabled = Boolean(file);
}

$("open-new").onclick = () =>
  run(async () => {
    $("content").value = "";
    await offerSetUp();
    $("leaving").hidden = screen?.mode !== "play";
    $("new").showModal();
  });
$("variant").onchange = $("content").onchange = () => run(offerSetUp);
$("new-form").onsubmit = (event) => {
  event.preventDefault();
  const request = { do: event.submitter.value === "score" ? "new_table" : "new_game", with_bots: $("new-bots").checked };
  run(async () => {
    const setUp = { variant: $("variant").value, board: $("layout").value, players: $("players").valueAsNumber };
    if ($("new").open) await goAndClose({ ...request, ...setUp, file: await chosenFile("content") });
  });
};

// Opening a file, or what this browser has had open.

export async function reopen(key) {
  try {
    await goAndClose({ do: "show", key, bookmark: bookmarkOf(key) });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    await goAndClose({ do: "show", key, bookmark: {} }); // A plugin may have changed under the draft.
  }
}

export function offerSaved() {
  const button = ({ key, title, time }) => {
    const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return element("button", { onclick: () => run(() => reopen(key)) }, title, element("small", {}, when));
  };
  fillList("kept", remembered().map(button));
  $("saved").showModal();
}

$("open-saved").onclick = offerSaved;
$("file").onclick = () => void ($("file").value = ""); // Or the same file, once mended, would be no change.
$("file").onchange = () => run(async () => $("file").value && goAndClose({ do: "open", file: await chosenFile("file") }));

$("open-play-on").onclick = () => {
  if (screen.can_play_on === false) return;
  fillSelect("own-seat", screen.seats.map(({ name }, seat) => [seat, name]), screen.next_seat ?? screen.shown);
  $("play-on").showModal();
};
$("start-here").onclick = () => {
  const request = { do: "play_on", seat: Number($("own-seat").value), with_bots: $("play-on-bots").checked };
  run(() => $("play-on").open && goAndClose(request));
};

// Sharing. The link's game is after its `#`, which a browser sends to no host.

async function offerLink() {
  $("link").value = $("copied").textContent = "";
  const { link } = await ask({ do: "share", secrets: $("share-secrets").checked });
  const move = screen.mode === "replay" ? { move: screen.bookmark.move } : {};
  $("link").value = new URL(`${location.pathname}#${new URLSearchParams({ link, ...move })}`, location);
}

async function download(secrets) {
  const { text, filename } = await ask({ do: "share", secrets });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: filename }).click();
}

$("open-share").onclick = () =>
  run(() => {
    $("share-secrets").checked = false;
    $("share-reveal").hidden = !screen.has_secrets;
    $("share").showModal();
    return offerLink();
  });
$("share-secrets").onchange = () => {
  $("link").value = "";
  run(offerLink);
};
$("download").onclick = () => run(() => download($("share-secrets").checked));
$("download-now").onclick = () => run(() => download(false));
$("copy").onclick = async () => {
  if (!$("link").value) return;
  $("link").select();
  try {
    await navigator.clipboard.writeText($("link").value);
    $("copied").textContent = translate("The link is copied.");
  } catch {
    $("copied").textContent = translate("This browser does not let the page copy. Copy the selected link yourself.");
  }
};

// Explaining a score, and the rules.

$("sheet").onclick = ({ target }) =>
  target.name &&
  run(async () => {
    const { title, picture, items } = await ask({ do: "explain", seat: Number(target.value), category: target.name });
    $("explained").textContent = title;
    $("explained-board").innerHTML = picture;
    const showOnly = (places) => (event) => {
      for (const mark of $("explained-board").querySelectorAll("[data-highlight]")) {
        mark.toggleAttribute("hidden", !places.includes(mark.dataset.highlight));
      }
      for (const each of $("items").querySelectorAll("button")) each.setAttribute("aria-pressed", each === event.target);
    };
    fillList("items", items.map(({ text, places }) => element("button", { onclick: showOnly(places) }, text)));
    $("explanation").showModal();
  });

$("open-help").onclick = () =>
  run(async () => {
    $("rules-sheet").srcdoc = (await ask({ do: "rules" })).sheet;
    $("help").showModal();
  });
