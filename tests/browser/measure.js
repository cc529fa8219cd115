// Lists what is wrong with the screen that is showing: small targets, faint text, names that are
// cut short, broken words, and a page that scrolls sideways.
() => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest(".unseen");
  const shown = (selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const isOff = (it) => it.closest("[aria-disabled=true], :disabled");
  const name = (it) => `${it.tagName}#${it.id}.${it.className} "${it.textContent.slice(0, 20)}"`;

  for (const target of shown("button, a, input, select").filter((it) => !isOff(it))) {
    // A tick box is tapped by its label too.
    const { width, height } = (target.type === "checkbox" ? target.closest("label") : target).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${name(target)} is ${width} by ${height}`);
  }

  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of ["white", ...layers]) {
      paint.fillStyle = colour;
      paint.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...paint.getImageData(0, 0, 1, 1).data]
      .map((it) => it / 255)
      .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = (it) => (it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : []);
  const hasWords = (it) => [...it.childNodes].some((node) => /[\p{L}\p{N}]/u.test(node.nodeValue ?? ""));
  for (const text of shown("*").filter((it) => hasWords(it) && !isOff(it))) {
    const layers = behind(text);
    const both = [luminance(layers), luminance([...layers, getComputedStyle(text).color])];
    const contrast = (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
    if (contrast < 4.5) faults.push(`${name(text)} has a contrast of ${contrast.toFixed(1)}`);
  }

  for (const label of shown(".card:not(.whole) .name")) {
    const words = document.createRange();
    words.selectNodeContents(label);
    const [inner, outer] = [words, label.parentElement].map((it) => it.getBoundingClientRect());
    const isOutside = inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom + 1;
    if (isOutside) faults.push(`${name(label)} is cut short`);
  }

  for (const label of shown(".card:not(.whole) .name, button, button span")) {
    for (const node of [...label.childNodes].filter((it) => it.nodeValue)) {
      for (const { index, 0: word } of node.nodeValue.matchAll(/[\p{sc=Latin}\p{sc=Hebrew}]+/gu)) {
        const letters = document.createRange();
        letters.setStart(node, index);
        letters.setEnd(node, index + word.length);
        if (letters.getClientRects().length > 1) faults.push(`${name(label)} breaks in "${word}"`);
      }
    }
  }

  for (const own of shown("#own")) {
    if (own.scrollHeight > own.clientHeight + 6) faults.push("the hand's panel is cut short");
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
};
