// Reads what frames.py writes, and puts a frame on the screen the quickest way.
// A frame shares with the one before it every part that is the same, and none is ever altered.

const TYPES = { u1: Uint8Array, f4: Float32Array, f8: Float64Array };
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false }, mode: "immediate" };

export function revive(_, value) {
  if (!value?.bdata) return value;
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const numbers = new TYPES[value.dtype](bytes.buffer);
  const [rows, width] = value.shape;
  if (width === undefined) return numbers;
  return Array.from({ length: rows }, (_, row) => numbers.subarray(row * width, (row + 1) * width));
}

export function changed(old, change) {
  if (!change) return old;
  if (Array.isArray(change)) return change[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const part in change) copy[part] = changed(old[part], change[part]);
  return copy;
}

function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (a.length !== undefined) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

// If only points have moved, Plotly can leave the axes, the legend and the other traces alone.
export function paint(plot, { data, layout }, template, config) {
  const old = plot.painted;
  plot.painted = { data, layout, template };
  if (old?.template === template && old.data.length === data.length && same(old.layout, layout)) {
    const traces = [...data.keys()].filter((i) => !same(old.data[i], data[i]));
    const hasMoved = (i) => data[i].type === "scatter" && same({ ...old.data[i], x: 0, y: 0 }, { ...data[i], x: 0, y: 0 });
    if (!traces.length) return;
    if (layout.xaxis?.range && layout.yaxis.range && traces.every(hasMoved)) {
      const points = traces.map((i) => ({ x: data[i].x, y: data[i].y }));
      // A frame that the next one overtakes is rejected, which is no error.
      return Plotly.animate(plot, { data: points, traces }, AT_ONCE).catch(() => {});
    }
  }
  // Plotly writes into what it is given.
  Plotly.react(plot, data.map((trace) => ({ ...trace })), { ...structuredClone(layout), template }, config);
}
