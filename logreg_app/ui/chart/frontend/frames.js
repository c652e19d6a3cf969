// Reads what frames.py writes.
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
