// Puts a figure on the screen the quickest way, be it from a rerun, a slider or a playback.

const POINTS = { scatter: ["x", "y", "text"], heatmap: ["z"], contour: ["z"] };

function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (a.length !== undefined) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

const hasSizes = (trace) => Boolean(trace.marker?.size?.length);

// A trace without its points, or their sizes if each has its own.
function look(trace) {
  const rest = Object.entries(trace).filter(([key]) => !POINTS[trace.type].includes(key));
  return { ...Object.fromEntries(rest), ...(hasSizes(trace) && { marker: { ...trace.marker, size: [] } }) };
}

// Redraw these traces, and leave the axes, the legend and the other traces alone. This uses Plotly's
// private parts: `react` takes several times as long, and `animate` wipes out shading and contours.
function move(plot, indices, data) {
  for (const index of indices) {
    const [trace, moved] = [plot._fullData[index], data[index]];
    Object.assign(plot.data[index], moved);
    for (const key of POINTS[trace.type]) trace[key] = moved[key];
    if (trace.type === "scatter") trace._length = moved.x.length;
    if (hasSizes(moved)) trace.marker.size = moved.marker.size;
    const [first] = (plot.calcdata[index] = trace._module.calc(plot, trace));
    Object.assign(first, { trace, t: first.t ?? {} });
  }
  const area = plot._fullLayout._plots.xy;
  for (const kind of new Set(indices.map((index) => plot._fullData[index]._module))) {
    const draw = (traces) => kind.plot(plot, area, traces, area.plot.select(`.${kind.name}layer`), { duration: 0 });
    const isOfKind = ([{ trace }]) => trace._module === kind;
    // Scatter would change the order of several traces. The other kinds drop those not given.
    if (kind.name !== "scatter") draw(plot.calcdata.filter(isOfKind));
    else indices.map((index) => plot.calcdata[index]).filter(isOfKind).forEach((one) => draw([one]));
    if (kind.name === "contour") kind.style(plot);
  }
}

export function paint(plot, { data, layout }, template, config) {
  const old = plot.painted;
  plot.painted = { data, layout, template, config };
  if (old?.data.length === data.length && same({ ...old, data }, plot.painted)) {
    const changed = [...data.keys()].filter((i) => !same(old.data[i], data[i]));
    const hasOnlyMoved = (i) =>
      data[i].type in POINTS &&
      data[i].x?.length &&
      plot._fullData[i].visible === true &&
      old.data[i].type === data[i].type &&
      same(look(old.data[i]), look(data[i]));
    const { xaxis, yaxis } = plot._fullLayout;
    if (!changed.length || (changed.every(hasOnlyMoved) && !xaxis.autorange && !yaxis.autorange)) {
      return move(plot, changed, data);
    }
  }
  // Plotly writes into what it is given, and is slow to compare a config.
  const [traces, copy] = [data.map((trace) => ({ ...trace })), { ...structuredClone(layout), template }];
  plot.library.react(plot, traces, copy, same(old?.config, config) ? undefined : config);
}
