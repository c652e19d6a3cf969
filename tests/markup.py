"""HTML as a browser would read it, for the tests of tables and of the report."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """`tags` holds each name with its attributes, and `rows` the cells of every table."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self.text, self._inside = [], [], "", None
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))
        self._inside = name
        if name == "tr":
            self.rows.append([])
        elif name in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, name):
        self._inside = None

    def handle_data(self, text):
        if self._inside in ("td", "th"):
            self.rows[-1][-1] += text
        if self._inside not in ("script", "style"):
            self.text += text

    def row(self, name):
        return next(cells for first, *cells in self.rows if first == name)
