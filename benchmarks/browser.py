"""In headless Chromium: the first visit, playback, and from a control to the repaint.

python -m benchmarks.browser [first-visit controls]

A repaint runs from the key press on a slider to the frame after the page's last change.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import files
from benchmarks.timing import verdict
from tests.browser.driver import Visitor, launch, serve

ONE_SLIDER = """
import streamlit as st
st.title("One slider")
st.write(st.slider("Value", 0, 100, 20, key="value"))
"""
# A page, a tab to open, its slider, and which way to move it.
LESSONS = [
    ("Overview", None, "threshold", "ArrowRight"),
    ("Hypothesis", "Two features", "theta0", "ArrowRight"),
    ("Cost function", "The landscape", "theta0", "ArrowRight"),
    ("Gradient", None, "alpha", "ArrowLeft"),
    ("Summary", "Check the gradient", "theta0", "ArrowRight"),
    ("Regularization", None, "lam", "ArrowRight"),
]
PRESSES = 11
WATCH = """() => {
    if (window.watch) return;
    const watch = (window.watch = {});
    addEventListener("keydown", () => (watch.pressed = performance.now()), true);
    new MutationObserver(() => {
        const change = (watch.change = {});
        requestAnimationFrame(() => setTimeout(() => (change.painted = performance.now())));
    }).observe(document.querySelector("[data-testid=stMain]"), {
        subtree: true, childList: true, characterData: true, attributeFilter: ["d", "href"],
    });
}"""
ARRIVAL = """window.arrival = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
        if (!document.querySelector("AWAITED")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, {subtree: true, childList: true});
});"""
PLAY = """async () => {
    const [play, , , scrubber] = document.querySelector(".chart-player").children;
    const dot = () => document.querySelectorAll(".chart-grid > div")[2].querySelector(".point");
    const places = new Set(), began = performance.now();
    play.click();
    while (scrubber.valueAsNumber < scrubber.max) {
        await new Promise(requestAnimationFrame);
        places.add(dot().getAttribute("transform"));
    }
    return [places.size, (performance.now() - began) / 1000];
}"""


def repaint(visitor, slider, key):
    visitor.page.evaluate(WATCH)
    times = []
    for _ in range(PRESSES):
        visitor.control(slider).get_by_role("slider").press(key)
        visitor.settle()
        times.append(visitor.page.evaluate("watch.change.painted - watch.pressed"))
    return median(times)


def lessons(visitor):
    times = {}
    for page, tab, slider, key in LESSONS:
        visitor.go(page)
        if tab:
            visitor.click(tab, "tab")
        times[page] = repaint(visitor, slider, key)
    return times


def playback(visitor):
    visitor.go("Overview").received.clear()
    visitor.go("Gradient")
    frames, seconds = visitor.page.evaluate(PLAY)
    rate, sent = frames / seconds, sum(visitor.settle().received) / 1000
    print(f"Playback: {rate:.0f} frames drawn a second (target 30) {verdict(rate >= 30)}")
    print(f"  {sent:.0f} kB to open the page and play it (target under 300) {verdict(sent < 300)}")


def first_visit(browser, server, awaited):
    """Seconds until a browser with an empty cache has painted this element."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(ARRIVAL.replace("AWAITED", awaited))
        page.goto(server.url, wait_until="commit")
        return page.evaluate("arrival") / 1000


def first_visits(browser, serve_plain):
    times = []
    for _ in range(9):
        for start, awaited in (serve_plain, ".st-key-value input"), (serve, ".main-svg"):
            with start() as server:
                times.append([first_visit(browser, server, awaited) for _ in range(2)])
    print("First chart on a first visit, beside a page with one slider")
    for visit, name in enumerate(["A fresh server", "A warm server"]):
        plain, ours = (median(pair[visit] for pair in times[side::2]) for side in (0, 1))
        print(
            f"  {name:<15}{ours:.2f} s against {plain:.2f} s: {ours / plain:.1f}× "
            f"(target 1.5×) {verdict(ours <= 1.5 * plain)}"
        )


def controls(browser, serve_plain):
    with serve_plain() as server:
        plain = repaint(Visitor(browser, server.url).open(), "value", "ArrowRight")
    with serve() as server, tempfile.TemporaryDirectory() as folder:
        visitor = Visitor(browser, server.url).open()
        playback(visitor)
        small = lessons(visitor)
        large_file = Path(folder) / "large.csv"
        large_file.write_bytes(files.table(1_000_000, numbers=20))
        visitor = Visitor(browser, server.url).open("data")
        visitor.page.set_default_timeout(120_000)
        large = lessons(visitor.upload(large_file))
    print(f"Control to repaint, beside {plain:.0f} ms for one slider and no chart")
    for page, usual in small.items():
        ratio, growth = usual / plain, large[page] / usual
        print(
            f"  {page:<15}{usual:4.0f} ms {ratio:4.1f}× (target 3×) {verdict(ratio <= 3):<7}"
            f"1,000,000 × 20: {large[page]:5.0f} ms {growth:4.1f}× "
            f"(target 10×) {verdict(growth <= 10)}"
        )


PARTS = {"first-visit": first_visits, "controls": controls}

if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, script = launch(playwright), Path(folder) / "slider.py"
        script.write_text(ONE_SLIDER)
        plain = partial(serve, "--browser.gatherUsageStats=false", script=script, cwd=folder)
        for part in sys.argv[1:] or PARTS:
            PARTS[part](browser, plain)
