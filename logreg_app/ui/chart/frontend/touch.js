// Reports clicks and drags in the data's coordinates. Traces are known by their uid:
// "rows…" hold points to click, "boundary" can be dragged if there is a "handles" trace,
// and two handles turn it. A drag is told to follower.js as it goes, and to Python at its end.

const REACH = 12; // pixels
const FAR = 3000; // pixels: beyond the edges of any chart

export function listen(plot, report, repaint) {
  let enabled = false;
  let isDragging = false;
  let held = {}; // points by uid, for the traces that the pointer has placed ahead of Python

  const axes = () => [plot._fullLayout.xaxis, plot._fullLayout.yaxis];
  const trace = (uid) => plot.data.find((item) => item.uid === uid);

  function pixel({ clientX, clientY }) {
    const box = plot.getBoundingClientRect();
    const [across, up] = axes();
    return [clientX - box.left - across._offset, clientY - box.top - up._offset];
  }

  function pixels({ x, y }) {
    const [across, up] = axes();
    return Array.from(x, (_, i) => [across.c2p(x[i]), up.c2p(y[i])]);
  }

  const coordinates = (at) => axes().map((axis, i) => axis.p2c(at[i]));
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  function distanceToSegment(at, a, b) {
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const along = ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy);
    const t = Math.min(Math.max(along, 0), 1);
    return distance(at, [a[0] + t * dx, a[1] + t * dy]);
  }

  function nearestRow(at) {
    let [row, least] = [null, REACH];
    for (const rows of plot.data.filter((item) => item.uid?.startsWith("rows"))) {
      pixels(rows).forEach((point, i) => {
        if (distance(at, point) < least) [row, least] = [rows.customdata[i], distance(at, point)];
      });
    }
    return row;
  }

  // The index of the handle under the pointer, -1 for the boundary itself, or null.
  function grip(at) {
    if (!trace("handles")) return null;
    const handle = pixels(trace("handles")).findIndex((point) => distance(at, point) < 1.5 * REACH);
    if (handle >= 0) return handle;
    const line = pixels(trace("boundary"));
    return line.some((point, i) => i && distanceToSegment(at, line[i - 1], point) < 8) ? -1 : null;
  }

  const inPlotArea = (event) => enabled && event.target.classList?.contains("nsewdrag");

  function points(places) {
    const pairs = places.map(coordinates);
    return { x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) };
  }

  // A line through two places, from edge to edge.
  const through = (a, b) => [-FAR, FAR].map((far) => a.map((v, i) => v + (far * (b[i] - v)) / distance(a, b)));

  // The places, moved at right angles to the line until it passes through `at`.
  function shifted(places, [a, b], at) {
    const normal = [a[1] - b[1], b[0] - a[0]].map((v) => v / distance(a, b));
    const by = normal[0] * (at[0] - a[0]) + normal[1] * (at[1] - a[1]);
    return places.map((place) => place.map((v, i) => v + by * normal[i]));
  }

  // Only a straight boundary has handles. A bent one changes shape, so it waits for Python.
  function drag({ handle, handles, line }, at) {
    const turns = handle >= 0 && handles.length === 2;
    if (handles.length) {
      const moved = turns ? handles.with(handle, at) : shifted(handles, line, at);
      const boundary = moved.length === 2 ? through(...moved) : shifted(line, line, at);
      held = { handles: points(moved), boundary: points(boundary) };
      repaint();
    }
    const [x, y] = coordinates(at);
    return turns ? { kind: "turn", ...held.handles } : { kind: "shift", x, y };
  }

  const announce = (detail) => plot.dispatchEvent(new CustomEvent("boundarydrag", { bubbles: true, detail }));

  plot.addEventListener("pointerdown", (down) => {
    if (!inPlotArea(down) || down.button) return;
    const from = pixel(down);
    const handle = grip(from);
    if (handle !== null) down.preventDefault(); // no mouse events follow, so Plotly does not zoom
    const gesture = new AbortController();
    const on = (type, action) => addEventListener(type, action, { signal: gesture.signal });
    const taken = handle !== null && { handle, handles: pixels(trace("handles")), line: pixels(trace("boundary")) };
    let [moved, change] = [false, null];

    on("pointermove", (event) => {
      moved ||= distance(from, pixel(event)) > 4;
      isDragging = moved && Boolean(taken);
      if (!isDragging) return;
      plot.library.Fx.unhover(plot);
      announce((change = drag(taken, pixel(event))));
    });
    for (const end of ["pointerup", "pointercancel"]) {
      on(end, () => {
        const [x, y] = coordinates(from);
        if (change) report(change);
        else if (!moved && end === "pointerup") report({ kind: "click", x, y, row: nearestRow(from) });
        isDragging = false;
        gesture.abort();
      });
    }
  });

  plot.addEventListener("pointermove", (event) => {
    plot.classList.toggle("grab", inPlotArea(event) && grip(pixel(event)) !== null);
  });
  plot.addEventListener("touchstart", (event) => {
    if (!inPlotArea(event) || grip(pixel(event.touches[0])) === null) return;
    event.preventDefault(); // a finger on the boundary moves it, not the page
    event.stopPropagation();
  }, { passive: false, capture: true });

  return {
    // Python's answers lag the hand, so they must not pull the boundary back.
    underHand({ data, layout }, touch) {
      enabled = touch;
      return { data: data.map((item) => ({ ...item, ...held[item.uid] })), layout };
    },
    letGo() {
      if (!isDragging) held = {};
    },
  };
}
