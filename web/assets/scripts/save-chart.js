// Saves a chart as an SVG file that needs no style sheet.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const HEADING = 48;
const PAINT = [
  "fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap",
  "font-family", "font-size", "font-weight", "overflow",
];

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function create(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * A copy that carries, as attributes, what the style sheet gave the original.
 * @param {Element} original
 * @returns {Element}
 */
function paintedCopy(original) {
  const copy = /** @type {Element} */ (original.cloneNode(false));
  const style = getComputedStyle(original);
  for (const property of PAINT) copy.setAttribute(property, style.getPropertyValue(property));
  for (const child of original.childNodes) copy.append(child instanceof Element ? paintedCopy(child) : child.cloneNode());
  return copy;
}

/**
 * @param {Element} source
 * @param {number} y
 * @returns {SVGElement}
 */
function headingLine(source, y) {
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(source);
  const font = { "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
  const line = create("text", { x: MARGIN, y, fill: color, ...font });
  line.textContent = source.textContent;
  return line;
}

/** @param {Element} figure */
export function saveChart(figure) {
  const [chart, title, caption] = [":scope > svg", "h3", "figcaption p"].map((part) => figure.querySelector(part));
  if (!chart || !title || !caption) return;
  const { width, height } = chart.getBoundingClientRect();
  const frame = create("svg", { x: MARGIN, y: MARGIN + HEADING, width, height });
  frame.append(paintedCopy(chart));
  const file = create("svg", { width: width + 2 * MARGIN, height: height + HEADING + 2 * MARGIN });
  const background = create("rect", { width: "100%", height: "100%", fill: getComputedStyle(figure).backgroundColor });
  file.append(background, headingLine(title, MARGIN + 12), headingLine(caption, MARGIN + 30), frame);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" }));
  link.download = `${title.textContent}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}
