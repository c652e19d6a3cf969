from logreg_app.ui import shell
from logreg_app.ui.lessons.hypothesis_page import draw

shell.page(draw)
