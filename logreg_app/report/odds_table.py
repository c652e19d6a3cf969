"""The table of odds ratios: for a screen or a printed page, and for Word and Excel."""

import pyarrow as pa

from logreg_app.analysis.handover.journal import Journal
from logreg_app.analysis.wording import NOTHING
from logreg_app.report.markup import Markup, tag
from logreg_app.scoring.excel_csv import as_text

# A Row's cells, by their classes in tables.css.
COLUMNS = ("label", "cases", "events", "crude", "crude-p", "adjusted", "p")
RULE = "1px solid #000"
# Word and Excel ignore style sheets. The number format keeps Excel from making a date of 1-2.
CELL = "padding:2pt 6pt;mso-number-format:'\\@';"


def as_html(journal: Journal) -> Markup:
    shown = _filled_columns(journal)
    head = (tag("th", journal.headings[j], scope="col", class_=COLUMNS[j]) for j in shown)
    body = (
        tag(
            "tr",
            tag("th", row.label, scope="row", class_="label"),
            *(
                tag("td", row[j], class_=COLUMNS[j], data_name=journal.headings[j])
                for j in shown[1:]
            ),
            class_="level" if row.indented else "feature",
        )
        for row in journal.rows
    )
    table = tag("table", tag("thead", tag("tr", *head)), tag("tbody", *body))
    return tag("div", table, tag("p", footnote(journal)), class_="ruled odds")


def for_office(journal: Journal) -> Markup:
    """Three rules and no others, as journals set a table."""
    lines = _lines(journal, "\N{NO-BREAK SPACE}" * 4)

    def cell(text: str, line: int, column: int) -> Markup:
        style = CELL + ("text-align:right;white-space:nowrap;" if column else "text-align:left;")
        style += f"border-top:{RULE};" if line == 0 else ""
        style += f"border-bottom:{RULE};" if line in (0, len(lines) - 1) else ""
        return tag("td" if line else "th", text, style=style)

    rows = (
        tag("tr", *(cell(text, line, column) for column, text in enumerate(cells)))
        for line, cells in enumerate(lines)
    )
    table = tag("table", *rows, style="border-collapse:collapse")
    return tag("div", table, tag("p", footnote(journal), style="font-size:9pt"))


def as_tab_separated(journal: Journal) -> str:
    return "\n".join([*map("\t".join, _lines(journal, "  ")), "", footnote(journal)])


def footnote(journal: Journal) -> str:
    return " ".join(" ".join(map(str, journal.footnotes)).split())


def _lines(journal: Journal, indent: str) -> list[list[str]]:
    """The cells, with names that a spreadsheet would neither split nor run as formulas."""
    shown = _filled_columns(journal)
    labels = as_text(pa.array([" ".join(row.label.split()) for row in journal.rows], pa.string()))
    body = [
        [indent * row.indented + label, *(str(row[j]) for j in shown[1:])]
        for row, label in zip(journal.rows, labels.to_pylist(), strict=True)
    ]
    return [[journal.headings[j] for j in shown], *body]


def _filled_columns(journal: Journal) -> list[int]:
    """A penalised fit has no p-values, and so no columns for them."""
    has_p = any({row.crude_p, row.p} - {"", NOTHING} for row in journal.rows)
    return [j for j, name in enumerate(COLUMNS) if has_p or name not in ("crude-p", "p")]
