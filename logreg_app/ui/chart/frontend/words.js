// Shows a frame's words in place of Streamlit's, which only Python can change.
// It knows the Markdown that the panels use. Text is only ever added as text, never as HTML.

const PLACES = `:is([data-testid="stMarkdown"], [data-testid="stMetricValue"], [data-testid="stMetricDelta"])
  :is([data-testid="stMarkdownContainer"], [data-testid="stCaptionContainer"]):not([data-copy])`;
const INLINE = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)|\$([^$]+)\$|\*\*(.+?)\*\*|\\\n\s*|\\([^\w\s])|&nbsp;/gs;
const NAMESPACES = { math: "http://www.w3.org/1998/Math/MathML", svg: "http://www.w3.org/2000/svg" };
const ATTRIBUTES = { className: "class", ariaHidden: "aria-hidden" };
let typeset;

// A page with formulas has loaded Streamlit's rehype-katex, which matches its fonts and styles.
export async function loadFormulas() {
  const script = document.querySelector('link[href*="/rehype-katex."]');
  if (script) typeset ??= (await import(script.href)).default();
}

function element(tag, children, style = {}) {
  const made = document.createElement(tag);
  made.append(...children);
  Object.assign(made.style, style);
  return made;
}

function built({ tagName, properties, children, value }, outer = document.body.namespaceURI) {
  if (!tagName) return value;
  const made = document.createElementNS(NAMESPACES[tagName] ?? outer, tagName);
  for (const [name, given] of Object.entries(properties)) made.setAttribute(ATTRIBUTES[name] ?? name, [given].flat().join(" "));
  made.append(...children.map((child) => built(child, made.namespaceURI)));
  return made;
}

function formula(value) {
  const math = { type: "element", tagName: "code", properties: { className: ["math-inline"] }, children: [{ type: "text", value }] };
  const tree = { type: "root", children: [math] };
  typeset(tree, { message() {} });
  return built(tree.children[0]);
}

function inline(text) {
  const nodes = [];
  let from = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, , code, tex, bold, escaped] = match;
    nodes.push(text.slice(from, match.index));
    from = match.index + whole.length;
    if (code) nodes.push(element("code", [code.replace(/^ (.*) $/, "$1")]));
    else if (tex) nodes.push(formula(tex));
    else if (bold) nodes.push(element("strong", inline(bold)));
    else nodes.push(escaped ?? (whole === "&nbsp;" ? "\u00a0" : element("br", [])));
  }
  return [...nodes, text.slice(from)];
}

function table(text) {
  const cells = (line) => line.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.trim().replaceAll("\\|", "|"));
  const [head, rules, ...body] = text.split("\n").map(cells);
  const align = rules.map((rule) => ({ textAlign: rule.endsWith(":") ? (rule[0] === ":" ? "center" : "right") : "" }));
  const row = (tag) => (texts) => element("tr", texts.map((cell, i) => element(tag, inline(cell), align[i])));
  return element("table", [element("thead", [row("th")(head)]), element("tbody", body.map(row("td")))]);
}

function blocks(text) {
  const made = [];
  for (const block of text.split(/\n\n+/)) {
    const item = block.match(/^\d+\. (.*)/s)?.[1];
    if (item && made.at(-1)?.tagName !== "OL") made.push(element("ol", []));
    if (item) made.at(-1).append(element("li", [element("p", inline(item))]));
    else made.push(block.startsWith("|") ? table(block) : element("p", inline(block)));
  }
  return made;
}

// `parts` has a text for each place in the container. With null, Streamlit's own show again.
export function showWords(container, parts) {
  container.querySelectorAll(PLACES).forEach((place, index) => {
    const text = parts?.[index];
    if (place.copy?.text === text) return;
    place.copy?.remove();
    place.copy = null;
    place.toggleAttribute("data-replaced", false);
    if (text === undefined) return;
    place.copy = Object.assign(place.cloneNode(), { text });
    place.copy.toggleAttribute("data-copy");
    place.copy.append(...blocks(text));
    place.after(place.copy);
    place.toggleAttribute("data-replaced");
  });
}
