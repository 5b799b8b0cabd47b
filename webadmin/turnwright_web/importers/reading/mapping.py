"""Works out a sheet's layout and the role of each column, from headings and contents together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import itemgetter

from turnwright.host import Refusal, listing
from turnwright_web.common.names import key_of, squashed

from . import values
from .columns import Field, HeadedGrid, is_number
from .dates import is_numbered_day, time_of_day
from .headings import LOSER, OPPONENT, PARTNER, WINNER, Heading, is_score_like, owner_of
from .outcomes import FORFEITS
from .player_columns import players_among
from .plays import LAYOUTS, ROLES, SIDES, Choices, Unclear, quoted
from .unheaded import game_and_names, share_names

_NUMBERED = re.compile(r"(?i)(game|match|play|round|table|spiel|partie|[a-z])?[ #_-]*\d[\d._-]*|[0-9a-f-]{8,}")
DECIDING = ("score", "place", "won", "winner", "outcome")


class Mapping:
    """`roles` lists each role's columns in order. What was chosen stands, and the rest is detected."""

    def __init__(self, table: HeadedGrid, choices: Choices) -> None:
        if choices.layout and choices.layout not in LAYOUTS:
            raise Unclear(f"{quoted(choices.layout)} is no layout. Choose {listing(LAYOUTS, 'or')}.", "layout")
        if unknown := set(choices.columns) - set(ROLES):
            raise Refusal(f"A column can't be {quoted(min(unknown))}. Its role is one of {listing(ROLES, 'or')}.")
        self.table, self.layout = table, choices.layout
        self.roles: dict[str, list[Field]] = {role: [] for role in ROLES}
        self.roles |= {role: [table.field(name) for name in chosen] for role, chosen in choices.columns.items()}
        self.notes: list[str] = []
        self.is_layout_chosen = bool(choices.layout)
        self.chosen = set(choices.columns) - {"ignore"}
        self._taken = {field for fields in self.roles.values() for field in fields}
        if len(self._taken) < sum(map(len, self.roles.values())):
            raise Refusal("A column is named twice. Give each column one role, and tell twins apart by letter.")
        self._seat_sides()
        if self.roles["score"] and all(field.holds in ("pairs", "times") for field in self.roles["score"]):
            self.roles["outcome"], self.roles["score"] = self.roles["score"], []
            self.chosen.add("outcome")

    def _seat_sides(self) -> None:
        """Columns that were given to a side are players, as if their headings had that side's number."""
        sided = [(number, field) for number, side in enumerate(SIDES, 1) for field in self.roles[side]]
        for number, field in sided:
            field.heading = Heading("player", marker=str(number))
        if sided:
            self.roles["player"] = [field for _, field in sided] + self.roles["player"]
            self.chosen.add("player")

    def first(self, role: str) -> Field | None:
        return next(iter(self.roles[role]), None)

    def role_of(self, field: Field) -> str:
        return next((role for role, fields in reversed(self.roles.items()) if field in fields), "ignore")

    def detect(self) -> None:
        self._detect("date", self._dates)
        self._detect("time", lambda: [f for f in self._kind("time") if f.share(time_of_day) > 0.5][:1])
        self._detect("game", self._games)
        self._detect("player", self._players)
        self.layout = self.layout or self._layout()
        if self.layout == "column-per-player":
            self._map_player_columns()
        elif not self.roles["player"]:
            raise self._no_players()
        elif self.layout == "row-per-player":
            self._map_player_rows()
        else:
            self._map_game_rows()

    def _detect(self, role: str, find: Callable[[], list[Field]]) -> None:
        if role not in self.chosen:
            self.roles[role] = find()
            self._taken.update(self.roles[role])

    def free(self, *holding: str) -> list[Field]:
        return [f for f in self.table.fields if f not in self._taken and (not holding or f.holds in holding)]

    def _kind(self, kind: str) -> list[Field]:
        return [field for field in self.free() if field.heading.kind == kind]

    def _dates(self) -> list[Field]:
        def is_dated(field: Field) -> bool:
            named = field.heading.kind in ("date", "time")
            if field.holds == "dates" or ((named or not field.title) and field.share(is_numbered_day) >= 0.5):
                return True
            return field.heading[:2] == ("date", 0) and bool(field.counts)

        dated = _likeliest(filter(is_dated, self.free()), lambda f: f.heading.tier if f.heading.kind == "date" else 9)
        fullest = max((field.counts.total() for field in dated), default=0)
        dated = [field for field in dated if field.counts.total() * 2 > fullest]
        if len(dated) > 1 and dated[0].counts != dated[1].counts:
            self.notes.append(f"The dates are those of {dated[0]}, not of {listing(dated[1:], 'or')}.")
        return dated[:1]

    def _games(self) -> list[Field]:
        def holds_titles(field: Field) -> bool:
            return field.share(_NUMBERED.fullmatch) <= 0.5 or field.share(re.compile(r"18\d\d").fullmatch) > 0.5

        named = [field for field in self._kind("game") if not field.heading.marker and holds_titles(field)]
        return _likeliest(named, lambda field: field.heading.tier)[:1]

    def _players(self) -> list[Field]:
        if self.layout == "column-per-player":
            return []
        if self.table.header_row is None:
            return self._headless_players()
        # Names above numbers are players of the column-per-player kind, even if they are called White or Red.
        named = [f for f in self._kind("player") if f.holds != "numbers" or f.heading.tier == 3]
        named = [f for f in named if f.share(values.verdict) < 0.9 or f.share(lambda text: len(text) == 1) > 0.9]
        named += [
            f for f in self._kind("place") if f.heading.marker and f.holds == "text" and not f.share(values.place)
        ]
        alone = _likeliest((f for f in named if not f.heading.marker and f.counts), lambda field: field.heading.tier)
        marked = [field for field in named if field.heading.marker]
        seats = [field for field in marked if not _is_ranked(field) and field.heading.marker not in (OPPONENT, PARTNER)]
        numbered = [field for field in self._strong_ids() if field.heading.kind == "id"]
        twinned = len({squashed(field.title) for field in alone}) < len(alone)
        if alone and not twinned and any(map(_repeats, numbered)) and not self.layout:
            return alone[:1]
        if len({field.heading.marker for field in seats if field.counts}) > 1 and not alone:
            return _best_of_each_side(seats)
        if alone:
            # Name, Name, or Name and Name.1 as a program renames twins, or Player, Player 2.
            twins = [f for f in named if squashed(f.title).rstrip("0123456789") == squashed(alone[0].title)]
            if len(twins) > 1 or len({field.heading.marker for field in seats if field.counts}) > 1:
                return twins if len(twins) > 1 else _best_of_each_side(seats)
            return alone[:1] + [f for f in marked if f.heading.marker in (OPPONENT, PARTNER) and f.counts]
        if len({field.heading.marker for field in marked if field.counts}) > 1 and not self._names_head_columns(marked):
            return _best_of_each_side(sorted(marked, key=lambda field: field.index))
        texts = [f for f in self.free("text") if f.share(values.verdict) < 0.5 and not self._names_head_columns([f])]
        overlapping = [f for f in texts if any(f is not other and _overlap(f, other) for other in texts[:50])]
        by_number = [field for field in self._kind("player") if field.heading == ("player", 0, "", False)]
        return overlapping or (self._kind("team") or by_number)[:1]

    def _names_head_columns(self, fields: list[Field]) -> bool:
        titles = {key_of(owner_of(field.title)) for field in self.table.fields}
        return any(len(field.keys & titles) * 2 > len(field.keys) for field in fields)

    def _headless_players(self) -> list[Field]:
        game, players = game_and_names(self.table, self.free("text"))
        if game:
            self._detect("game", lambda: game)
        return players if self.roles["date"] or self.layout or share_names(players) else []

    def _layout(self) -> str:
        players = self.roles["player"]
        if not players or all(field.holds == "numbers" and not field.heading.kind for field in players):
            return "column-per-player"
        if len(players) == 1:
            listed = players[0].heading.plural and players[0].share(re.compile("[,;+]").search) > 0.5
            return "row-per-game" if listed else "row-per-player"
        if self.table.header_row is None:
            scored = any(self.roles[role] for role in DECIDING) or len(self._headless_scores()) == len(players)
            return "row-per-game" if scored else "finishing-order"
        return "finishing-order" if all(map(_is_ranked, players)) else "row-per-game"

    def _no_players(self) -> Unclear:
        texts = self.free("text")
        if lists := [field for field in texts if field.share(re.compile(r"\w;\s*\w").search) > 0.5]:
            cause = f"Several sides share each cell of {listing(lists)}. Give each player and each place a column."
        else:
            cause = f"The players' names can't be found. The columns with text are: {listing(texts[:20]) or 'none'}."
        return Unclear(cause, "columns")

    def _map_player_columns(self) -> None:
        if self.roles["player"]:
            self.roles["score"] += self.roles["player"]
            self.roles["player"] = []
            self.chosen.add("score")
        self._detect("winner", lambda: [f for f in self.free("text") if f.heading.marker == WINNER][:1])
        self._detect("score", self._columns_of_players)
        if len(self.roles["score"]) < 2 or not all(field.title for field in self.roles["score"]):
            raise self._no_players()

    def _columns_of_players(self) -> list[Field]:
        titled = [field for field in self.free("numbers", "text") if field.title]
        scored = [field for field in titled if field.holds == "numbers"]
        if len(scored) < 2:
            scored = [field for field in titled if field.share(lambda text: text.lower() in ("w", "l", "d")) == 1]
        # Ada's score and Bo's score are players. Card points and bird points, beside a column of names, are not.
        owned = [field for field in scored if not field.heading.kind and owner_of(field.title) != field.title]
        if len(owned) > 1 and all(f.heading.kind or self._names_head_columns([f]) for f in self.free("text")):
            return owned
        rows_are_players = any(_repeats(f) for f in self._strong_ids() if f.heading.kind == "id") or any(
            field.heading[:3] in (("place", 0, ""), ("score", 1, "")) for field in scored
        )
        if rows_are_players and any(not self._names_head_columns([field]) for field in self.free("text")):
            return []  # Another layout, whose names are in a column that wasn't recognised.
        players = players_among(self.table, scored)
        if left_out := [field for field in scored if field not in players]:
            self.notes.append(f"These columns of numbers were not taken for players: {listing(left_out)}.")
        return players

    def _strong_ids(self) -> list[Field]:
        fields = [field for field in self.free() if field.counts and not field.heading.marker]
        return [field for field in fields if field.heading[:2] in (("id", 0), ("game", 0))]

    def _map_player_rows(self) -> None:
        def unmarked(kind: str, test: Callable[[str], object] = bool) -> list[Field]:
            return [field for field in self._kind(kind) if not field.heading.marker and field.share(test) >= 0.5]

        def winners() -> list[Field]:
            return [field for field in self.free() if field.heading == ("player", 0, WINNER, False) and field.counts]

        player = self.roles["player"][0]
        self._detect("id", self._ids)
        self._detect("place", lambda: _likeliest(unmarked("place", values.place), _may_be_seats)[:1])
        self._detect("winner", lambda: [f for f in winners() if len(f.keys & player.keys) * 2 > len(f.keys)][:1])
        flags = [*unmarked("won"), *winners(), *unmarked("outcome")]
        self._detect("won", lambda: [field for field in flags if field.share(values.verdict) > 0.9][:1])
        if not self.roles["place"]:
            self._detect("place", lambda: [f for f in unmarked("outcome", values.place) if _runs_from_one(f)][:1])
        self._detect("team", lambda: unmarked("team")[:1])
        self._detect("faction", lambda: [field for field in unmarked("faction") if field.holds == "text"][:1])
        self._detect("score", self._one_score)
        if len(self.roles["score"]) > 1:
            raise Unclear("With one row per player, one column is the score.", "columns")
        place, score = self.first("place"), self.first("score")
        if place and score and "place" not in self.chosen and _may_be_seats(place) and self._agreement(score) < 0.8:
            cause = f"{place} doesn't follow {score}, so it could be the seat or the place."
            raise Unclear(cause, "columns", [{"columns": {role: [place.reference]}} for role in ("ignore", "place")])
        if not self.roles["id"] and not self.roles["date"]:
            cause = "No column says which rows belong to one game."
            raise Unclear(cause, "columns")

    def _ids(self) -> list[Field]:
        """Every numbering that keeps players together. One that counts rows would leave each of them alone."""
        rows, chosen = self.table.rows, list[Field]()
        unknown = [f for f in self.free() if re.search(r"(?i)(game|match|play)[\W_]*(id|key|code|ref)", f.title)]
        strong = [*self._strong_ids(), *unknown]
        for field in dict.fromkeys([*strong, *self._kind("id")]):
            groups = Counter(map(itemgetter(field.index, *(f.index for f in chosen)), rows))
            lonely = sum(size == 1 for size in groups.values())
            if field in strong:
                keeps_together = lonely <= len(rows) * 0.6
            else:
                vague = bool(chosen) and squashed(field.title) in ("id", "no", "nr", "num", "number", "stage")
                keeps_together = not vague and lonely <= len(rows) * 0.1
            if field.counts and keeps_together:
                chosen.append(field)
        return chosen

    def _one_score(self) -> list[Field]:
        numeric = [field for field in self.free("numbers") if not field.heading.marker]
        named = sorted((f for f in numeric if f.heading.kind == "score"), key=lambda field: field.heading.tier)
        candidates = named or [f for f in numeric if is_score_like(f.title) or f.heading.kind == "outcome"]
        if named and all(row[named[0].index] == row[f.index] for f in named[1:] for row in self.table.rows):
            return named[:1]
        if self.roles["place"]:
            # The places decide the results, so the choice of score is worth a note but not a question.
            agreeing = [field for field in candidates if self._agreement(field) >= 0.95][:1]
            if candidates:
                taken = f"The scores are those of {agreeing[0]}, which" if agreeing else "No scores were read: none"
                self.notes.append(f"{taken} agrees with the places. The candidates are {listing(candidates)}.")
            return agreeing
        if len(candidates) == 1 or (not candidates and (self.roles["won"] or self.roles["winner"])):
            return candidates
        raise _which_score(candidates or numeric)

    def _agreement(self, score: Field) -> float:
        """How often two neighbouring rows of one game are placed as their scores say, high or low."""
        place, same = self.roles["place"][0], [f.index for f in (*self.roles["id"], *self.roles["date"])]
        signs: Counter[bool] = Counter()
        for one, other in pairwise(self.table.rows[:5000]):
            places = [values.place(row[place.index]) or 0 for row in (one, other)]
            first, second = (values.number(row[score.index]) for row in (one, other))
            together = all(other[index] in ("", one[index]) for index in same)
            if (
                together
                and 0 < min(places) < max(places)
                and first is not None
                and second is not None
                and first != second
            ):
                signs[(places[0] < places[1]) == (first > second)] += 1
        return max(signs.values()) / signs.total() if signs else 1

    def _headless_scores(self) -> list[Field]:
        start = self.roles["player"][0].index
        return [field for field in self.free("numbers") if field.index > start]

    def _map_game_rows(self) -> None:
        players = self.roles["player"]
        markers = {field.heading.marker for field in players}

        def seated(kind: str, test: Callable[[str], object]) -> list[Field]:
            found = [field for field in self._kind(kind) if not field.counts or field.share(test) >= 0.5]
            marked = [field for field in found if field.heading.marker and field.heading.marker in markers]
            plain = [field for field in found if not field.heading.marker]
            if marked and ("" not in markers or plain):
                return (plain[:1] if "" in markers else []) + marked
            found = [field for field in found if field.heading.marker] or plain
            return found if len(found) in (len(markers), len(players)) and len(found) > 1 else []

        if self.table.header_row is None:
            is_scored = self.layout == "row-per-game" and self.chosen.isdisjoint(DECIDING)
            self._detect("score", lambda: self._headless_scores() if is_scored else [])
        else:
            self._detect("score", lambda: self._one_for_each_side(seated("score", is_number)))
        self._detect("place", lambda: seated("place", values.place))
        self._detect("won", lambda: seated("won", values.verdict))
        self._detect("faction", lambda: seated("faction", bool))
        self._detect("drawn", lambda: [field for field in self._kind("drawn") if field.share(values.verdict) > 0.9][:1])
        self._detect(
            "winner", lambda: [f for f in self.free() if f.heading[::2] == ("player", WINNER) and f.counts][:1]
        )
        if len(players) == 1 and not self.roles["score"]:
            self._detect("score", lambda: [f for f in self._kind("score") if f.counts][:1])
        if not any(field.counts for field in self.roles["score"]) and "winner" not in self.chosen:
            results = [*self._kind("outcome"), *self._kind("score"), *self._kind("won")]
            self._detect("outcome", lambda: [f for f in results if f.share(_is_outcome) >= 0.5][:1])
        if self.layout == "row-per-game" and not any(self.roles[role] for role in DECIDING):
            paired = self.free("pairs")
            if len(paired) != 1 or "outcome" in self.chosen:
                raise self._no_results()
            self._detect("outcome", lambda: paired)

    def _no_results(self) -> Unclear:
        if figures := [field for field in self.free("numbers", "pairs") if field.heading.kind not in ("id", "other")]:
            return _which_score(figures)
        return Unclear("There are players but no scores, places or winners. Are they in finishing order?", "columns")

    def _one_for_each_side(self, scores: list[Field]) -> list[Field]:
        best = _best_of_each_side(scores)
        markers = {field.heading.marker for field in best}
        if any(markers) and len(markers) < len(best) != len(self.roles["player"]):
            raise _which_score(best)
        return best


def _may_be_seats(field: Field) -> bool:
    return squashed(field.title) in ("position", "pos")


def _is_outcome(text: str) -> bool:
    return bool(values.pairs(text) or values.verdict(text)) or text in ("H", "A", "B", "2") or text in FORFEITS


def _is_ranked(field: Field) -> bool:
    marker = field.heading.marker
    return marker.startswith("rank") or marker == LOSER or field.heading.kind == "place"


def _repeats(field: Field) -> bool:
    """Whether its values come in groups the size of a table, as a game's number does on its players' rows."""
    return len(field.counts) * 1.5 <= field.counts.total() <= len(field.counts) * 12


def _runs_from_one(field: Field) -> bool:
    places = {values.place(text) or 99 for text in field.counts}
    return min(places) < 2 and max(places) <= min(12, len(places) + 2)


def _overlap(one: Field, other: Field) -> bool:
    return len(one.keys & other.keys) * 3 >= min(len(one.keys), len(other.keys)) > 0


def _likeliest(fields: Iterable[Field], doubt: Callable[[Field], int]) -> list[Field]:
    doubts = {field: doubt(field) for field in fields}
    return [field for field in doubts if doubts[field] == min(doubts.values())]


def _best_of_each_side(fields: list[Field]) -> list[Field]:
    """Of Player 1, Player 1 ID and Team 1, only the first names the side."""
    tiers: dict[str, int] = {}
    for field in fields:
        tiers[field.heading.marker] = min(field.heading.tier, tiers.get(field.heading.marker, 9))
    return [field for field in fields if field.heading.tier == tiers[field.heading.marker]]


def _which_score(candidates: list[Field]) -> Unclear:
    if not candidates:
        return Unclear("No column holds scores, places or winners.", "columns")
    return Unclear(f"It isn't clear which columns hold the scores. They could be: {listing(candidates)}.", "columns")
