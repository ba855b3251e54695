// How this copy of the page is served, and its translations. Flask or the build writes the file.

export const settings = await (await fetch("settings.json")).json();
