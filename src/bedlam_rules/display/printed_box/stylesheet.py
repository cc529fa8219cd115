"""How the printed box looks."""

STYLESHEET = """
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; }
* { -webkit-print-color-adjust: exact; }
body { font-family: "Trebuchet MS", "Noto Sans", system-ui, sans-serif; color: #22252b; }
.page, .rules { width: var(--across); max-width: 100%; margin-inline: auto; }
.page { height: var(--down); break-after: page; direction: ltr; gap: 3mm;
  display: flex; flex-direction: column; align-items: center; justify-content: center; }
.note { display: none; }
@media screen {
  body { background: #dcdde2; }
  .page, .rules { max-width: none; background: white; margin-block: 6mm;
    border-block: var(--border) solid white; box-shadow: 0 1mm 4mm #0003; }
  .page { box-sizing: content-box; }
  .note { display: block; padding: 4mm; text-align: center; background: #2c3260; color: white; }
}

.fit { display: flex; align-items: center; justify-content: center; text-align: center; flex: none;
  line-height: 1.15; font-weight: bold; position: relative; overflow-wrap: anywhere; }
.caption { font-weight: normal; color: #60646c; }
.picture { position: relative; display: grid; place-items: center; flex: none; }
.picture > i { position: absolute; inset: 0; }
.shape { display: block; background: var(--mid); clip-path: var(--shape); }
.art, .part-piece, .part-crown { background: center / contain no-repeat; }
.photo > .art { background-size: cover; background-position: var(--kept); border-radius: inherit; }
:is(.panel, .square) > .photo { position: absolute; width: auto !important;
  height: auto !important; inset: 0; border-radius: inherit; }
.sign { overflow-wrap: normal; white-space: nowrap; }

.cards { position: relative; flex: none; display: grid; }
.backs { direction: rtl; }
.cut { position: absolute; background: black; box-shadow: 0 0 0 .25mm white; }
.card { direction: ltr; display: flex; flex-direction: column; align-items: center;
  background-color: var(--fill); color: var(--ink); }
.whole { background: white center / cover no-repeat; }
.panel { flex: 1; width: 100%; position: relative; display: grid; place-items: center;
  border-radius: calc(4 * var(--unit)); }
.front > .panel { background: var(--pale); color: #22252b;
  box-shadow: 0 0 0 calc(.4 * var(--unit)) var(--line); }
.index { position: absolute; top: 0; left: 0; display: flex; align-items: center;
  gap: var(--unit); padding: calc(1.5 * var(--unit)); }
.index > .shape { width: calc(4.5 * var(--unit)); aspect-ratio: 1; background: var(--line); }
.with-photo > .panel { flex: none; height: calc(56 * var(--unit)); }
.with-photo > .fit { flex: auto; }
.photo ~ .index { padding: var(--unit); border-radius: 0 0 40%; background: var(--fill); }
.photo ~ .index > .shape { background: var(--ink); }
.line { font-weight: normal; font-style: italic; align-items: start; }
.whole > .line { margin-top: auto; align-items: center; border-radius: calc(2 * var(--unit));
  box-shadow: 0 0 0 var(--unit) white; background: white; color: #22252b; }
.turned { inset: auto 0 0 auto; rotate: 180deg; }
.badge { position: absolute; top: calc(2 * var(--unit)); right: calc(2 * var(--unit));
  padding: 0 calc(2 * var(--unit)); border-radius: calc(4 * var(--unit));
  background: #22252b; color: white; }
.back { --fill: #2c3260; --ink: #fff4d6; }
.back > .panel { border: calc(.6 * var(--unit)) solid #f2b632; }
.back .shape { position: absolute; width: calc(7 * var(--unit)); aspect-ratio: 1; }

.board { display: grid; background: #2c3260; color: #fff4d6; }
.tile { background: #2c3260; color: white; }
.row { display: flex; }
.square { position: relative; display: grid; place-items: center; background: var(--pale);
  color: #22252b; border: solid #2c3260; border-width: .3mm 1mm; }
.square > .photo { inset: 2mm; box-shadow: 0 0 0 2mm var(--fill); }
.with-arrows .square > .photo { inset: 22%; box-shadow: 0 0 0 1.2mm var(--fill); }
.mark { position: absolute; top: 2%; right: 2%; width: 19%; padding: 2.5%; border-radius: 50%; }
.mark > .shape { aspect-ratio: 1; background: var(--line); }
.photo + .mark { top: 0; right: 0; width: 24%; padding: 4%; border-radius: 0 0 0 30%;
  background: var(--fill); }
.photo + .mark > .shape { background: var(--ink); }
.with-arrows .mark { right: 19%; }
.with-arrows .photo + .mark { width: 20%; padding: 3%; top: 4%; border-radius: 25% 25% 0 0; }
.number { align-self: center; text-align: center; font: bold 3.8mm/1.2 sans-serif; }
.band { display: flex; flex-direction: column; align-items: center; justify-content: center; }
.far { background: #f2b632; color: #22252b; }
.start { background: #1d7a46; }
.lanes { width: 100%; display: flex; justify-content: space-around; margin-top: 1.5mm; }
.lanes b { width: 10mm; height: 10mm; display: grid; place-items: center; font-size: 5mm;
  border: .6mm solid white; border-radius: 50%; background: var(--fill); color: var(--ink); }
.advice { font-weight: normal; }
.with-arrows { position: relative; }
.over-lanes { position: absolute; z-index: 1; display: flex; }
.arrows { position: relative; overflow: hidden; }
.arrows > svg { display: block; width: 100%; height: 100%; }
.ladder { color: #12803c; } .snake { color: #d21f26; }
.arrows g { fill: currentColor; stroke: white; stroke-width: 1.5; stroke-linejoin: round; }
.arrows .halo { fill: none; stroke-width: 7; }
.arrows .shaft { fill: none; stroke: currentColor; stroke-width: 4; }
.snake .shaft { stroke-dasharray: 9 3; }
.crowned { position: absolute; display: grid; aspect-ratio: 1; place-items: center; }
.crowned.tail { right: 1%; translate: 0 -50%; border-radius: 50%; background: white;
  border: .5mm solid #22252b; }
.crowned.head { left: 14%; translate: 0 -100%; }
.crowned > svg, .crowned > i { width: 76%; height: 76%; }

.sets { width: 184mm; display: flex; flex-wrap: wrap; justify-content: center; gap: 4mm; }
.set { display: flex; align-items: center; gap: 1mm; }
.tent { border: .2mm solid black; }
.tent > :first-child { rotate: 180deg; border-top: .3mm dashed; }
.piece, .crown { position: relative; display: grid; place-items: center; }
.piece { font-size: 11mm; background: var(--fill); color: var(--ink); }
u { text-decoration-thickness: .12em; text-underline-offset: .08em; }
.part-piece { width: 17mm; height: 17mm; margin-top: 1.3mm; padding: 1mm; border-radius: 3mm;
  background-color: white; background-origin: content-box; }
.part-piece + span { font-size: 6mm; line-height: 1; }
.crown { background: var(--pale); }
.part-crown { width: 17mm; height: 12mm; }
.crown > svg { width: 14mm; }
:is(.crown, .crowned) > svg { fill: #ffc933; stroke: #5a4300; stroke-linejoin: round; }

.rules { padding: 3.5mm calc((min(100%, var(--across)) - 182mm) / 2);
  font-size: 3.1mm; line-height: 1.22;
  overflow-wrap: anywhere; box-decoration-break: clone; -webkit-box-decoration-break: clone; }
header { background: #2c3260; color: #fff4d6; border-radius: 4mm; padding: 2.5mm 6mm 3.5mm;
  text-align: center; margin-bottom: 3mm; }
h1 { font-size: 9mm; line-height: 1.2; }
header p { margin-top: .8mm; font-size: 3.3mm; text-wrap: balance; }
header .hand { justify-content: center; margin: 2.5mm -4mm 0; gap: .4mm; }
.columns { columns: 2; column-gap: 8mm; }
.part, table, figure { break-inside: avoid; }
.part { padding-bottom: 2.5mm; }
h2 { font-size: 4.3mm; color: #2c3260; border-bottom: .6mm solid #f2b632; margin-bottom: 1.2mm; }
ul { padding-inline-start: 4.5mm; }
li { margin-bottom: .6mm; }
h1, p, td, th, span { unicode-bidi: plaintext; }
table { width: 100%; border-collapse: collapse; text-align: center; margin-bottom: 3mm; }
th { background: #2c3260; color: white; }
th, td { padding: .25mm 1.2mm; }
tr:nth-child(odd) td { background: #f1f0ea; }
.scoring { table-layout: fixed; }
.deck :is(td, th):not(:first-child) { white-space: nowrap; }
.deck :is(td, th):first-child { width: 43%; text-align: start; }
.deck tr:last-child td { font-weight: bold; }
.extras { display: flex; flex-wrap: wrap; gap: 1.5mm 6mm; margin-bottom: 3mm; }
.extras > div { display: flex; align-items: center; gap: 1.5mm; }
.label { padding: .3mm 2mm; border-radius: 3mm; background: #22252b; color: white; }
.examples { display: flex; flex-wrap: wrap; gap: 2mm 8mm; }
figure { min-width: 80mm; }
figure p { margin-top: .8mm; width: fit-content; }
.hand { display: flex; flex-wrap: wrap; gap: .8mm; }
.chip > .photo { border-radius: 1mm; }
.chip { padding: .4mm; border: .3mm solid var(--line); border-radius: 1.5mm; color: #22252b;
  background: var(--pale); }
.match { border-color: #22252b; box-shadow: 0 0 0 .35mm #22252b; }
.short, .short header p { font-size: 4mm; }
.short h2 { font-size: 5.4mm; }
.short :is(.part, table) { margin-bottom: 4mm; }
"""
