// Puts the page of an evaluation, a comparison or a reproduction together.

const { figures = [] } = report;
const RULES_AT_ONCE = 12;

function figureTile([value, meaning, list]) {
  const content = [el("b", value), el("span", meaning)];
  return list ? el("a.figure", { href: address({ list }) }, content) : el("div.figure", content);
}

function experimentTable() {
  const cells = ({ accuracy, stderr, others }) => [
    el("td", el("b", accuracy), el("small", ` ± ${stderr}`)),
    others.map((each) => el("td", each)),
  ];
  const row = ({ task, mc, here, paper }, index) => {
    const opens = task !== report.experiments[index - 1]?.task;
    const name = opens && el("tr.task", el("th", { scope: "rowgroup", colspan: 9 }, task));
    return [name, el("tr", el("th", { scope: "row" }, mc), cells(here), cells(paper))];
  };
  const titles = (...names) => names.map((name) => el("th", { scope: "col" }, name));
  const sources = ["This corpus", "The paper"].map((name) => el("th.source", { colspan: 4 }, name));
  const measures = ["Accuracy", "Baseline", "Nodes", "Literals"];
  const head = el("thead", el("tr", el("td"), sources), el("tr", titles("MC", ...measures, ...measures)));
  return section(
    "Table 3: accuracy and size",
    el("p.advice", "MC is the fewest pieces in a leaf. The baseline is the accuracy of always naming the largest class."),
    scrolling("Accuracy and size", el("table.experiments", head, el("tbody", report.experiments.map(row)))),
  );
}

function ruleItem(rule, evidence) {
  const words = el("div", el("p", sentence(rule.words)), el("code.clause", rule.clause));
  return el("li", direction(rule.label, rule.against), words, evidence);
}

function recurringRules(run, _, shown) {
  const item = (rule) =>
    ruleItem(
      rule,
      el(
        "div.evidence",
        el("b", `${rule.folds} of ${run.folds} folds`),
        el("span", `in ${rule.support} of test pieces`),
        rule.precision && el("span", `right for ${rule.precision} of those`),
      ),
    );
  const list = (rules) => el("ol.rules", rules.map(item));
  const advice = run.recurring.length
    ? "Patterns that several folds learned, judged on those folds' test pieces. A tree's pattern counts only where it is asked."
    : "No pattern was learned by more than one fold.";
  return section(
    run.name ? `Recurring rules: ${run.name}` : "Recurring rules",
    el("p.advice", advice),
    foldedAfter(Math.ceil(RULES_AT_ONCE / shown.length), run.recurring, list),
  );
}

function matrices(run) {
  const linkTo = (truth, label) => addressIn(run, { truth: run.classes[truth], label: run.classes[label] });
  const here = matrix(run.published ? "This corpus" : "", run.classes, run.confusion, linkTo);
  const both = el("div.side-by-side", here, run.published && matrix("The paper", run.classes, run.published));
  return el("div.matrices", run.name && el("h3", run.name), both);
}

const groups = [...new Set(runs.map((run) => run.group))];
const runsIn = (group) => runs.filter((run) => run.group === group);
const chooser = el(
  "select",
  { "aria-label": "Experiments", onchange: () => (location.hash = addressIn(runsIn(chooser.value)[0])) },
  groups.map((group) => el("option", group)),
);
const matrixPlace = el("div.side-by-side");
const rulePlace = el("div");
const plots = section("Accuracy against size", el("div.side-by-side", report.plots.map(plot)));
const confusion = section(
  report.paper ? "Table 4: what was taken for what" : "What was taken for what",
  el("p.advice.screen-only", groups.length > 1 && chooser, "Choose a cell to see its pieces."),
  matrixPlace,
);
const everyPiece = el("a.screen-only", "Search the pieces");
const paperRule = (rule) => ruleItem(rule, bars(rule.coverage));

filled(document.querySelector("main"), [
  el(
    "header",
    el("h1", report.headline),
    report.paper && el("p", "Tables 3 and 4, and the rules of section 4.5, of ", el("cite", report.paper), "."),
    el("p.advice", report.method, " ", everyPiece),
    notices(report.notices),
  ),
  figures.length > 0 && el("div.figures", figures.map(figureTile)),
  report.experiments && experimentTable(),
  runs.length > 1 ? [confusion, plots] : el("div.side-by-side.halves", confusion, plots),
  rulePlace,
  report.paperRules && section("Section 4.5: the paper's rules on this corpus", el("ol.rules", report.paperRules.map(paperRule))),
  howToRepeat(),
]);

let shownGroup = null;

function mark({ piece, ...state }) {
  const run = runOf(state);
  if (shownGroup !== run.group) {
    chooser.value = shownGroup = run.group;
    const shown = runsIn(shownGroup);
    everyPiece.href = addressIn(report.compares ? runs[1] : shown[0], { list: "all" });
    matrixPlace.replaceChildren(...shown.map(matrices));
    if (run.folds > 1) rulePlace.replaceChildren(...shown.map(recurringRules));
  }
  for (const link of document.querySelectorAll(".matrix a, a.figure")) {
    link.classList.toggle("chosen", link.hash === address(state));
  }
}

followAddress({ ...judgedSheets(await unpackBulk()), mark });
