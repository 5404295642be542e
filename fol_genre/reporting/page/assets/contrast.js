// Puts the page of a contrast together.

function figure() {
  const drawing = new DOMParser().parseFromString(report.figure, "image/svg+xml").documentElement;
  const file = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(report.figure)}`;
  const save = el("a", { href: file, download: "contrast.svg" }, "Save the figure");
  return el("figure", scrolling("The strongest patterns", drawing), el("figcaption.screen-only", el("span.if-narrow", "The figure scrolls sideways. "), save));
}

function findingItem(finding, label) {
  const [size, ...doubt] = finding.effect;
  const example = ([title, chords]) => el("li", el("cite", title), ": ", chords);
  const rates = bars(finding.bars);
  // Periods have no colours of their own.
  if (report.isTrend) for (const bar of rates.querySelectorAll("i")) filled(bar, [colourOf(label)]);
  return el(
    "li",
    el("div", el("p", finding.words), el("ul.examples", finding.examples.map(example)), el("code", finding.clause)),
    rates,
    el("div.effect", el("b", size), doubt.map((each) => el("span", each))),
  );
}

function findingSection({ title, label, legend, findings }) {
  const list = (some) => el("ol.findings", some.map((each) => findingItem(each, label)));
  return section(title, el("p.advice", legend), foldedAfter(report.top, findings, list));
}

filled(document.querySelector("main"), [
  el("header", el("h1", report.headline), el("p.advice", report.method)),
  notices(report.notes),
  report.figure && figure(),
  report.sections.map(findingSection),
  howToRepeat(),
]);
