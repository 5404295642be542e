// The page's data, and the one way in which elements are made: a string always becomes text, never markup.
// The scripts of a page are joined into one module, so they share these names.

const report = JSON.parse(document.getElementById("report").textContent);

async function unpackBulk() {
  const packed = atob(document.getElementById("bulk").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** `el("a.row", {href}, ...children)`. The attributes may be left out; children may be nested or absent. */
function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return filled(element, rest);
}

function svg(tag, ...rest) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), rest);
}

function filled(element, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  for (const child of rest.flat(Infinity)) if (isPresent(child)) element.append(child);
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const greatest = (numbers) => numbers.reduce((most, each) => Math.max(most, each), 0);
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** Only a plain word gets a capital, since the case of a numeral such as ii7 or vi tells its third. */
const sentence = (words) => words.replace(/^(?!b*[iv]+o?\b)\p{Ll}(?=\p{Ll}*(?:[ ,;]|$))/u, (first) => first.toUpperCase());
const section = (title, ...content) => el("section", el("h2", title), content);

/** A table that scrolls sideways, by keyboard too, where the screen is too narrow for it. */
function scrolling(name, table) {
  return el("div.scrolling", { tabindex: 0, role: "group", "aria-label": name }, table);
}

/** A note as a sentence. It may begin with the name of a file, whose case must stay. */
function noteItem(note) {
  const opening = /^\S*:/.test(note) ? note[0] : note[0].toUpperCase();
  return el("li", opening + note.slice(1) + (note.endsWith(".") ? "" : "."));
}

/** Notes that qualify a verdict or a page's figures. */
const notices = (notes) => notes.length > 0 && el("ul.notice", notes.map(noteItem));

/** `list` draws the first few items, and again the others, which are folded away. */
function foldedAfter(count, items, list) {
  const others = items.slice(count);
  return [list(items.slice(0, count)), others.length > 0 && el("details", el("summary", `${number(others.length)} more`), list(others))];
}

// Paper cannot be unfolded, so folded lists are opened while the page is printed.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});

function provenance() {
  const list = (entries) => el("dl", entries.map(([name, value]) => [el("dt", name), el("dd", value)]));
  const groups = Object.entries(report.provenance).filter(([, entries]) => entries.length);
  return el("div.provenance", groups.map(([title, entries]) => el("div", el("h3", title), list(entries))));
}

const howToRepeat = () => section("To repeat this run", report.command ? el("code.command", report.command) : null, provenance());
