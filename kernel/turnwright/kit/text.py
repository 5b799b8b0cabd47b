"""Bytes to text, for every file that people save from an editor or a spreadsheet."""

from typing import NamedTuple

from turnwright.core.errors import Refusal

# A few names can't tell one Latin code page from another, so only the commonest is a candidate.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"),
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5"),
)


class Decoded(NamedTuple):
    text: str
    """Its lines end in a line feed, and it has no byte-order mark."""
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.lower().startswith("utf")


def decode(raw: bytes, encoding: str = "") -> Decoded:
    """The text in the given encoding, or else in the detected one."""
    import chardet  # Most commands read no file.

    raw = raw.removesuffix(b"\x1a")  # DOS ends a file so.
    name = encoding or chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"]
    if name is None:
        raise Refusal("The file isn't text. Check that it is the right one.")
    try:
        text = raw.decode(name)
    except LookupError:
        raise Refusal(f"There is no encoding called {name[:40]!r}. Give one such as windows-1252.") from None
    except ValueError:
        raise Refusal(f"The file isn't valid text in {name[:40]!r}. Save it as UTF-8.") from None
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff"), name)
