// Reports clicks and drags in the data's coordinates. Traces are known by their uid:
// "rows…" hold points to click, "boundary" can be dragged if there is a "handles" trace,
// and two handles turn it.

const REACH = 12; // pixels
const REPORT_EVERY = 90; // milliseconds, while dragging

export function listen(plot, report, repaint) {
  let enabled = false;
  let dragged = null; // the handles' trace under the pointer's control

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

  function drag(handle, at) {
    const [x, y] = coordinates(at);
    if (handle < 0 || trace("handles").x.length < 2) return { kind: "shift", x, y };
    dragged ??= { x: [...trace("handles").x], y: [...trace("handles").y] };
    [dragged.x[handle], dragged.y[handle]] = [x, y];
    repaint();
    return { kind: "turn", ...structuredClone(dragged) };
  }

  plot.addEventListener("pointerdown", (down) => {
    if (!inPlotArea(down) || down.button) return;
    const from = pixel(down);
    const handle = grip(from);
    if (handle !== null) down.preventDefault(); // no mouse events follow, so Plotly does not zoom
    const gesture = new AbortController();
    const on = (type, action) => addEventListener(type, action, { signal: gesture.signal });
    let [moved, reportedAt] = [false, 0];

    on("pointermove", (event) => {
      moved ||= distance(from, pixel(event)) > 4;
      if (!moved || handle === null) return;
      const change = drag(handle, pixel(event));
      if (event.timeStamp - reportedAt < REPORT_EVERY) return;
      reportedAt = event.timeStamp;
      report(change);
    });
    on("pointerup", (event) => {
      const [x, y] = coordinates(from);
      if (!moved) report({ kind: "click", x, y, row: nearestRow(from) });
      else if (handle !== null) report(drag(handle, pixel(event)));
    });
    for (const end of ["pointerup", "pointercancel"]) {
      on(end, () => {
        dragged = null;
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
    // Python's answer lags the hand, so it must not pull the handles back during a drag.
    underHand({ data, layout }, touch) {
      enabled = touch;
      const held = (item) => (item.uid === "handles" && dragged ? { ...item, ...structuredClone(dragged) } : item);
      return { data: data.map(held), layout };
    },
  };
}
