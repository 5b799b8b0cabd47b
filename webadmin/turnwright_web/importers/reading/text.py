"""Bytes to text, in whichever encoding a spreadsheet or an editor saved them."""

import codecs
import re
from collections import Counter

from turnwright.host import Refusal

from .plays import Unclear, quoted

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_WESTERN = ("äöüßé", "àâçéèêëîïôùûüœ", "áéíóúñü", "áàâãçéêíóôõú", "àèéìòù", "åäöéü", "æøåé", "áéíóúýþðæö", "éëïöü")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľĺňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
# Most likely first, each with the alphabets that it is used for.
_CODE_PAGES = {
    "windows-1252": (*_WESTERN, "".join(_WESTERN)),
    "windows-1250": _CENTRAL,
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
    "windows-1254": ("çğıöşüâi̇",),
}
_PUNCTUATION = frozenset("\xa0–—‘’“”„«»…€£°ºª½·×´")


def decode(data: bytes, encoding: str = "", declared: str = "") -> tuple[str, str]:
    """The text and the name of its encoding. What the file `declared` counts only if it isn't Unicode."""
    if encoding:
        return _strictly(data, encoding), encoding
    if wide := next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data):
        return _strictly(data, wide), wide.upper()
    if sum(byte < 9 or 13 < byte < 26 for byte in data[:2000]) > 4 + len(data[:2000]) // 50:
        raise Refusal("This isn't a file of results. Give a CSV, TSV or xlsx sheet, a JSON export or an XML export.")
    text = data.decode("utf-8-sig", "surrogateescape")
    stray = len(re.findall("[\udc80-\udcff]", text[:1_000_000])) if not text.isascii() else 0
    if not re.search("[\udc80-\udcff]", text):
        return text, "UTF-8"
    if len(re.findall("[\xa0-\u017f]", text[:1_000_000])) * 4 >= max(stray, 1):
        # Rows pasted in from a Windows file.
        mended = re.sub("[\udc80-\udcff]", lambda byte: bytes([ord(byte[0]) & 255]).decode("cp1252", "replace"), text)
        return mended, "UTF-8, in part windows-1252"
    encoding = declared if declared and not declared.lower().startswith("utf") else _code_page(data)
    return _strictly(data, encoding), encoding


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        cause = "There is no encoding called" if isinstance(error, LookupError) else "The file isn't valid text in"
        raise Unclear(f"{cause} {quoted(encoding)}.", "encoding", "--encoding, such as windows-1252") from None


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2], data[1:2000:2]
    for zeros, others, name in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if zeros.count(0) > len(zeros) * 0.4 and others.count(0) <= len(others) * 0.05:
            return name
    return None


def _code_page(data: bytes) -> str:
    """A sheet of names has too few accents for statistics, so Latin code pages are judged by how the words look."""
    marked = [word for word in Counter(re.findall(rb"[A-Za-z\x80-\xff]+", data[:2_000_000])) if not word.isascii()]
    marked = marked[:500] or re.findall(rb"[\x80-\xff]+", data)[:500]
    if sum(bool(re.search(rb"[\x80-\xff]{3}", word)) for word in marked) * 2 < len(marked):
        return min(_CODE_PAGES, key=lambda name: _oddness([word.decode(name, "replace") for word in marked], name))
    if (
        sum(bool(re.fullmatch("[А-ЯЁІЇЄ]?[а-яёіїє]+", w.decode("cp1251", "replace"))) for w in marked)
        > len(marked) * 0.8
    ):
        return "windows-1251"

    import charset_normalizer

    if best := charset_normalizer.from_bytes(data[:500_000].rpartition(b"\n")[0] or data).best():
        return best.encoding
    raise Unclear("The file's encoding can't be told.", "encoding", "--encoding, such as windows-1252")


def _oddness(words: list[str], code_page: str) -> int:
    odd, letters = 0, []
    for word in words:
        for before, letter, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
            if letter.isascii():
                continue
            if letter.isalpha() and letter not in _PUNCTUATION:
                letters.append(letter.lower())
                odd += 2 * (letter.isupper() and before.islower())
            elif letter not in _PUNCTUATION or (before.isalpha() and after.isalpha() and letter not in "’´–\xa0"):
                odd += 9 if letter == "\ufffd" else 3
    return odd + min(sum(letter not in alphabet for letter in letters) for alphabet in _CODE_PAGES[code_page])
