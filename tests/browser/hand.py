"""Hold a slider, and read all that the page shows meanwhile."""

# What the charts have drawn, and the words in sight that are not dimmed, by container.
SEEN = """() => {
    const short = (text) => text?.replace(/-?\\d+\\.\\d+/g, (number) => (+number).toFixed(0));
    const seen = {};
    for (const box of document.querySelectorAll(
        '[class*="st-key-chart-"], [class*="st-key-live-"]',
    )) {
        if (getComputedStyle(box).opacity < 1) continue;
        const marks = [...box.querySelectorAll(".cartesianlayer path")]
            .map((path) => short(`${path.getAttribute("d")} ${path.getAttribute("transform")}`));
        const labels = [...box.querySelectorAll(".main-svg text")].map((text) => text.textContent);
        const isChart = box.matches('[class*="st-key-chart-"]');
        seen[box.className.match(/st-key-(\\S+)/)[1]] =
            isChart ? [...marks.sort(), ...labels.sort()] : box.innerText.split(/\\s+/);
    }
    return seen;
}"""


def slider(visitor, key):
    """Where its thumb is, and a function from a share of its length to a place on the screen."""
    control = visitor.control(key)
    control.scroll_into_view_if_needed()
    thumb = control.get_by_test_id("stSliderThumbValue").locator("..")
    box, track = thumb.bounding_box(), thumb.locator("..").bounding_box()
    height = box["y"] + box["height"] / 2
    return (
        (box["x"] + box["width"] / 2, height),
        lambda share: (track["x"] + share * track["width"], height),
    )


def hold(visitor, key, share):
    """Drag a slider to a share of its length, and keep it there."""
    thumb, place = slider(visitor, key)
    visitor.page.mouse.move(*thumb)
    visitor.page.mouse.down()
    visitor.page.mouse.move(*place(share), steps=6)
