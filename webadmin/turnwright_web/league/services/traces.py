"""Finds where a person's name may stand outside their own row: in typed text, as a guest, or as a login."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Model

from turnwright_web.cards.models import CardSet
from turnwright_web.common import log, names
from turnwright_web.common.models import Action, Site

from ..models import Adjustment, Batch, Dispute, Game, Group, Participant, Player, Playoff, Result, Season, Table
from . import players

FORMER_PLAYER = "Former player"


class TextColumn(NamedTuple):
    model: type[Model]
    field: str
    place: str
    """Where a person would find it, with a blank for the value of `owner`."""
    owner: str = "pk"


TEXT_COLUMNS = (
    TextColumn(Result, "note", "the note of result {}"),
    TextColumn(Dispute, "reason", "a dispute of result {}", "result"),
    TextColumn(Participant, "faction", "a faction in result {}", "result"),
    TextColumn(Adjustment, "reason", "an adjustment in {}", "season__name"),
    TextColumn(Playoff, "cut_decision", "the play-off of {}", "season__name"),
    TextColumn(Playoff, "keep_decision", "the play-off of {}", "season__name"),
    TextColumn(Table, "keep_decision", "the play-off of {}", "round__season__name"),
    TextColumn(Batch, "name", "the name of import {}"),
    TextColumn(Action, "reason", "a reason in the log"),
    TextColumn(Action, "text", "a line of the log"),
)
_TITLES = (
    (Season, "name", "season"),
    (Group, "name", "group"),
    (CardSet, "name", "card set"),
    (Game, "title", "game"),
    (Site, "name", "league"),
)
# A member of a side, in the places that the log keeps of a result: "1. Will / {player:3} (7), 2. Bo".
_MEMBER = re.compile(r"(?:(?<=\d\. )|(?<= / ))(.+?)(?= / |, \d+\. |(?: \([^()]*\))(?:, \d+\. |$)|$)")


@dataclass(frozen=True)
class Note:
    """One text, wherever it stands."""

    text: str
    places: list[str]
    rows: list[tuple[TextColumn, int]]

    @property
    def key(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


class GuestSeat(NamedTuple):
    """A named guest in a result, or in the log's copy of one. The result may have been deleted."""

    result: int | None
    name: str

    @property
    def place(self) -> str:
        return f"result {self.result}" if self.result else "the log"


class Traces:
    """Take it before the name is removed. It can then still say what remains."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._spellings = {_folded(spelling) for spelling in _spellings(player)} - {""}
        parts = {part for spelling in _spellings(player) for part in re.findall(r"[^\W\d_]{3,}", spelling)}
        # "Jon" may be Jon Smith. The "van" of a surname, or part of an address, would only match ordinary words.
        words = self._spellings | {_folded(part) for part in parts if not part.islower()}
        # Only Latin letters make a longer word of it: scripts such as Chinese put no spaces between words.
        patterns = (rf"(?<![a-z]){re.escape(word)}(?![a-z])" for word in sorted(words))
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def is_name(self, text: str) -> bool:
        return _folded(text) in self._spellings

    def may_name(self, text: str) -> bool:
        return bool(self._pattern.search(_folded(log.MENTION.sub(" ", text))))

    def notes(self) -> list[Note]:
        found: dict[str, Note] = {}
        for column in TEXT_COLUMNS:
            rows = column.model._base_manager.exclude(**{column.field: ""}).order_by("pk")
            for pk, text, owner in rows.values_list("pk", column.field, column.owner).iterator():
                if self.may_name(text):
                    note = found.setdefault(text, Note(text, [], []))
                    note.rows.append((column, pk))
                    if (place := column.place.format(owner)) not in note.places:
                        note.places.append(place)
        return list(found.values())

    def guests(self) -> list[GuestSeat]:
        seated = Participant.objects.filter(player=None, bot=False).exclude(label="").values_list("result", "label")
        logged = [
            (result, name)
            for result, facts in _logged_facts()
            for name in _MEMBER.findall(str(facts.get("places", "")))
        ]
        return [GuestSeat(*guest) for guest in dict.fromkeys([*seated, *logged]) if self.may_name(guest[1])]

    def logins(self) -> list[User]:
        """Those that belong to no player."""
        unlinked = User.objects.filter(player=None).order_by("pk")
        return [user for user in unlinked if self.may_name(f"{user.username} {user.get_full_name()} {user.email}")]

    def titles(self) -> list[str]:
        """What may be named after them, and can't be changed from here."""
        found = [
            f"the name of the {what} “{title}”"
            for model, field, what in _TITLES
            for title in model._base_manager.values_list(field, flat=True)
            if self.may_name(title)
        ]
        old_values = defaultdict(set)
        for _, facts in _logged_facts(self.player):
            for what, value in facts.items():
                if what not in ("places", "status") and self.may_name(str(value)):
                    old_values[what].add(str(value))
        return found + [f"the {what} “{value}” in the log" for what in old_values for value in sorted(old_values[what])]

    def remaining(self) -> list[str]:
        """Every place where the name may still stand, in words."""
        return [
            *dict.fromkeys(place for note in self.notes() for place in note.places),
            *(f"the name of a guest in {guest.place}" for guest in self.guests()),
            *(f"the login {user}" for user in self.logins()),
            *self.titles(),
        ]


def without_guest(places: str, name: str) -> str:
    """The places that the log keeps of a result, with this guest made anonymous."""
    return _MEMBER.sub(lambda member: "Guest" if member[1] == name else member[1], places)


def selves(player: Player) -> list[Player]:
    """The player, and every duplicate that was merged into them."""
    return [player, *(one for duplicate in player.duplicates.all() for one in selves(duplicate))]


def _spellings(player: Player) -> Iterator[str]:
    for one in selves(player):
        yield one.user.username if one.user else ""
        yield from one.aliases.values_list("name", flat=True)
        earlier = one.actions.filter(verb="change-player").values_list("before", flat=True)
        for details in filter(None, [players.details(one), *earlier]):
            personal = (text for label, text in details.items() if label != "aliases")
            yield from (text for text in personal if not text.startswith(FORMER_PLAYER))


def _logged_facts(but_of: Player | None = None) -> Iterator[tuple[int | None, dict[str, Any]]]:
    """Each `before` and `after` in the log, with the id of its result."""
    actions = Action.objects.exclude(verb="change-player", player__in=selves(but_of) if but_of else [])
    for result, before, after in actions.order_by("pk").values_list("result", "before", "after").iterator():
        yield from ((result, facts) for facts in (before, after) if facts)


def _folded(text: str) -> str:
    """In lower case and without accents, which people often leave out."""
    letters = unicodedata.normalize("NFKD", names.key_of(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
