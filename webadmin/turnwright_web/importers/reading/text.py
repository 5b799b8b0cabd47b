"""Decodes a file, and shows the accented words of one that isn't Unicode, since its code page can't be known."""

import re

from turnwright.host import decode, listing

from .plays import Reading, Unclear

CODE_PAGES = ("windows-1252", "windows-1250", "windows-1251", "windows-1254", "windows-1257", "mac-roman", "cp850")
_TWO_ALPHABETS = re.compile("[A-Za-z][\u0370-\u0e7f]|[\u0370-\u0e7f][A-Za-z]")


def text_of(data: bytes, encoding: str, reading: Reading) -> str:
    decoded = decode(data, encoding)
    if decoded.is_unicode or decoded.text.isascii():
        reading.facts["Encoding"] = decoded.encoding.upper().removesuffix("-SIG") if decoded.is_unicode else "UTF-8"
        return decoded.text
    reading.facts["Encoding"] = name = decoded.encoding.lower()
    words = (word[0] for word in re.finditer(rb"[A-Za-z\x80-\xff]{1,40}", data) if not word[0].isascii())
    sample = list(dict.fromkeys(words))[:6]
    spellings = {page: listing(word.decode(page, "replace") for word in sample) for page in (name, *CODE_PAGES)}
    own = spellings[name]
    reading.code_pages = {page: other for page, other in spellings.items() if other != own and other.isprintable()}
    if not encoding and _TWO_ALPHABETS.search(own):
        cause = f"The file isn't Unicode, and as {name} its words mix alphabets: {own}."
        raise Unclear(cause, "encoding", [{"encoding": page} for page in reading.code_pages])
    reading.notes.append(f"The file isn't Unicode. It was read as {name}, which gives {own}.")
    return decoded.text
