// Puts the page of an evaluation, a comparison or a reproduction together.

const { runs, figures = [], warnings = [], firstRun = 0 } = report;
const RULES_AT_ONCE = 12;
const runOf = (state) => (runs[state.run] ? state.run : firstRun);

function figureTile([value, meaning, outcomes], figure) {
  const content = [el("b", value), el("span", meaning)];
  if (!outcomes) return el("div.figure", content);
  return el("a.figure", { href: address({ run: runs.length - 1, figure }) }, content);
}

function experimentTable() {
  const cells = ({ accuracy, stderr, size, literals }) => [
    el("td", el("b", percent(accuracy, 1)), el("small", ` ± ${fixed(100 * stderr, 1)}`)),
    el("td", fixed(size, 1)),
    el("td", fixed(literals, 1)),
  ];
  const row = ({ task, mc, here, paper }, index) => {
    const opens = task !== report.experiments[index - 1]?.task;
    const name = el("th", { scope: "row" }, el(opens ? "span" : "span.unseen", task));
    return el(opens ? "tr.opening" : "tr", name, el("td", mc), cells(here), cells(paper));
  };
  const titles = (...names) => names.map((name) => el("th", { scope: "col" }, name));
  const sources = ["This corpus", "The paper"].map((name) => el("th.source", { colspan: 3 }, name));
  const measures = ["Accuracy", "Nodes", "Literals"];
  const head = el(
    "thead",
    el("tr", el("td", { colspan: 2 }), sources),
    el("tr", titles("Task", "MC", ...measures, ...measures)),
  );
  return section(
    "Accuracy and size",
    el("p.advice", "MC is the fewest pieces in a leaf. The paper's figures come from its authors' own pieces."),
    scrolling("Accuracy and size", el("table.experiments", head, el("tbody", report.experiments.map(row)))),
  );
}

function ruleItem(rule, evidence) {
  const words = el("div", el("p", rule.words), el("code.clause", rule.clause));
  return el("li", direction(rule.label, rule.against), words, evidence);
}

function recurringRules(run) {
  const item = (rule) =>
    ruleItem(
      rule,
      el(
        "div.evidence",
        el("b", `${rule.folds} of ${run.folds} folds`),
        el("span", `in ${percent(rule.support)} of test pieces`),
        rule.precision !== null && el("span", `right for ${percent(rule.precision)} of those`),
      ),
    );
  const list = (rules) => el("ol.rules", rules.map(item));
  const others = run.recurring.slice(RULES_AT_ONCE);
  const advice = run.recurring.length
    ? "Patterns that several folds learned, judged on those folds' test pieces. A tree's pattern counts only where it is asked."
    : "No pattern was learned by more than one fold.";
  return section(
    run.name ? `Recurring rules: ${run.name}` : "Recurring rules",
    el("p.advice", advice),
    list(run.recurring.slice(0, RULES_AT_ONCE)),
    others.length > 0 && el("details", el("summary", `${number(others.length)} more`), list(others)),
  );
}

function matrices(index) {
  const run = runs[index];
  const linkTo = (truth, label) => address({ run: index, truth, label });
  const here = matrix(run.published ? "This corpus" : "", run.classes, run.confusion, linkTo);
  return run.published ? [here, matrix("The paper", run.classes, run.published)] : [here];
}

const chooser = el(
  "select",
  { "aria-label": "Experiment", onchange: () => (location.hash = address({ run: chooser.value })) },
  runs.map((run, index) => el("option", { value: index }, run.name)),
);
const matrixPlace = el("div.side-by-side");
const rulePlace = el("div");
const plots = section("Accuracy against size", el("div.side-by-side", report.plots.map(plot)));
const confusion = section(
  "What was taken for what",
  el("p.advice", runs.length > 1 && chooser, "Choose a cell to see its pieces."),
  matrixPlace,
);
const everyPiece = el("a", "Search the pieces");
const paperRule = (rule) => ruleItem(rule, coverage(classNames, rule.counts, report.counts));

filled(document.querySelector("main"), [
  el("header", el("h1", report.headline), el("p.advice", report.method, " ", everyPiece)),
  figures.length > 0 && el("div.figures", figures.map(figureTile)),
  warnings.map((sentence) => el("p.notice", sentence)),
  report.experiments && experimentTable(),
  report.plots.length > 1 ? [plots, confusion] : el("div.side-by-side.halves", confusion, plots),
  rulePlace,
  report.paperRules && section("The paper's rules on this corpus", el("ol.rules", report.paperRules.map(paperRule))),
  section("To repeat this run", report.command ? el("code.command", report.command) : null, provenance()),
]);

const outcomes = (await unpackBulk()).map((run) =>
  run.map(([id, title, truth, label, chances, fold], index) => ({ index, id, title, truth, label, chances, fold })),
);

function showGroup(group) {
  const run = runs[runOf(group)];
  const all = outcomes[runOf(group)];
  const [truth, label] = [run.classes[group.truth], run.classes[group.label]];
  const [, meaning, chosen] = figures[group.figure] ?? [];
  let [title, pieces] = ["All the pieces", all];
  if (chosen) [title, pieces] = [`The ${meaning}`, chosen.map((index) => all[index])];
  else if (truth && label) {
    title = ["Labelled ", pill(truth), " and named ", pill(label)];
    pieces = all.filter((piece) => piece.truth === truth && piece.label === label);
  }
  return [sheetTitle(title), el("p.about", run.name), pieceList(pieces, group)];
}

function showPiece(state) {
  const { name, classes } = runs[runOf(state)];
  const piece = outcomes[runOf(state)][state.piece];
  return piece && [verdictOn(piece, classes, piece.fold && `fold ${piece.fold}`, name), chancesOf(piece, classes)];
}

let shownRun = null;

function mark({ piece, ...group }) {
  if (shownRun !== runOf(group)) {
    chooser.value = shownRun = runOf(group);
    everyPiece.href = address({ run: shownRun, all: 1 });
    matrixPlace.replaceChildren(...matrices(shownRun));
    if (runs[shownRun].folds > 1) rulePlace.replaceChildren(recurringRules(runs[shownRun]));
  }
  for (const link of document.querySelectorAll(".matrix a, a.figure")) {
    link.classList.toggle("chosen", link.hash === address(group));
  }
}

followAddress({ showGroup, showPiece, mark });
