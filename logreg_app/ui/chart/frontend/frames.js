// Reads what frames.py writes, and puts a frame on the screen the quickest way.
// A frame shares with the one before it every part that is the same, and none is ever altered.

const TYPES = { u1: Uint8Array, f4: Float32Array, f8: Float64Array };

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

// A figure's `motion` gives each moving trace, for each frame, its [x, y] or how many points show.
export function posed({ data, layout, motion }, frame) {
  const pose = (trace, now) => {
    if (now === undefined) return trace;
    const [x, y] = typeof now === "number" ? [trace.x.slice(0, now), trace.y.slice(0, now)] : now;
    return { ...trace, x, y };
  };
  return { data: data.map((trace, index) => pose(trace, motion[index]?.[frame])), layout };
}

function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (a.length !== undefined) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

export function paint(plot, { data, layout }, template, config) {
  const old = plot.painted;
  plot.painted = { data, layout, template };
  if (same(old, plot.painted)) return;
  // Plotly writes into what it is given.
  Plotly.react(plot, data.map((trace) => ({ ...trace })), { ...structuredClone(layout), template }, config);
}
