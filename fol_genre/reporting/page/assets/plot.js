// Accuracy against the size of the model.

const PLOT = { width: 400, height: 250, left: 46, right: 386, top: 12, bottom: 208 };
/** The series differ in shape and fill as well as in colour. */
const MARKERS = ["M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0", "M-4,-4h8v8h-8z"];

/** Round values that enclose a range, and the function that places a value between two coordinates. */
function axis(least, most, finest, from, to) {
  const rough = Math.max((most - least) / 5, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(least / step);
  const last = Math.max(Math.ceil(most / step), first + 1);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    at: (value) => from + ((to - from) * (value / step - first)) / (last - first),
  };
}

function plot({ title, size, baseline, series }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const points = series.flatMap((each) => each.points);
  const reach = (sign) => [baseline, ...points.map((each) => each.accuracy + sign * each.stderr)];
  const x = axis(0, 1.08 * greatest(points.map((each) => each.size)), 1, left, right);
  const y = axis(Math.max(Math.min(...reach(-1)) - 0.02, 0), Math.min(greatest(reach(1)), 1), 0.01, bottom, top);
  const across = (name, value) => svg("path", { class: name, d: `M${left},${y.at(value)}H${right}` });
  const text = (atX, atY, anchor, words) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, words);
  const describe = (each, point) => `${each.name}, ${point.words} ${size}`;

  const drawn = series.map((each, index) => {
    const places = each.points.map((point) => `${x.at(point.size)},${y.at(point.accuracy)}`);
    const marker = (point, at) => {
      const error = y.at(0) - y.at(point.stderr);
      return svg(
        "g",
        { transform: `translate(${places[at]})` },
        svg("title", describe(each, point)),
        svg("path", { d: `M0,${-error}V${error}` }),
        svg("path", { class: "marker", d: MARKERS[index] }),
      );
    };
    const line = each.joined && svg("path", { d: `M${places.join("L")}` });
    return svg("g", { class: `series-${index}` }, line, each.points.map(marker));
  });
  const summary = series.flatMap((each) => each.points.map((point) => describe(each, point))).join("; ");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": summary },
    y.ticks.map((tick) => [across("grid", tick), text(left - 7, y.at(tick) + 4, "end", `${Math.round(100 * tick)}%`)]),
    x.ticks.map((tick) => text(x.at(tick), bottom + 17, "middle", number(tick))),
    text((left + right) / 2, height - 6, "middle", `${size} in the model`),
    across("baseline", baseline),
    text(right, y.at(baseline) - 5, "end", "always naming the largest class"),
    drawn.reverse(),
  );
  const key = series.map((each, index) => {
    const marker = svg("path", { class: "marker", d: MARKERS[index] });
    return el("li", svg("svg", { class: `series-${index}`, viewBox: "-7 -7 14 14" }, marker), each.name);
  });
  return el("figure.plot", el("figcaption", title && el("h3", title), el("ul.legend", key)), picture);
}
