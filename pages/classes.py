from logreg_app.ui import shell
from logreg_app.ui.lessons.classes_page import draw

shell.page(draw)
