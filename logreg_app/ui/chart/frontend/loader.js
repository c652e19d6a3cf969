// Streamlit sends this text with every chart, so it only fetches the rest, once.
// The address that the page was opened at is the one that relative URLs are known to work from.
const base = performance.getEntriesByType("navigation")[0].name;
const chart = import(new URL("CHART_URL", base));

export default function (component) {
  chart.then((module) => module.default(component, new URL("PLOTLY_URL", base).href));
  return () => chart.then((module) => module.unmount(component.parentElement));
}
