"""Everything else that a user can do, on files of four sizes, from Python and through the page.

python -m benchmarks.tasks [python pages]

A Python time is the task's alone. A page time runs from the upload to the finished page, so it
includes reading and fitting. A task is stopped after PATIENCE seconds.
"""

import asyncio
import math
import sys
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from benchmarks import files
from benchmarks.client import SERVER_OPTIONS, Client
from benchmarks.kinds import of_each_kind
from benchmarks.timing import timed, verdict
from logreg.interrupt import checking
from logreg.solver.lambda_path import fit_path
from logreg_app import Question, analyze, load_model, save_model
from logreg_app.analysis.cross_validation import held_out_path
from logreg_app.analysis.result import fit_design
from logreg_app.lessons.classes import Classifiers
from logreg_app.settings import links
from logreg_app.settings.schema import LAMBDAS, Settings
from tests.browser.driver import serve

PATIENCE = 8
# Rows, number columns and text columns. The second and third differ only in their rows.
SIZES = {
    "200 × 6": (200, 4, 2),
    "6,000 × 14": (6000, 9, 5),
    "60,000 × 14": (60_000, 9, 5),
    "3,000 × 300": (3000, 290, 10),
}
TERMS = {"interactions": (("n0", "t0"),), "curves": ("n1",)}
FIRST_CLASS = {"target": "outcome", "positive": (("outcome", "a"),)}
FEWER = ("n0", "n1", "t0")


def answered(file):
    try:
        analyze(file)
    except Question as question:
        return analyze(file, **question.answers[0]).coefficients
    raise AssertionError("no question was asked")


def changed(analysis, **choices):
    return replace(analysis, choices=replace(analysis.choices, **choices))


def link(analysis):
    settings = Settings(data="upload", features=analysis.choices.features, **TERMS)
    return links.read(links.write(settings))


# Tasks that start from a file: its kind, and what is done with it.
FROM_A_FILE = {
    "read, fit, standard errors": ("csv", lambda file: analyze(file).coefficients),
    "the same from a workbook": ("xlsx", lambda file: analyze(file).coefficients),
    "the same from SPSS": ("sav", lambda file: analyze(file).coefficients),
    "the same after a question": ("doubtful", answered),
    "the same with counts": ("counted", lambda file: analyze(file, count="Freq").coefficients),
    "the same with added terms": ("csv", lambda file: analyze(file, **TERMS).coefficients),
    "one-vs-all and softmax": (
        "classes",
        lambda file: Classifiers.fitted(analyze(file, "outcome", "a").design, 1.0),
    ),
}
FROM_A_FIT = {
    "tests": lambda a, _: a.tests,
    "crude odds ratios": lambda a, _: a.crude,
    "checks": lambda a, _: a.checks,
    "an effect": lambda a, _: a.effect("n0"),
    "profile intervals": lambda a, _: changed(a, intervals="profile").coefficients,
    "comparison": lambda a, file: a.compare(analyze(file, features=FEWER)),
    "report": lambda a, _: a.report(),
    "cross-validation": lambda a, _: a.cross_validate().summary(),
    "Firth": lambda a, _: fit_design(a.design, replace(a.choices, firth=True)).coefficients,
    "L1 path": lambda a, _: fit_path(a.design.X, a.design.y, LAMBDAS[1:], "l1", True),
    "held-out cost over λ": lambda a, _: held_out_path(a.design.table, a.choices, LAMBDAS),
    "predict a file": lambda a, file: a.predict(file),
    "predictions as CSV": lambda a, _: a.model.score(a.design.table).to_csv(),
    "save and load the model": lambda a, _: load_model(save_model(a.model)),
    "write and read a link": lambda a, _: link(a),
}
# The kind of file, the page, the settings of the link that opens it, and a button to press there.
PAGES = {
    "Data": ("csv", "data", {}),
    "Data, a workbook": ("xlsx", "data", {}),
    "Data, SPSS": ("sav", "data", {}),
    "Results": ("csv", "results", {}),
    "  after a question": ("doubtful", "results", {}, "answer-0"),
    "  with counts": ("counted", "results", {"count": "Freq"}),
    "  with added terms": ("csv", "results", TERMS),
    "  profile intervals": ("csv", "results", {"intervals": "profile"}),
    "  Firth": ("csv", "results", {"firth": True}),
    "  tests": ("csv", "results", {"results_tab": "tests"}),
    "  checks": ("csv", "results", {"results_tab": "checks"}),
    "  an effect": ("csv", "results", {"results_tab": "effect"}),
    "  comparison": ("csv", "results", {"results_tab": "compare", "kept_features": FEWER}),
    "  held-out quality": ("csv", "results", {"results_tab": "quality"}),
    "  report": ("csv", "results", {"results_tab": "downloads"}, "Report (HTML)"),
    "Predict": ("csv", "predict", {}),
    "Cost landscape": ("csv", "cost", {"cost_tab": "landscape"}),
    "Gradient": ("csv", "gradient", {}),
    "Regularization": ("csv", "regularization", {}),
    "Regularization, paths": ("csv", "regularization", {"regularization_tab": "paths"}),
    "Classes": ("classes", "classes", {"classes_data": "own", **FIRST_CLASS}),
}


def in_python(task):
    """The better of two runs of a quick task, which may have imports to finish."""

    def once():
        def stop_when_late():
            if time.perf_counter() > deadline:
                raise TimeoutError

        deadline = time.perf_counter() + PATIENCE
        with suppress(TimeoutError), checking(stop_when_late):
            return timed(task)[0]
        return math.inf

    return min(seconds, once()) if (seconds := once()) < 0.3 else seconds


def from_python(sized):
    for name, (kind, task) in FROM_A_FILE.items():
        report(name, [in_python(lambda f=kinds[kind], task=task: task(f)) for kinds in sized])
    fits = [(analyze(kinds["csv"]), kinds["csv"]) for kinds in sized]
    for name, task in FROM_A_FIT.items():
        # A copy has none of the results that earlier tasks left in the analysis.
        report(name, [in_python(lambda a=a, f=f, task=task: task(replace(a), f)) for a, f in fits])


async def on_page(server, file, page, settings, button=None):
    query = urlencode(links.write(Settings(data="upload", **settings)))
    async with Client(server, page, query) as client:
        began = time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await client.upload(file)
                if button:
                    await client.press(button)
                await client.calculate()
            assert not client.errors, client.errors
            return time.perf_counter() - began
    return math.inf


async def open_link(server, file):
    query = urlencode(links.with_table(Settings(data="upload"), analyze(file).design))
    async with Client(server, "results", query) as client:
        assert not client.errors, client.errors
        return client.first_run


def through_pages(sized):
    with serve(*SERVER_OPTIONS) as server:
        for name, (kind, *page) in PAGES.items():
            report(name, [asyncio.run(on_page(server, kinds[kind], *page)) for kinds in sized])
        report("A link with the table in it", [asyncio.run(open_link(server, sized[0]["csv"]))])


def report(name, seconds):
    cells = (f"{1e3 * s:,.0f}" if s < math.inf else f"over {PATIENCE} s" for s in seconds)
    line = f"  {name:<28}" + "".join(f"{cell:>13}" for cell in cells)
    if len(seconds) > 2:
        growth = seconds[2] / seconds[1]
        line += f"{growth:7.1f}× (target: about 10× at most) {verdict(growth < 13)}"
    print(line, flush=True)


PARTS = {"python": ("From Python", from_python), "pages": ("From the upload", through_pages)}

if __name__ == "__main__":
    sized = [of_each_kind(files.table(*size, seed=15)) for size in SIZES.values()]
    for heading, measure in map(PARTS.get, sys.argv[1:] or PARTS):
        print(f"{heading + ', in ms':<30}" + "".join(f"{name:>13}" for name in SIZES))
        measure(sized)
