"""The rows as used, and scripts that fit them again with statsmodels or with R alone.

A user's text enters the code only as an escaped string, or as a name of letters and digits.
"""

import re
from pathlib import Path
from string import Template

import pandas as pd
import pyarrow as pa

from logreg_app.analysis.fitted import Fitted
from logreg_app.design.features import CategoryFeature
from logreg_app.design.subsets import values_of, weights_of
from logreg_app.reader.names import distinct
from logreg_app.scoring.excel_csv import as_text, excel_csv

ROWS_FILE = "rows.csv"
TEMPLATES = Path(__file__).parent / "templates"
R_WORDS = "if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA"


def rows_as_used(fitted: Fitted) -> bytes:
    """The features as they were read and filled, the outcome as 0 or 1, and the row's cases."""
    design = fitted.design
    columns = []
    for feature in design.recipe.features:
        values = values_of(design, feature)
        is_category = isinstance(feature, CategoryFeature)
        columns.append(
            pd.array(feature.labels, dtype="str").take(values) if is_category else values
        )
    columns += [design.y, weights_of(design)]
    return excel_csv(pd.DataFrame(dict(zip(column_names(fitted), columns, strict=True))))


def column_names(fitted: Fitted) -> tuple[str, ...]:
    return distinct([*fitted.design.recipe.input_spans, "outcome", "cases"])


def in_file(level: str) -> str:
    """A level as the file has it: one that looks like a formula is marked as text."""
    return str(as_text(pa.array([level]))[0].as_py())


def python_script(fitted: Fitted) -> str:
    recipe, names = fitted.design.recipe, column_names(fitted)
    code = ["1.0"] + [
        column for term in recipe.term_list for column in term.python(lambda s: repr(in_file(s)))
    ]
    terms = "".join(
        f"    {'# redundant: ' * (j in fitted.fit.redundant)}{name!r}: {column},\n"
        for j, (name, column) in enumerate(zip(fitted.terms, code, strict=True))
    )
    categories = [f.name for f in recipe.features if isinstance(f, CategoryFeature)]
    has_curve = not all(term.has_odds_ratios for term in recipe.term_list)
    return script(
        fitted,
        "py",
        imports="from scipy.interpolate import CubicSpline\n" * has_curve,
        names=list(names),
        types="{" + ", ".join(f"{name!r}: str" for name in categories) + "}",
        outcome=repr(names[-2]),
        cases=repr(names[-1]),
        terms=terms,
    )


def r_script(fitted: Fitted) -> str:
    recipe = fitted.design.recipe
    names = r_names(column_names(fitted))
    categories = [f for f in recipe.features if isinstance(f, CategoryFeature)]
    levels = "".join(
        f"rows${names[f.name]} <- factor(rows${names[f.name]}, {r_strings(f.levels)})\n"
        for f in categories
    )
    is_text = {feature.name for feature in categories}
    *_, outcome, cases = names.values()
    return script(
        fitted,
        "R",
        names=r_strings(tuple(names.values())),
        types=r_strings(tuple("character" if name in is_text else "numeric" for name in names)),
        levels=levels,
        outcome=outcome,
        cases=cases,
        terms=" +\n    ".join(term.r(names) for term in recipe.term_list if term.width),
        intervals="confint" if fitted.intervals == "profile" else "confint.default",
    )


def r_names(columns: tuple[str, ...]) -> dict[str, str]:
    """For each column, a name that needs no quoting in any locale."""
    names: dict[str, str] = {}
    for number, column in enumerate(columns, 1):
        name = re.sub("[^A-Za-z0-9]+", "_", column).strip("_")
        if not name[:1].isalpha() or name in R_WORDS.split() or name.startswith("NA_"):
            name = f"x{number}"
        names[column] = f"{name}.{number}" if name in names.values() else name
    return names


def r_strings(texts: tuple[str, ...]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r'[^ -~]|["\\]', lambda found: f"\\U{{{ord(found[0]):x}}}", in_file(text))

    return "c(" + ", ".join(f'"{escaped(text)}"' for text in texts) + ")"


def script(fitted: Fitted, extension: str, **values: object) -> str:
    choices = fitted.choices
    method = "firth" if choices.firth else "penalty" if choices.lam else "plain"
    text = "\n".join(
        (TEMPLATES / f"{part}.{extension}.txt").read_text(encoding="utf-8")
        for part in ("rows", method)
    )
    values |= {
        "file": ROWS_FILE,
        "l1": float(choices.lam * (choices.penalty == "l1")),
        "l2": float(choices.lam * (choices.penalty == "l2")),
        "standardise": int(choices.standardise),
    }
    return Blanks(text).substitute(values)


class Blanks(Template):
    delimiter = "@@"  # R has a use for $, and Python for @
