"""How the printed box looks."""

STYLESHEET = """
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; }
* { -webkit-print-color-adjust: exact; }
body { font-family: "Trebuchet MS", "Noto Sans", system-ui, sans-serif; color: #22252b; }
.page { width: var(--across); height: var(--down); break-after: page; direction: ltr; gap: 3mm;
  display: flex; flex-direction: column; align-items: center; justify-content: center; }
.note { display: none; }
@media screen {
  body { background: #dcdde2; }
  .page, .rules { background: white; margin: 6mm auto; box-shadow: 0 1mm 4mm #0003; }
  .note { display: block; padding: 4mm; text-align: center; background: #2c3260; color: white; }
}

.fit { display: flex; align-items: center; justify-content: center; text-align: center; flex: none;
  line-height: 1.15; font-weight: bold; position: relative; overflow-wrap: anywhere; }
.caption { font-weight: normal; color: #60646c; }
.picture { position: relative; display: grid; place-items: center; flex: none; }
.picture > i { position: absolute; inset: 0; }
.shape { display: block; background: var(--mid); clip-path: var(--shape); }
.art { background: center / contain no-repeat; }
.sign { overflow-wrap: normal; white-space: nowrap; }

.cards { width: 189mm; height: 264mm; position: relative; flex: none;
  display: grid; grid-template: repeat(3, 88mm) / repeat(3, 63mm); }
.backs { direction: rtl; }
.card { width: 63mm; height: 88mm; padding: 3mm; direction: ltr; }
.cut::before, .cut::after { content: ""; position: absolute; }
.cut { position: absolute; }
.down { top: 0; height: 100%; }
.down::before, .down::after { height: 4mm; left: -.1mm; border-left: .2mm solid black; }
.down::before { top: -4.5mm; } .down::after { bottom: -4.5mm; }
.across { left: 0; width: 100%; }
.across::before, .across::after { width: 5mm; top: -.1mm; border-top: .2mm solid black; }
.across::before { left: -5.5mm; } .across::after { right: -5.5mm; }
.frame, .plate { height: 100%; border-radius: 4mm; position: relative; display: flex;
  flex-direction: column; align-items: center; justify-content: center; }
.frame { border: 1.2mm solid var(--ink); background: var(--pale); }
.frame > .picture { margin-top: 2mm; }
.name { position: absolute; bottom: 2.5mm; }
.index { position: absolute; top: 1.2mm; left: 1.2mm; display: grid; justify-items: center; }
.index > .shape { width: 4.5mm; height: 4.5mm; margin-top: .6mm; background: var(--ink); }
.turned { inset: auto 1.2mm 1.2mm auto; transform: rotate(180deg); }
.badge { position: absolute; top: 2.5mm; right: 3mm; padding: 0 2mm; border-radius: 4mm;
  background: #22252b; color: white; }
.plate { background: #2c3260; color: #fff4d6; }
.plate::before, .plate::after { content: ""; position: absolute; border: .6mm solid #f2b632; }
.plate::before { inset: 3mm; border-radius: 2mm; }
.plate::after { width: 48mm; height: 48mm; border-radius: 50%; border-style: dotted;
  border-width: 1mm; }

.tile { background: #2c3260; color: white; }
.row { display: flex; }
.square { position: relative; display: grid; place-items: center; background: var(--pale);
  color: #22252b; border: solid #2c3260; border-width: .3mm 1mm; }
.number { align-self: center; text-align: center; font: bold 3.8mm/1.2 sans-serif; }
.band { display: flex; justify-content: center; }
.far { background: #f2b632; color: #22252b; }
.start { background: #1d7a46; }
.jump { position: absolute; padding: .3mm 1.5mm; border-radius: 3mm; font-size: 3.6mm;
  border: .4mm solid #22252b; }
.out { top: .8mm; left: .8mm; } .home { bottom: .8mm; right: .8mm; }
.out::before { content: "\\25b2  "; } .home::before { content: "\\25bc  "; }
.ladder { background: white; } .snake { background: #22252b; color: white; }

.sets { width: 184mm; display: flex; flex-wrap: wrap; justify-content: center; gap: 4mm; }
.set { display: flex; align-items: center; gap: 1mm; }
.piece { width: 20mm; border: .2mm solid black; }
.piece b { height: 25mm; display: grid; place-items: center; font-size: 11mm; color: white;
  background: var(--ink); }
.piece b:first-child { transform: rotate(180deg); border-top: .3mm dashed white; }
.crown b { height: 12mm; background: var(--pale); }
.crown b:first-child { border-top-color: black; }
.crown svg { width: 14mm; fill: #ffc933; stroke: #5a4300; stroke-linejoin: round; }

.rules { width: var(--across); padding: 11mm 14mm; font-size: 3.15mm; line-height: 1.33;
  overflow-wrap: anywhere; box-decoration-break: clone; -webkit-box-decoration-break: clone; }
header { background: #2c3260; color: #fff4d6; border-radius: 4mm; padding: 4mm 6mm;
  text-align: center; margin-bottom: 4mm; }
h1 { font-size: 10mm; line-height: 1.2; }
header p { margin-top: .8mm; font-size: 3.5mm; }
header .hand { justify-content: center; margin-top: 2.5mm; }
.columns { columns: 2; column-gap: 8mm; }
.part, table, figure { break-inside: avoid; }
.part { padding-bottom: 2.5mm; }
h2 { font-size: 4.3mm; color: #2c3260; border-bottom: .6mm solid #f2b632; margin-bottom: 1.2mm; }
ul { padding-inline-start: 4.5mm; }
li { margin-bottom: .6mm; }
li, p, td, th { unicode-bidi: plaintext; }
table { width: 100%; border-collapse: collapse; text-align: center; margin-bottom: 3mm; }
th { background: #2c3260; color: white; }
th, td { padding: .4mm 1.2mm; }
tr:nth-child(odd) td { background: #f1f0ea; }
.scoring { table-layout: fixed; }
.deck :is(td, th):not(:first-child) { white-space: nowrap; }
.deck th:first-child { text-align: start; }
.examples { display: flex; flex-wrap: wrap; gap: 2mm 8mm; }
figure { flex: 1 1 80mm; }
figure p { margin-top: .8mm; }
.hand { display: flex; flex-wrap: wrap; gap: .8mm; }
.chip { padding: .4mm; border: .3mm solid var(--ink); border-radius: 1.5mm; color: #22252b;
  background: var(--pale); }
.match { border-color: #22252b; box-shadow: 0 0 0 .35mm #22252b; }
"""
