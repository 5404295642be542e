// A confusion matrix. Each cell is shaded by its share of its row.

/** `linkTo(truth, label)` gives the address of a cell's pieces; published figures have none. */
function matrix(title, names, rows, linkTo) {
  const cell = (truth, label) => {
    const count = rows[truth].counts[label];
    const share = rows[truth].shares[label];
    const words = `${counted(count, "piece")} labelled ${names[truth]} and named ${names[label]}`;
    const link = count && linkTo && el("a", { href: linkTo(truth, label), "aria-label": words }, number(count));
    const classes = [truth === label ? "right" : "mistaken", count === 0 && "empty"].filter(Boolean);
    return el(["td", ...classes].join("."), { "--share": share, title: words }, link || number(count));
  };
  const row = (name, truth) =>
    el(
      "tr",
      el("th", { scope: "row" }, named(name)),
      names.map((_, label) => cell(truth, label)),
      el("td.recall", rows[truth].recall),
    );
  const isCrowded = names.length > 4 || names.some((name) => name.length > 12);
  const table = el(
    isCrowded ? "table.matrix.many" : "table.matrix",
    { "--columns": names.length },
    el("caption", title),
    el(
      "thead",
      el(
        "tr",
        el("td.corner", "named →", el("br"), "labelled ↓"),
        names.map((name) => el("th", { scope: "col" }, el("span", name))),
        el("th.recall", { scope: "col" }, "right"),
      ),
    ),
    el("tbody", names.map(row)),
  );
  return scrolling(title || "Confusion matrix", table);
}
