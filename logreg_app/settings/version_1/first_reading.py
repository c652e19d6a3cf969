"""How version 1 read a file and what it guessed, so that its links give the same numbers."""

from dataclasses import replace

from logreg_app.design.guesses.defaults import (
    CODE,
    guess_target,
    non_answers,
    review_columns,
    said_positive,
)
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.column import Column, label_key, text_key, tidy
from logreg_app.reader.numerals import MISSING, is_among
from logreg_app.reader.readings import NO_QUESTIONS, read_as
from logreg_app.reader.table import Table
from logreg_app.settings.schema import Settings

_SHORT_ANSWERS = frozenset({"no", "si", "ja", "ok", "na"})
_REGIONS = frozenset({"emea", "apac", "latam"})
_ISO_3166_AND_CONTINENTS = """
ad ae af ag ai al am an ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs
bt bv bw by bz ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg
eh er es et eu fi fj fk fm fo fr ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn
hr ht hu id ie il im in io iq ir is it je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk
lr ls lt lu lv ly ma mc md me mf mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf
ng ni nl no np nr nu nz oc om pa pe pf pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw sa sb sc
sd se sg sh si sj sk sl sm sn so sr ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw
tz ua ug uk um us uy uz va vc ve vg vi vn vu wf ws ye yt za zm zw
"""
_COUNTRIES = frozenset(_ISO_3166_AND_CONTINENTS.split())


def first_table(table: Table) -> Table:
    """The table with the labels, and so the positions of labels, that version 1 gave it."""
    return read_as(table, _values(table), ())


def with_first_guesses(settings: Settings, table: Table) -> Settings:
    """The settings with nothing left to guess or to ask. `table` is as the reader gives it."""
    values, table = _values(table), first_table(table)
    target = settings.target or guess_target(table)
    features = settings.features
    if features is None:
        reviews = review_columns(table, target)
        features = tuple(name for name, review in reviews.items() if review.use or review is CODE)
    used = dict.fromkeys([target, *features])
    return replace(
        settings,
        target=target,
        positive=settings.positive or tuple((target, x) for x in _positive(table.columns[target])),
        features=features,
        values=tuple(value for value in values if value[0] in used),
        readings=tuple((name, NO_QUESTIONS) for name in used),
    )


def _positive(target: Column) -> tuple[str, ...]:
    """The labels that say yes, or among numbers all but 0. Failing that, the last."""
    classes = tuple(label for label in target.labels if label not in non_answers(target))
    if not target.is_number:
        return said_positive(target, label_key) or classes[-1:]
    return tuple(label for label in classes if label != "0") if "0" in classes else classes[-1:]


def _values(table: Table) -> list[tuple[str, str, str | None]]:
    """Codes that are equal as numbers were one label, and NA among countries was a label."""
    values: list[tuple[str, str, str | None]] = []
    for name, column in table.columns.items():
        if column.is_number or len(column.values) > 2 * MAX_TERMS:
            continue
        cells = column.texts.to_pylist()
        values += [(name, tidy(c), label_key(c)) for c in cells if label_key(c) != text_key(c)]
        if (na := [tidy(c) for c in cells if text_key(c) == "na"]) and _holds_places(column):
            values.append((name, na[0], na[0]))
    return values


def _holds_places(column: Column) -> bool:
    others = column.texts.filter(~is_among(column.texts, MISSING))
    if is_among(others, _SHORT_ANSWERS).all():
        return False
    return bool(is_among(others, _COUNTRIES).mean() > 0.8 or is_among(others, _REGIONS).any())
