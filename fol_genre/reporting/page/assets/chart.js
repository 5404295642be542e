// Chords on the page: a pattern's example, and a piece's chart.

const chordStep = ({ symbol, notes }) => ({ notes, element: el("span.chord", symbol) });

/** An example's words are chords, and signs such as its key and bar lines, which have no notes. */
function example(pattern) {
  if (!pattern.example.length) return null;
  const step = (word) => (word.notes ? chordStep(word) : { element: el("span.sign", word.symbol) });
  const runs = pattern.example.map((run) => run.map(step));
  const chords = runs.map((run) => run.filter((each) => each.notes));
  return el(
    "span.example",
    playButton(`Play ${chords.flat().map((each) => each.element.textContent).join(" ")}`, () => withRests(chords)),
    runs.map((run, index) => [index > 0 && el("span", "…"), run.map((each) => each.element)]),
  );
}

/** With more chords to a bar than this, a line holds two bars instead of four. */
const CROWDED_BAR = 2.5;

class Chart {
  constructor(piece, chords) {
    this.isAnalysed = Boolean(piece.numerals);
    this.steps = piece.chords.map((chord) => chordStep(chords[chord]));
    this.steps.forEach(({ element }, index) => {
      element.classList.toggle("repeated", element.textContent === this.steps[index - 1]?.element.textContent);
      if (piece.numerals) element.dataset.numeral = piece.numerals[index];
      if (piece.times) element.dataset.time = piece.times[index];
    });
    const headings = new Map(piece.sections.map(([start, name]) => [start, el("b.section", name)]));
    this.element = el(
      piece.barSteps ? "div.chart.barred" : "div.chart",
      { tabindex: 0, role: "group", "aria-label": "Chord chart" },
      piece.barSteps ? this.bars(piece.barSteps, headings) : this.steps.map((step, index) => [headings.get(index), step.element]),
    );
    this.element.classList.toggle("dense", this.steps.length > CROWDED_BAR * this.element.children.length);
  }

  /** A bar without a chord of its own holds the one before. A section may start inside a bar, and splits it. */
  bars(barSteps, headings) {
    const cells = [];
    let bar = 0;
    barSteps.forEach((step, index) => {
      // The first step is only the number of the first bar, which is late in a part of a piece.
      for (let held = 1; index > 0 && held < step; held++) cells.push(el("span.bar.held", { "data-bar": bar + held }));
      bar += step;
      if (step !== 0 || index === 0 || headings.has(index)) {
        cells.push(headings.get(index), el(bar ? "span.bar" : "span.bar.pickup", { "data-bar": bar || "pickup" }));
      }
      cells.at(-1).append(this.steps[index].element);
    });
    return cells;
  }

  /** `marks` has runs of chords, each chord as its distance from the one before. */
  runs(marks) {
    let index = 0;
    return marks.map((run) => run.map((distance) => this.steps[(index += distance)]));
  }

  mark(marks) {
    for (const { element } of this.steps) element.classList.remove("matched");
    const matched = this.runs(marks).flat();
    for (const { element } of matched) element.classList.add("matched");
    if (matched.length) requestAnimationFrame(() => revealInChart(matched[0].element));
  }
}

/** Scrolls the chart alone, where `scrollIntoView` would move the whole sheet. */
function revealInChart(chord) {
  const chart = chord.closest(".chart");
  const top = chord.getBoundingClientRect().top - chart.getBoundingClientRect().top;
  if (top < 0 || top > chart.clientHeight - 70) chart.scrollTop += top - 55;
}
