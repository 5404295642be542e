// One piece: the verdict, the chart, and the reasons, each of which points at its chords in the chart.

function pieceSheetOf(piece, vocabulary, rule) {
  const chart = new Chart(piece, vocabulary);
  const asked = askedOf(piece);
  const holding = asked.filter((index) => holdsIn(piece, rows[index]));
  const ranked = report.nests ? holding.reverse() : byWeight(piece, holding);
  const first = ranked.includes(rule) ? rule : ranked[0];
  const reason = (index, mark) => reasonItem(piece, index, chart, mark, index === first);
  const reasons = report.nests ? pathReasons : piece.points ? pointsReasons : hintReasons;
  return [
    verdictOn(piece, classNames, piece.key && `in ${engraved(piece.key)}`),
    piece.points && el("p", score(piece)),
    piece.doubtful &&
      el("p.notice", `Too little evidence: it has too few chord changes${piece.short ? " for any rule to match" : ""}.`),
    el("h3", "Chords", playButton("Play the whole piece", () => chart.steps)),
    chart.element,
    reasons(piece, ranked, reason),
    chancesOf(piece, classNames),
  ];
}

/** The class with the most points, and its nearest rival. */
function contenders(piece) {
  const label = classNames.indexOf(piece.label);
  const rivals = piece.points.map((points, index) => (index === label ? -Infinity : points));
  return [label, rivals.indexOf(Math.max(...rivals))];
}

function score(piece) {
  const [label, rival] = contenders(piece);
  return `${counted(piece.points[label], "point")}, against ${piece.points[rival]} for ${classNames[rival]}.`;
}

/** How far a scorecard's rule puts the verdict ahead. */
function lead(piece, row) {
  const [label, rival] = contenders(piece);
  return row.points[label] - row.points[rival];
}

/** What speaks most for the verdict comes first. A forest's rows are in order of importance already. */
function byWeight(piece, holding) {
  const weight = (row) => (row.points ? lead(piece, row) : Number(classNames[row.label] === piece.label));
  return holding.sort((one, other) => weight(rows[other]) - weight(rows[one]));
}

function reasonItem(piece, index, chart, mark, isFirst) {
  const match = piece.matches[rows[index].pattern];
  const choice = el("input", { type: "radio", name: "reason", onchange: () => chart.mark(match) });
  const words = sentence(rows[index].question);
  const play = playButton(`Play ${chart.quote(match)}`, () => {
    choice.click();
    return withRests(chart.runs(match));
  });
  if (isFirst) {
    choice.checked = true;
    chart.mark(match);
  }
  const text = el("span", words, el("small.quote", chart.quote(match)));
  return el("li.reason", el("label", choice, text, mark), match.length > 0 && play);
}

function pathReasons(piece, _, reason) {
  const items = [];
  let lacking = [];
  const flush = () => {
    if (lacking.length) items.push(el("li.lacks", lackingItem(lacking)));
    lacking = [];
  };
  for (const index of pathTo(piece.row)) {
    if (holdsIn(piece, rows[index])) {
      flush();
      items.push(reason(index, el("b.said", "✓ yes")));
    } else if (rows[index].question) lacking.push(sentence(rows[index].question));
  }
  flush();
  const rule = el("a", { href: address({ rule: piece.row }) }, rows[piece.row].title);
  items.push(el("li.lacks", el("span", "So ", rule, " applies"), pill(piece.label)));
  return [el("h3", "Its path through the tree"), el("ol.reasons", items)];
}

/** A long chain of noes is folded, so that the yeses stand out. */
function lackingItem(questions) {
  const list = el("ul.lacking", questions.map((words) => el("li", words)));
  const folded = el("details", el("summary", `${number(questions.length)} questions in a row`), list);
  return [questions.length > 1 ? folded : el("span", questions[0]), el("b.said", "✗ no")];
}

function pointsReasons(piece, ranked, reason) {
  const pointsFor = (row, label) => el("span", named(classNames[label]), el("b", ` ${signed(row.points[label])}`));
  const given = (row) => el("span.said", contenders(piece).map((label) => pointsFor(row, label)));
  return [
    el("h3", `${counted(ranked.length, "rule")} of ${rows.length} fit it`),
    el("ol.reasons", ranked.map((index) => reason(index, given(rows[index])))),
    el("h3", "Points in all"),
    pointBars(piece.points),
  ];
}

function hintReasons(_, ranked, reason) {
  const favoured = (row) => el("span.said", direction(classNames[row.label], classNames[row.against], named));
  return [
    el("h3", `It has ${ranked.length} of the ${counted(rows.length, "leading pattern")}`),
    el("p.about", `These are hints: the verdict is a vote that draws on ${counted(report.tested, "pattern")}.`),
    el("ol.reasons", ranked.map((index) => reason(index, favoured(rows[index])))),
  ];
}
