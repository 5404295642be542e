// One piece under one model: the verdict, the chart, and the reasons, each of which points at its chords.
// `verdicts.py` gives every mark, count and rounded figure. Nothing here reads the rest of the page's data.

const classesOf = (verdict) => verdict.perCents.map(([name]) => name);

/** `options` are those of `reasonsFor`. */
function pieceSheetOf(piece, verdict, tables, options) {
  const chart = new Chart(piece, tables.chords);
  return [
    pieceHeading(piece),
    verdictSummary(piece, verdict),
    chartSection(chart),
    reasonsFor(verdict, chart, tables, options),
    perCentBars(verdict),
  ];
}

function pieceHeading(piece) {
  const about = [piece.title && piece.id, piece.key && `in ${piece.key}`].filter(Boolean);
  return [sheetTitle(piece.title || piece.id), el("p.about", about.join(" · "))];
}

function verdictSummary(piece, verdict) {
  const perCent = new Map(verdict.perCents).get(verdict.label);
  return [
    el(
      "p.verdict",
      pill(verdict.label),
      el("span", `${perCent}% likely${verdict.doubtful ? ", on too little evidence" : ""}.`),
      piece.truth && agreement(piece.truth, verdict),
    ),
    verdict.summary && el("p.summary", verdict.summary),
    notices(verdict.notes),
  ];
}

function agreement(truth, verdict) {
  if (verdict.mistake) return el("b.wrong", `✗ It is labelled ${truth}.`);
  return el("span", truth === verdict.label ? "✓ Its label agrees." : `Its label, ${truth}, is none of the model's classes.`);
}

function chartSection(chart) {
  const key = "Under the chords is the source's analysis. C: and c: start a major and a minor key, |PAC is a cadence, and } ends a phrase.";
  return [el("h3", "Chords", playButton("Play the whole piece", () => chart.steps)), chart.isAnalysed && el("p.about", key), chart.element];
}

function perCentBars(verdict) {
  const entries = verdict.perCents.map(([name, perCent]) => [name, perCent / 100, `${perCent}%`]);
  return [el("h3", "How likely each class is"), el("div.chances", bars(entries))];
}

/** `rule` is the row whose chords are marked at first. `ruleAddress(row)` leads to a row, if the page shows the model. */
function reasonsFor(verdict, chart, tables, { rule, ruleAddress } = {}) {
  const holding = verdict.reasons.filter((reason) => reason.marks);
  const other = verdict.others.find((reason) => reason.row === rule);
  const first = other ?? holding.find((reason) => reason.row === rule) ?? holding.at(verdict.rule ? -1 : 0);
  const words = (reason) => [sentence(tables.words[reason.words]), reason.count && el("small.count", reason.count)];
  const item = (reason, said) => reasonItem(reason, words(reason), said, chart, reason === first);
  if (verdict.rule) return pathReasons(verdict, item, words, ruleAddress);
  return verdict.points ? pointsReasons(verdict, item) : hintReasons(verdict, item, other);
}

function reasonItem({ row, marks, quote }, words, said, chart, isFirst) {
  const choice = el("input", { type: "radio", name: "reason", onchange: () => chart.mark(marks) });
  const play = playButton(`Play ${quote}`, () => {
    choice.click();
    return withRests(chart.runs(marks));
  });
  if (isFirst) {
    choice.checked = true;
    chart.mark(marks);
  }
  const text = el("span", words, el("small.quote", quote));
  return el("li.reason", { "data-row": row }, el("label", choice, text, said), marks.length > 0 && play);
}

function pathReasons(verdict, item, words, ruleAddress) {
  const items = [];
  let lacking = [];
  const flush = () => {
    if (lacking.length) items.push(el("li.lacks", lackingItem(lacking)));
    lacking = [];
  };
  for (const reason of verdict.reasons) {
    if (reason.marks) {
      flush();
      items.push(item(reason, el("b.said", "✓ yes")));
    } else lacking.push(words(reason));
  }
  flush();
  const title = `Rule ${verdict.rule}`;
  const rule = ruleAddress ? el("a", { href: ruleAddress(verdict.row) }, title) : title;
  items.push(el("li.lacks", el("span", "So ", rule, " applies"), pill(verdict.label)));
  return [el("h3", "Its path through the tree"), el("ol.reasons", items)];
}

/** A long chain of noes is folded, so that the yeses stand out. */
function lackingItem(questions) {
  if (questions.length === 1) return [el("span", questions[0]), el("b.said", "✗ no")];
  const list = el("ul.lacking", questions.map((words) => el("li", words)));
  return [el("details", el("summary", `${number(questions.length)} questions in a row`), list), el("b.said", "✗ no")];
}

/** The points of the verdict and of its nearest rival, as a sum. */
function pointsReasons(verdict, item) {
  const names = classesOf(verdict);
  const given = (points, words = signed) =>
    el("span.said", verdict.contenders.map((label) => el("span", named(names[label]), el("b", ` ${words(points[label])}`))));
  return [
    el("h3", `Points from ${counted(verdict.reasons.length, "rule")}`),
    el(
      "ol.reasons",
      el("li.sum", el("span", "Every piece starts with"), given(verdict.start)),
      verdict.reasons.map((reason) => item(reason, given(reason.points))),
      el("li.sum", el("span", "In all"), given(verdict.points, number)),
    ),
    el("h3", "Points of each class"),
    el("div.totals", pointBars(names, verdict.points)),
  ];
}

/** A rule's bars show how much it gives or takes. Totals rise from the lowest, which may be under zero. */
function pointBars(names, points, words = number) {
  const floor = Math.min(0, ...points);
  const lengths = points.map((each) => (words === signed ? Math.abs(each) : each - floor));
  const most = greatest(lengths) || 1;
  return bars(names.map((name, index) => [name, lengths[index] / most, words(points[index])]));
}

function hintReasons(verdict, item, other) {
  const names = classesOf(verdict);
  const hint = (reason) => item(reason, el("span.said", direction(...reason.speaks.map((label) => names[label]), named)));
  return [
    other && [el("h3", "The chosen pattern"), el("ol.reasons", hint(other))],
    el("h3", "The main patterns that the trees found in it"),
    el("p.about", "These are hints: the vote draws on many more."),
    el("ol.reasons", verdict.reasons.map(hint)),
  ];
}
