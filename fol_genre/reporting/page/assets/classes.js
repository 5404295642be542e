// How classes are shown: by colour, and always by name or number as well.

const classNames = report.classes.map((each) => each.name);
const classesByName = new Map(report.classes.map((each) => [each.name, each]));

/** A piece may have a label that the model has never heard of. */
function colourOf(name) {
  const { colour, ink } = classesByName.get(name) ?? { colour: "#dddddd", ink: "#000000" };
  return { "--colour": colour, "--on-colour": ink };
}

const pill = (name) => el("span.pill", colourOf(name), name);
const named = (name) => el("span.named", colourOf(name), name);

/** The class that a rule speaks for, or else the word "against" and the class that it speaks against. */
const direction = (label, against, show = pill) => (against ? el("span.against", el("span", "against "), show(against)) : show(label));
const signed = (points) => `${points < 0 ? "−" : "+"}${number(Math.abs(points))}`;

/** A bar shared out among the classes. Hover, focus or a touch shows its counts. */
function mix(counts) {
  const present = classNames.map((name, index) => [name, counts[index]]).filter(([, count]) => count);
  const words = present.map(([name, count]) => `${number(count)} ${name}`).join("\n");
  const parts = present.map(([name, count]) => el("i", { ...colourOf(name), "--count": count }));
  const attributes = { tabindex: 0, role: "img", "aria-label": words };
  return el("span.mix", attributes, el("span.parts", parts), el("small", number(sum(counts))));
}

/** One bar for each entry `[class, share, words]`. */
function bars(entries) {
  return el(
    "div.bars",
    entries.map(([name, share, words]) => [
      el("span", name),
      el("span.track", el("i", { ...colourOf(name), "--share": share })),
      el("span.amount", words),
    ]),
  );
}
