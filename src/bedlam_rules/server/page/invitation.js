// A room's link, to copy, share or scan. The lobby, the menu and a big screen each show it.

import { ask } from "./connection.js";
import { all, button, look, make } from "./dom.js";

const MILLISECONDS_TO_RETRY = 2000;

let retry;

export async function drawInvitations(room) {
  clearTimeout(retry);
  const answer = await ask("invitation", { room, page: location.origin + location.pathname });
  if (!answer?.link) {
    retry = setTimeout(() => drawInvitations(room), MILLISECONDS_TO_RETRY);
    return;
  }
  for (const place of all(".invitation")) place.replaceChildren(...parts(answer));
}

function parts({ link, note, qr }) {
  const box = Object.assign(make("input", "link"), { value: link, readOnly: true, dir: "ltr" });
  box.setAttribute("aria-label", note);
  box.onfocus = () => box.select();
  const copy = button(look.labels.button_copy, async () => {
    box.select();
    // A page on a home network is not secure, so it has only the older way to the clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    copy.classList.add("done");
  });
  const share = navigator.share && qr &&
    button(look.labels.button_share, () => navigator.share({ url: link }).catch(() => {}));
  return [
    qr ? Object.assign(make("img", "qr"), { src: qr, alt: "" }) : "",
    make("p", "", note),
    box,
    make("div", "row", copy, share),
  ];
}
