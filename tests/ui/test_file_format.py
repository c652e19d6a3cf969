"""Each kind of file gets the controls that apply to it, whether it was loaded or refused."""

from tests.reader.workbooks import xlsx
from tests.ui.app import App

ROWS = [["x", "y"], *([row * 7 % 11, row % 2] for row in range(30))]


def controls(app, prefix):
    return [box.key.removeprefix(prefix) for box in app.selectbox if box.key.startswith(prefix)]


def test_another_sheet_can_be_chosen():
    app = App("data").upload(xlsx(All=ROWS, Some=ROWS[:21])).unfold("format")
    assert "30 rows" in app.text
    assert controls(app, "format-") == ["sheet", "decimal", "header_row"]
    assert "20 rows" in app.set("format-sheet", "Some").text


def test_a_refused_workbook_offers_its_sheets():
    app = App("data").upload(xlsx(Names=[[f"name {place}" for place in range(99)]], Data=ROWS))
    assert "no rows" in app.error[0].value
    assert "30 rows" in app.set("refused-file-sheet", "Data").text


def test_the_decoded_words_stand_beside_the_encoding():
    text = "x,y\n" + "".join(f"{x},{'阴阳'[y]}性\n" for x, y in ROWS[1:])
    app = App("data").upload(text.encode("gbk")).unfold("format")
    assert controls(app, "format-") == ["encoding", "separator", "decimal", "header_row"]
    assert "In this encoding the file has ` 阴性 `, ` 阳性 `" in app.text
