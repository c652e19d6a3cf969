// Streamlit sends this text with every chart, so it only fetches the rest, once.
// The address that the page was opened at is the one that relative URLs are known to work from.
const base = performance.getEntriesByType("navigation")[0].name;
const loaded = import(new URL("MODULE_URL", base));

export default function (component) {
  loaded.then((module) => module.default(component));
  return () => loaded.then((module) => module.unmount(component.parentElement));
}
