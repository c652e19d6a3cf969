from logreg_app.ui import shell
from logreg_app.ui.predict.page import draw

shell.page(draw)
