"""Hold a slider, and read what the page shows meanwhile."""

import re

# For each chart and passage that is not dimmed: what is on the screen, and not what was sent.
SEEN = """async () => {
    const shades = async (image) => {
        const picture = Object.assign(new Image(), {src: image.href.baseVal});
        await picture.decode();
        const canvas = new OffscreenCanvas(8, 8).getContext("2d");
        canvas.drawImage(picture, 0, 0, 8, 8);
        const {data} = canvas.getImageData(0, 0, 8, 8);
        return data.map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255)).join();
    };
    const seen = {};
    for (const box of document.querySelectorAll('[class*=st-key-chart-], [class*=st-key-live-]')) {
        if (getComputedStyle(box).opacity < 1) continue;
        const all = (selector) => [...box.querySelectorAll(selector)];
        const isChart = box.matches("[class*=st-key-chart-]");
        seen[box.className.match(/st-key-(\\S+)/)[1]] = {
            marks: [
                ...all(".mlayer path, .shapelayer path")
                    .map((path) => `${path.getAttribute("d")} ${path.getAttribute("transform")}`),
                ...await Promise.all(all(".mlayer image").map(shades)),
            ],
            words: isChart
                ? all("svg text:not(.hoverlayer *)").map((text) => text.textContent).sort()
                : box.innerText,
            height: box.offsetHeight,
        };
    }
    return seen;
}"""


def seen(visitor):
    """By key: the words, the height, and the numbers that place and shade a chart's marks."""
    found = visitor.page.evaluate(SEEN)
    for part in found.values():
        part["marks"] = [float(n) for n in re.findall(r"-?\d+\.?\d*", " ".join(part["marks"]))]
    return found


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
