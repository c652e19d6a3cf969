"""Every string and every lesson exists in each language, with the same blanks and formulas."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from logreg_app import analyze
from logreg_app.errors import DataError
from logreg_app.text import FOLDER, LANGUAGES, catalogue, language

ROOT = Path(__file__).parents[1]
TRANSLATIONS = [code for code in LANGUAGES if code != "en"]
LESSONS = sorted(path.name for path in (FOLDER / "en").glob("*.md"))


def english_strings():
    """The literal that each call of tr, Message or DataError starts with, and its file."""
    found = {}
    for path in sorted([*ROOT.glob("logreg_app/**/*.py"), *ROOT.glob("pages/*.py")]):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            if name in ("tr", "Message", "DataError"):
                if isinstance(node.args[0], ast.Constant):
                    found.setdefault(node.args[0].value, path)
                else:  # anywhere else, a computed string would escape translation
                    assert path in (FOLDER / "__init__.py", FOLDER.parent / "errors.py")
    return found


def blanks(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def passages(code, lesson):
    _, *parts = re.split(r"^## (\w+)$", (FOLDER / code / lesson).read_text("utf-8"), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_every_string_is_translated_and_none_is_left_over(code):
    assert set(catalogue(code)) == set(english_strings())


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_translations_keep_their_blanks_and_emphasis(code):
    for english, translated in catalogue(code).items():
        assert blanks(translated) == blanks(english), english
        assert translated.count("**") == english.count("**"), english


@pytest.mark.parametrize("code", TRANSLATIONS)
@pytest.mark.parametrize("lesson", LESSONS)
def test_lessons_have_the_same_passages_formulas_and_slots(code, lesson):
    english, translated = passages("en", lesson), passages(code, lesson)
    assert list(translated) == list(english)
    for name, text in english.items():
        assert translated[name] != text, name
        marks = r"\[\[\w+\]\]|<\w+>|^---$"
        assert re.findall(marks, translated[name], re.M) == re.findall(marks, text, re.M), name


def test_chinese_keeps_odds_apart_from_probability():
    for english, chinese in catalogue("zh").items():
        assert ("几率" in chinese) == ("odds" in english.lower()), english


def test_an_error_is_worded_when_it_is_shown():
    with pytest.raises(DataError) as caught:
        analyze(b"x,y,z\n1,,0\n2,,1\n3,,0\n", target="y")
    assert str(caught.value.message) == "“y” has no values. Choose another target."
    token = language.set("zh")
    try:
        assert str(caught.value.message) == "“y” 中没有任何值。请另选目标列。"
    finally:
        language.reset(token)


def test_chinese_bold_is_closed_where_markdown_can_see_it():
    lessons = [(FOLDER / "zh" / lesson).read_text("utf-8") for lesson in LESSONS]
    for text in [*catalogue("zh").values(), *lessons]:
        for inside, after in re.findall(r"\*\*(.+?)\*\*(.?)", text):
            assert inside[-1].isalnum() or not after.isalnum(), inside
