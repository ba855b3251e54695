// The page's own sentences in the reader's language. The engine words everything about a game.

import { settings } from "./settings.js";

export let language;

export const translate = (english) => settings.languages[language].words[english] ?? english;

// Every text and label of index.html, with its English.
const texts = [document.head.querySelector("title"), ...document.body.querySelectorAll("*")]
  .flatMap((node) => [...node.childNodes, node.getAttributeNode("aria-label")])
  .filter((node) => node?.nodeType !== Node.COMMENT_NODE && node?.nodeValue?.trim())
  .map((node) => [node, node.nodeValue.trim()]);

export function speak(code) {
  language = document.documentElement.lang = code;
  for (const [node, english] of texts) node.nodeValue = translate(english);
}

function writingOf(code) {
  const { language, script } = new Intl.Locale(code).maximize();
  return `${language}-${script}`;
}

// The language of `?lang=`, or the one chosen last time, or the nearest to the browser's.
const ours = Object.keys(settings.languages);
const chosen = [new URLSearchParams(location.search).get("lang"), localStorage.getItem("subdivision-language")];
const nearest = navigator.languages.map((code) => ours.find((each) => writingOf(each) === writingOf(code)));
speak([...chosen, ...nearest, "en"].find((code) => ours.includes(code)));
