// Draws figures in place, so that a chart never goes blank and keeps its zoom.
// Every number comes from Python: this folder only draws, and reports the pointer.

import { posed, revive } from "./frames.js";
import { paint } from "./paint.js";
import { Player } from "./player.js";
import Plotly from "./plotly.js"; // made by plotly_bundle.py, like plotly-3d.js
import { listen } from "./touch.js";

const views = new WeakMap();
const IS_TOUCH_SCREEN = matchMedia("(pointer: coarse)").matches;

// What a figure leaves uncoloured takes the theme's ink and paper.
function template(element) {
  const style = getComputedStyle(element);
  const [ink, paper, family] = ["text-color", "background-color", "font"].map((name) =>
    style.getPropertyValue(`--st-${name}`).trim(),
  );
  const faint = "rgba(128,128,128,0.16)";
  const axis = { gridcolor: faint, zerolinecolor: "rgba(128,128,128,0.4)", automargin: true, ticks: "", title: { font: { size: 14 } } };
  const depth = { gridcolor: "rgba(128,128,128,0.3)", showbackground: false };
  return {
    data: { scatter: [{ marker: { line: { color: paper } } }] },
    layout: {
      font: { color: ink, family, size: 13 },
      colorway: [ink],
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      hoverlabel: { bgcolor: paper, bordercolor: "gray", font: { color: ink, family } },
      modebar: { bgcolor: paper, color: "gray", activecolor: ink },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: depth, yaxis: depth, zaxis: depth },
      // On a touch screen, a drag must scroll the page.
      ...(IS_TOUCH_SCREEN && { dragmode: false }),
    },
  };
}

function createView(parent) {
  const grid = Object.assign(document.createElement("div"), { className: "chart-grid" });
  parent.append(grid);
  const view = { grid, plots: [] };
  view.paint = () => paintAll(view);
  // A held slider's frame stands in for Python's figures, until it is taken back with null.
  grid.follow = (figures) => {
    view.passing = figures;
    if (!figures) view.plots.forEach((plot) => plot.touch.letGo());
    view.paint();
  };
  view.watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) target.isInSight = isIntersecting;
    if (view.passing) view.paint();
  });
  view.resizer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const drawn = target._fullLayout?.width;
      const isShown = drawn && contentRect.width;
      if (isShown && Math.abs(drawn - contentRect.width) > 1) view.library.Plots.resize(target);
    }
  });
  return view;
}

function plotAt(view, index) {
  if (!view.plots[index]) {
    const plot = (view.plots[index] = document.createElement("div"));
    plot.library = view.library;
    plot.setAttribute("role", "img");
    view.grid.append(plot);
    view.resizer.observe(plot);
    view.watcher.observe(plot);
    plot.touch = listen(plot, (event) => view.report({ ...event, figure: index }), view.paint);
  }
  return view.plots[index];
}

function paintAll(view) {
  if (!view.figures) return;
  const [figures, frame] = view.passing ? [view.passing, 0] : [view.figures, view.player?.frame];
  figures.forEach((figure, index) => {
    const plot = view.plots[index];
    if (view.passing && !plot.isInSight) return;
    paint(plot, plot.touch.underHand(posed(figure, frame), view.touch), view.theme, {
      displaylogo: false,
      displayModeBar: IS_TOUCH_SCREEN ? false : "hover", // it would stay on, over the legend
      doubleClick: view.touch ? false : "reset",
      showTips: false,
      modeBarButtons: [figure.layout.scene ? ["resetCameraLastSave3d"] : ["zoom2d", "pan2d", "resetScale2d"]],
    });
  });
}

function draw(view, { figures, player, touch }) {
  Object.assign(view, { figures, touch, theme: template(view.grid) });
  // Lay out every cell before drawing into any, or the first would take the whole width.
  figures.forEach(({ layout, alt }, index) => {
    Object.assign(plotAt(view, index), { ariaLabel: alt }).style.height = `${layout.height}px`;
  });
  if (player) (view.player ??= new Player(view)).load(player);
  view.paint();
  view.grid.dispatchEvent(new Event("chartdrawn", { bubbles: true }));
}

export default async function mount({ data, parentElement, setTriggerValue }) {
  if (!views.has(parentElement)) views.set(parentElement, createView(parentElement));
  const view = views.get(parentElement);
  view.report = (event) => setTriggerValue("touch", event);
  const text = new TextDecoder().decode(data);
  const state = text + JSON.stringify(template(view.grid));
  if (state === view.state) return;
  view.state = state;
  const content = JSON.parse(text, revive);
  view.library ??= content.figures[0].layout.scene ? (await import("./plotly-3d.js")).default : Plotly;
  if (state === view.state) draw(view, content);
}

export function unmount(parentElement) {
  const view = views.get(parentElement);
  // Streamlit also cleans up after a call that a quick change has overtaken.
  if (!view || parentElement.isConnected) return;
  views.delete(parentElement);
  view.state = view.figures = null;
  view.player?.remove();
  view.resizer.disconnect();
  view.watcher.disconnect();
  // Plotly fails if a drawing or a frame is still under way.
  setTimeout(() => view.plots.forEach((plot) => view.library.purge(plot)), 1000);
  view.grid.remove();
}
