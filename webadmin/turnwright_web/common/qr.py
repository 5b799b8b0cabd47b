"""QR codes, for a page and for a terminal."""

import io

import segno
from django.utils.safestring import SafeString, mark_safe
from rich.console import Console


def svg(url: str) -> SafeString:
    """Dark on white in either colour scheme, since many cameras can't read the reverse."""
    drawing = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link")
    return mark_safe(drawing)


def print_code(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url, error="l").terminal(drawing, border=2, compact=True)
    # Its blocks are the light squares, so the colours are set for a terminal of any theme.
    Console().print(drawing.getvalue().rstrip("\n"), style="bright_white on black", highlight=False, soft_wrap=True)
