"""How typed names and numbers are tidied, compared and shown."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from turnwright.host import Refusal, listing

LONGEST_NAME = 100
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u200e\u200f\u00ad"))


def tidy(name: str) -> str:
    """The name as it is stored: composed, with single spaces and none at its ends."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_INVISIBLE)).split())


def key_of(name: str) -> str:
    """What two spellings of one name share."""
    # No stored name holds a NUL or half a surrogate pair, and databases refuse a query that does.
    searchable = name.replace("\0", "\ufffd").encode(errors="replace").decode()
    return tidy(searchable).casefold()


def alphabetical(name: str) -> str:
    """A key for sorting that puts Émile among the Es."""
    return "".join(one for one in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(one))


def squashed(text: str) -> str:
    """Only the letters and digits, without case, accents or a remark in brackets."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=.)[(\[][^\d)\]]*[)\]]", "", text[:200]).casefold())
    return "".join(letter for letter in plain.replace("#", "no") if letter.isalnum())


def checked(name: str, what: str) -> str:
    """The tidy name, or a refusal if it can't be the name of a `what`."""
    name = tidy(name)
    if not name:
        raise Refusal(f"A {what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A {what}'s name can have {LONGEST_NAME} characters at most; this one has {len(name)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_OVERRIDES for letter in name):
        raise Refusal(f"A {what}'s name can't hold control characters. Type it again as plain text.")
    return name


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known names, with a space before it, or nothing if none is near."""
    spellings = {key_of(candidate): candidate for candidate in known}
    wanted = key_of(name)[:LONGEST_NAME]
    begun = sorted(key for key in spellings if wanted and key.startswith(wanted))
    near = list(dict.fromkeys([*difflib.get_close_matches(wanted, spellings, cutoff=0.5), *begun]))[:3]
    return f" Did you mean {listing([spellings[key] for key in near], 'or')}?" if near else ""


def exact(number: float) -> int | Fraction:
    """A stored number as it was typed, so that 0.1 and 0.2 make 0.3."""
    return int(number) if number == int(number) else Fraction(repr(number))


def figure(value: float | None) -> str:
    """A stored number as text."""
    return "" if value is None else format(Decimal(repr(value + 0)).normalize(), "f")
