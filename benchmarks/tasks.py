"""Everything else that a user can do, on files of four sizes, from Python and through the page.

A Python time is the task's alone. A page time runs from the upload to the finished page, so it
includes reading and fitting. Telco comes from LOGREG_REFERENCE_DIR, where that is set.
"""

import asyncio
from dataclasses import replace

from benchmarks import files
from benchmarks.client import SERVER_OPTIONS, Client
from benchmarks.timing import timed, verdict
from logreg.solver.lambda_path import fit_path
from logreg_app import analyze, load_model, save_model
from logreg_app.analysis.cross_validation import held_out_path
from logreg_app.analysis.result import fit_design
from logreg_app.reader.read import read_table
from logreg_app.scoring.excel_csv import excel_csv
from logreg_app.settings.schema import LAMBDAS
from tests.browser.driver import serve
from tests.reference import REFERENCE_DIR

TASKS = {
    "read, fit, standard errors": lambda file, _: analyze(file).coefficients,
    "cross-validation": lambda _, a: a.cross_validate().summary(),
    "Firth": lambda _, a: fit_design(a.design, replace(a.choices, firth=True)).coefficients,
    "L1 path": lambda _, a: fit_path(a.design.X, a.design.y, LAMBDAS[1:], "l1", True),
    "held-out cost over λ": lambda _, a: held_out_path(a.design.table, a.choices, LAMBDAS),
    "predict a file": lambda file, a: a.predict(file),
    "predictions as CSV": lambda _, a: a.model.score(a.design.table).to_csv(),
    "coefficients as CSV": lambda _, a: excel_csv(a.coefficients.reset_index()),
    "save and load the model": lambda _, a: load_model(save_model(a.model)),
}
PAGES = {
    "Data": ("data", ""),
    "Results": ("results", ""),
    "Results, held-out quality": ("results", "results_tab=quality"),
    "Results, Firth": ("results", "firth=1"),
    "Predict": ("predict", ""),
    "Cost landscape": ("cost", "cost_tab=landscape"),
    "Gradient": ("gradient", ""),
    "Gradient, race": ("gradient", "gradient_tab=race"),
    "Regularization": ("regularization", ""),
    "Regularization, paths": ("regularization", "regularization_tab=paths"),
}


def inputs():
    found = {"small": files.table(200, 3, 1)}
    if REFERENCE_DIR:
        telco = (REFERENCE_DIR / "Telco-Customer-Churn.csv").read_bytes().rstrip() + b"\n"
        found |= {"Telco": telco, "10 × Telco": telco + 9 * telco.partition(b"\n")[2]}
    return found | {"500 terms": files.table(5000, 500)}


def in_python(task, file):
    analysis = analyze(file)
    seconds, _ = timed(lambda: task(file, analysis))
    return min(seconds, timed(lambda: task(file, analysis))[0]) if seconds < 2 else seconds


async def on_page(server, page, query, file):
    table = read_table(file)
    query += f"&data=upload&file_shape={table.rows}_{len(table.names)}"
    async with Client(server, page, query) as client:
        seconds = await client.upload(file)
        assert not client.errors, client.errors
        return seconds


def report(name, seconds):
    line = f"  {name:<28}" + "".join(f"{1e3 * value:12,.0f}" for value in seconds.values())
    if "Telco" in seconds:
        growth = seconds["10 × Telco"] / seconds["Telco"]
        line += f"{growth:7.1f}× (target: about 10× at most) {verdict(growth < 13)}"
    print(line, flush=True)


def main():
    sized = inputs()
    print(f"{'From Python, in ms':<30}" + "".join(f"{name:>12}" for name in sized))
    for name, task in TASKS.items():
        report(name, {size: in_python(task, file) for size, file in sized.items()})
    print("From upload to the finished page")
    with serve(*SERVER_OPTIONS) as server:
        for name, page in PAGES.items():
            report(
                name, {size: asyncio.run(on_page(server, *page, f)) for size, f in sized.items()}
            )


if __name__ == "__main__":
    main()
