"""How a decision shows in a notebook."""

import base64
import html
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from cutline._private import engine


def picture(save: Callable[[Path], None]) -> bytes | str:
    """Return a PNG of the work that `save` writes, or the reason why there is none. Qt runs in another process."""
    with engine("files.scratch").scratch_folder() as folder:
        work, target = folder / "decision.cutline", folder / "decision.png"
        save(work)
        program = [sys.executable, "-P", str(Path(__file__).with_name("__main__.py"))]
        command = [*program, "export", str(work), "--size", "1440x810", "--to", str(target)]
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        return run.stderr.strip() if run.returncode else bytes(target.read_bytes())


def as_html(sentence: str, png: bytes | str, rows: Sequence[Sequence[str]]) -> str:
    """The first of any `rows` heads a table. The classes keep a notebook from reading dollar signs as a formula."""
    if isinstance(png, bytes):
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        below = f'<img src="{source}" alt="{html.escape(sentence)}" width="720" style="max-width: 100%">'
    else:
        below = png and f"<p>{html.escape(png)}</p>"
    if rows:
        lines = (_line(cells, "td" if place else "th") for place, cells in enumerate(rows))
        below = f"<table>{''.join(lines)}</table>{below}"
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(sentence)}</p>{below}</div>'


def _line(cells: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"
