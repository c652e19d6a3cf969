// Streamlit keeps the scroll position and the open sidebar from one page to the next.
if (!window.watchesMenu) {
  window.watchesMenu = true;
  const find = (selector) => document.querySelector(selector);

  // These buttons lead to other content, so each names what takes the focus once it has come.
  const ONWARD = {
    ".st-key-start, [class*=st-key-next-], .st-key-end-experiment": "[role=tab][aria-selected=true]",
    "[class*=st-key-try-]": ".st-key-end-experiment button",
  };
  const toTheTop = () => find("[data-testid=stMain]")?.scrollTo(0, 0);

  function onArrival(button, focus) {
    const started = performance.now();
    // Streamlit selects the next tab only after it has drawn it.
    const left = button.closest(".st-key-next-tab") && find(focus);
    const timer = setInterval(() => {
      const hasLeft = !button.isConnected && (!left || find(focus) !== left);
      const arrived = hasLeft && find("[data-test-script-state=notRunning]");
      if (arrived || performance.now() - started > 20_000) clearInterval(timer);
      if (!arrived) return;
      find(focus)?.focus();
      toTheTop();
    }, 50);
  }

  // A rerun can disable a tab for a moment, and the browser then takes the focus from it.
  let focused = null;
  addEventListener("focusin", ({ target }) => (focused = target));
  addEventListener("pointerdown", () => (focused = null));
  new MutationObserver(() => {
    if (document.activeElement === document.body && focused?.role === "tab") focused.focus();
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-disabled", "tabindex"] });

  addEventListener("click", ({ target }) => {
    const link = target.closest("[data-testid=stSidebarNavLink], [data-testid=stPageLink-NavLink]");
    if (link) toTheTop();
    if (link?.closest("[data-testid=stSidebar]") && innerWidth <= 768) {
      find("[data-testid=stSidebarCollapseButton] button")?.click();
    }
    const button = target.closest("button");
    for (const [kind, focus] of Object.entries(ONWARD)) {
      if (button?.closest(kind)) onArrival(button, focus);
    }
  });
}
