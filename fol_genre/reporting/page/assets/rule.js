// One rule: in words, as chords and as a clause, with the pieces that it covers.

function ruleSheet(index, pieces) {
  const row = rows[index];
  const covered = pieces.filter(coveredBy(index));
  const condition = (pattern) => el("li", el("p", sentence(pattern.words)), example(pattern));
  const lacking = report.nests ? lackedAbove(index) : [];
  return [
    sheetTitle(row.title, row.decides ? " says " : row.against === null ? " leans to " : " speaks ", direction(classNames[row.label], classNames[row.against])),
    row.conditions.length > 0 && [
      el("h3", row.conditions.length > 1 ? "If the piece has all of these" : "If the piece has"),
      el("ul.conditions", row.conditions.map((pattern) => condition(patterns[pattern]))),
    ],
    lacking.length > 0 &&
      el(
        "details",
        el("summary", `${row.conditions.length ? "and" : "If"} it said no to ${earlier(lacking.length)}`),
        el("ul.lacking", lacking.map((above) => el("li", sentence(above.question)))),
      ),
    row.points && [el("h3", "Its points"), pointBars(row.points, signed)],
    row.uses && el("p.about", `The trees ask this ${counted(row.uses, "time")}.`),
    el("h3", "As a clause"),
    el("code.clause", row.clause),
    row.counts && [el("h3", "Training pieces that it covers"), coverage(classNames, row.counts, report.counts)],
    pieces.length > 0 && [
      el("h3", "Pieces on this page that it covers"),
      coverageOnPage(row, covered, pieces),
      pieceList(covered, { rule: index }),
    ],
  ];
}

const earlier = (count) => (count === 1 ? "the earlier question" : `${number(count)} earlier questions`);

/** A rule's bars show how much it gives or takes. Totals rise from the lowest, which may be under zero. */
function pointBars(points, words = number) {
  const floor = Math.min(0, ...points);
  const lengths = points.map((each) => (words === signed ? Math.abs(each) : each - floor));
  const most = greatest(lengths) || 1;
  return bars(classNames.map((name, index) => [name, lengths[index] / most, words(points[index])]));
}

function lackedAbove(index) {
  const after = pathTo(index).map((at) => rows[at]);
  return after.filter((row) => row.answer === "no").map((row) => rows[row.above]);
}

/** In a tree, a row's yes-branch is the row itself and the deeper rows straight below it. */
function coveredBy(index) {
  if (!report.nests) return (piece) => holdsIn(piece, rows[index]);
  let end = index + 1;
  while (rows[end]?.depth > rows[index].depth) end++;
  return (piece) => index <= piece.row && piece.row < end;
}

/** Left out where it would only repeat the training pieces' bars. */
function coverageOnPage(row, covered, pieces) {
  const tally = (some) => classNames.map((name) => some.filter((piece) => piece.truth === name).length);
  const [counts, totals] = [tally(covered), tally(pieces)];
  const repeats = String([counts, totals]) === String([row.counts, report.counts]);
  return sum(totals) > 0 && !repeats && coverage(classNames, counts, totals);
}
