// Where this browser was in each game or table: the drafted moves, the chosen tile, the replay's move.

const PREFIX = "subdivision:";

export function remember({ key, title, bookmark }) {
  localStorage.setItem(PREFIX + key, JSON.stringify({ key, title, bookmark, time: Date.now() }));
}

// Latest first.
export const remembered = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .sort((a, b) => b.time - a.time);

export const bookmarkOf = (key) => remembered().find((each) => each.key === key)?.bookmark;
