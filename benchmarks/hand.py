"""In headless Chromium: how many new pictures a second a held control gives.

The pointer rests on the control for a moment, as a hand does, and then goes to and fro at 60 stops
a second. Every drag starts on a fresh page, with no frames to hand.
"""

import asyncio
import sys
from contextlib import contextmanager, suppress
from threading import Thread

from playwright.sync_api import sync_playwright

from benchmarks.timing import verdict
from tests.browser.driver import Visitor, launch, serve
from tests.browser.hand import slider

TARGET = 30
LATENCY = 0.1  # seconds, there and back
REACHING, DRAGGING = 0.3, 3  # seconds
# A name, a page, its slider, and the chart that is watched.
SLIDERS = [
    ("θ, Hypothesis", "hypothesis?hypothesis_tab=features", "theta1", "boundary"),
    ("θ, all rows", "cost?cost_tab=total", "theta0", "costly-rows"),
    ("θ, landscape", "cost?cost_tab=landscape", "theta1", "contour"),
    ("h", "cost?cost_tab=row", "h", "row-cost"),
    ("threshold, Overview", "?", "threshold", "fit"),
    ("threshold, ROC", "decisions?decisions_tab=roc", "threshold", "decisions-roc"),
    # Among 120 rows, most stops change no count.
    ("threshold, Results", "results?results_tab=quality&size=1000", "threshold", "roc"),
    ("α", "gradient?", "alpha", "descent"),
    ("α, several", "gradient?gradient_tab=rates", "alpha", "rates"),
    ("α, the race", "gradient?gradient_tab=race", "alpha", "race"),
    ("λ, classes", "classes?", "classes_lam", "classes0"),
    ("λ", "regularization?", "lam", "curved"),
    ("degree", "regularization?", "degree", "curved"),
    ("hours", "odds?odds_tab=scales", "hours", "scales"),
    ("the students' curve", "cost?cost_tab=likelihood", "slope", "likelihood"),
    ("chance", "odds?", "chance", "chance"),
]
# The page moves the pointer itself, since Playwright would wait for each move to be painted.
DRAG = """async (chart, {places, start, seconds}) => {
    const picture = () => [...chart.querySelectorAll(".scatterlayer path")]
        .map((path) => path.getAttribute("d") + path.getAttribute("transform")).join();
    const began = performance.now(), end = places.length - 1;
    let [last, pictures, passed] = [picture(), 0, 0];
    while ((passed = (performance.now() - began) / 1000) < seconds) {
        const gone = (start + Math.round(60 * passed)) % (2 * end);
        const [clientX, clientY] = places[Math.min(gone, 2 * end - gone)];
        const pointer = {clientX, clientY, pointerId: 1, pointerType: "mouse", bubbles: true};
        document.body.dispatchEvent(new PointerEvent("pointermove", pointer));
        await new Promise(requestAnimationFrame);
        pictures += last !== (last = picture());
    }
    return pictures;
}"""


async def _relay(reader, writer):
    """Pass bytes on, each half a round trip late."""
    loop, waiting = asyncio.get_running_loop(), asyncio.Queue()

    async def deliver():
        while (item := await waiting.get())[1]:
            await asyncio.sleep(item[0] - loop.time())
            writer.write(item[1])
        writer.close()

    delivery = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while chunk := await reader.read(1 << 16):
            waiting.put_nowait((loop.time() + LATENCY / 2, chunk))
    waiting.put_nowait((0, b""))
    await delivery


@contextmanager
def delayed(port):
    """The address of a proxy on loopback that adds LATENCY."""

    async def connect(reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_relay(reader, requests), _relay(answers, writer))

    loop = asyncio.new_event_loop()
    proxy = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(proxy.close)


def rate(visitor, chart, place, start, stops):
    """Pictures a second, and the browser's work for each, over `place(0)` to `place(1)`."""
    mouse, places = visitor.page.mouse, [place(stop / stops) for stop in range(stops + 1)]
    mouse.move(*places[start])
    visitor.page.wait_for_timeout(1000 * REACHING)
    meter = visitor.page.context.new_cdp_session(visitor.page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    mouse.down()
    drag = {"places": places, "start": start, "seconds": DRAGGING}
    pictures = visitor.control(f"chart-{chart}").evaluate(DRAG, drag)
    work = {each["name"]: each["value"] for each in meter.send("Performance.getMetrics")["metrics"]}
    mouse.up()
    return pictures / DRAGGING, work["TaskDuration"] / max(pictures, 1)


def slide(visitor, path, key, chart):
    _, place = slider(visitor.open(f"{path}&v=2"), key)
    start, stops = (
        visitor.control(key)
        .get_by_role("slider")
        .evaluate("({value, min, max, step}) => [value - min, max - min].map((x) => x / step)")
    )
    return rate(visitor, chart, place, round(start), round(stops))


def drag_boundary(visitor):
    visitor.open("hypothesis?v=2&hypothesis_tab=features&theta_from=zero&theta=1_2")
    (left, height), (right, _) = (visitor.pixel(visitor.plot("boundary"), x, 0) for x in (-2, 2))
    return rate(visitor, "boundary", lambda share: (left + share * (right - left), height), 50, 100)


def main(wanted):
    print(f"New pictures a second while a control is held (target {TARGET})")
    print(f"{'':24}{'at once':>8}{f'+{1000 * LATENCY:.0f} ms':>10}{'CPU for a picture':>20}")
    drags = {name: (slide, *where) for name, *where in SLIDERS} | {"boundary": (drag_boundary,)}
    with serve() as server, delayed(server.port) as slow, sync_playwright() as playwright:
        browser = launch(playwright)
        visitors = [Visitor(browser, url) for url in (server.url, slow)]
        for name in wanted or drags:
            drag, *where = drags[name]
            (near, work), (far, _) = (drag(visitor, *where) for visitor in visitors)
            met = verdict(min(near, far) >= TARGET)
            print(f"{name:24}{near:8.0f}{far:10.0f}{1000 * work:17.0f} ms   {met}")
        browser.close()


if __name__ == "__main__":
    main(sys.argv[1:])
