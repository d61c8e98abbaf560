// Opens an example in the game's own page, which the report holds once.
"use strict";

const { shell, packed } = JSON.parse(document.getElementById("examples").textContent);
const dialog = document.getElementById("player");
const frame = dialog.querySelector("iframe");

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

async function play({ match, about }) {
  const page = new DOMParser().parseFromString(shell, "text/html");
  page.getElementById("game").textContent = (await unpacked(packed[match])).replaceAll("<", "\\u003c");
  dialog.querySelector("b").textContent = `Match ${match}: ${about}`;
  dialog.showModal();
  frame.srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
}

frame.addEventListener("load", () => {
  if (!dialog.open) return;
  frame.contentWindow.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.target.matches("#turn")) dialog.close();
  });
  frame.contentWindow.focus();
  frame.contentDocument.getElementById("play")?.click();
});
dialog.addEventListener("close", () => (frame.srcdoc = ""));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
for (const button of document.querySelectorAll("button[data-match]")) {
  button.addEventListener("click", () => play(button.dataset));
}
