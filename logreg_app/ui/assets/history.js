// Streamlit adds a history entry each time the settings in the address change.
// Replace the entry instead, so that Back goes to the previous page.
if (!Object.hasOwn(history, "pushState")) {
  history.pushState = function (state, title, url) {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
  };
}
