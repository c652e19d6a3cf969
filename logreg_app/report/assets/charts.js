// Each chart becomes a still SVG picture, which scales with the page and prints sharply.
const axis = {
  gridcolor: "#e8e8ec",
  zerolinecolor: "#ccc",
  automargin: true,
  ticks: "",
  title: { font: { size: 13 } },
};
const font = { color: "#22242e", family: getComputedStyle(document.body).fontFamily, size: 12 };
const template = {
  data: { scatter: [{ marker: { line: { color: "#fff" } } }] },
  layout: { font, xaxis: axis, yaxis: axis },
};

(async () => {
  for (const place of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = JSON.parse(place.dataset.figure);
    const size = { format: "svg", width: Math.max(place.clientWidth, 300), height: layout.height };
    const src = await Plotly.toImage({ data, layout: { ...layout, template } }, size);
    place.append(Object.assign(new Image(), { src, alt: "" }));
  }
})();
