// Puts the page of a model together.

/** How to draw the rows, and how to read them, by what they have. */
function layoutOfRows() {
  if (report.nests) {
    return [
      questionsDiagram,
      "Start at the top. A no leads straight down; a yes leads to a verdict, or to the indented questions.",
    ];
  }
  if (report.start) {
    return [pointsDiagram, "Add up the points of every rule that fits the piece. The class with the most wins."];
  }
  return [
    rankingDiagram,
    `The trees vote. Of the ${counted(report.tested, "pattern")} that they look for, these tell them the most.`,
  ];
}

const ruleAddress = (rule) => address({ rule });
const [draw, advice] = layoutOfRows();
const drawing = draw();
const clauses = el("input", { type: "checkbox", onchange: () => drawing.classList.toggle("with-clauses") });
const legend = classNames.map((name, index) => el("li", named(name), el("small", number(report.counts[index]))));

filled(document.querySelector("main"), [
  el(
    "header",
    el("h1", report.headline),
    el("p.advice", advice, " Under each pattern is an example to play."),
    report.remark && el("p.notice", report.remark),
    el(
      "div.tools",
      el("ul.legend", legend),
      el("label", clauses, " Show clauses"),
      report.pieces > 0 && el("a.button", { href: address({ all: 1 }) }, `Try ${counted(report.pieces, "piece")}`),
    ),
  ),
  drawing,
  section("How it was learned", provenance()),
  report.credits.length > 0 &&
    section("Credits for the training pieces", el("ul.credits", report.credits.map((each) => el("li", each)))),
]);

const { pieces, tables } = await unpackBulk();

function homeSheet(group) {
  if (!pieces.length) {
    return [
      sheetTitle("Choose a row"),
      el("p", "Its rule appears here: in words, as chords to play and as a clause."),
      el("p.about", "A page exported with a corpus also shows how the model judges each piece."),
    ];
  }
  return [
    sheetTitle("Pieces"),
    el("p.about", "Choose a piece to see why it got its verdict, or a row of the model to see its pieces."),
    pieceList(pieces, group),
  ];
}

followAddress({
  pieces,
  showGroup: (group) => (rows[group.rule] ? ruleSheet(group.rule, pieces) : homeSheet(group)),
  showPiece: ({ piece, rule }) => pieces[piece] && pieceSheetOf(pieces[piece], pieces[piece], tables, { rule, ruleAddress }),
  mark: ({ piece, rule }) => markDiagram(drawing, rule, pieces[piece]),
});
