// The single keys, which a player may turn off.

import { $ } from "./dom.js";
import { device } from "./memory.js";

const box = $("use-keys").firstChild;

function apply() {
  document.body.classList.toggle("no-keys", !box.checked);
}

box.checked = device.get("single keys") !== "off";
apply();
box.onchange = () => {
  device.set("single keys", box.checked ? null : "off");
  apply();
};

/** Has `handle` take the keys that are pressed on a screen. It tells whether it used the key. */
export function onKey(screen, handle) {
  addEventListener("keydown", (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    const isOurs = box.checked && document.body.dataset.screen === screen && !isTaken;
    if (isOurs && handle(event)) event.preventDefault();
  });
}
