"""The installed plotly.js, cut short after the kinds of chart that a page needs.

The whole of it has some fifty kinds, and stops the page for half a second. It is a list of modules,
each after those that it uses, so any first part of the list works alone.
"""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

LAYOUT = re.compile(
    r"(?P<licence>/\*\*.*?\*/).*?var Plotly=\(\(\)=>\{(?P<modules>.*)"
    r"=(?P<core>[\w$]+)\(\);[\w$]+\.register\(\[(?P<kinds>[\w$(),]+)\]\).*?"
    r"(?P<other_licences>/\*!.*\*/)",
    re.DOTALL,
)
# Chrome then compiles it on another thread as it arrives, instead of while the page waits.
COMPILE_EARLY = "//# allFunctionsCalledOnLoad\n"


@cache
def _parts() -> re.Match[str]:
    file = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    if parts := LAYOUT.match(Path(str(file)).read_text(encoding="utf-8")):
        return parts
    raise RuntimeError(f"Install the plotly in requirements.txt, or update {__name__}.")


def up_to(kind: str) -> bytes:
    """A JavaScript module that exports Plotly, with this kind and those that come before it."""
    licence, modules, core, kinds, other_licences = _parts().groups()
    needed, end, kept = modules.index(f'moduleType:"trace",name:"{kind}"'), 0, []
    for call in kinds.split(","):
        kept.append(call)
        end = modules.index("});", modules.index(f"var {call.removesuffix('()')}=", end)) + 3
        if end > needed:
            break
    finish = f"{core}().register([{','.join(kept)}]);export default {core}();"
    return (COMPILE_EARLY + licence + modules[:end] + finish + other_licences).encode()
