// Opens what the address names, or else the last game, or else a new one.

import { remembered } from "./bookmarks.js";
import "./controls.js";
import { offerSaved, reopen } from "./dialogs.js";
import { $, element } from "./dom.js";
import { Refused, go, run, screen, show } from "./session.js";
import { settings } from "./settings.js";
import { speak } from "./words.js";

async function openAddress() {
  const { link, move, key = remembered()[0]?.key } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  try {
    if (link) await go({ do: "open", link, move });
    else await (key ? reopen(key) : go({ do: "new_game" }));
  } catch (error) {
    if (error instanceof Refused) {
      $("loading").textContent = error.message;
      offerSaved();
    }
    throw error;
  } finally {
    $("open-new").disabled = $("open-saved").disabled = false;
  }
}

function languageLink([code, { name }]) {
  const link = element("a", { href: `?lang=${code}`, lang: code }, name);
  link.onclick = (event) => {
    event.preventDefault();
    history.replaceState(null, "", link.search + location.hash);
    localStorage.setItem("subdivision-language", code);
    speak(code);
    run(() => screen && show());
  };
  return link;
}

$("languages").append(...Object.entries(settings.languages).map(languageLink));
onhashchange = () => run(openAddress);
run(openAddress);
