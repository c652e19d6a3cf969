from logreg_app.ui import shell
from logreg_app.ui.data.page import draw

shell.page(draw)
