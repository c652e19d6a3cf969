from logreg_app.ui import shell
from logreg_app.ui.results.page import draw

shell.page(draw)
