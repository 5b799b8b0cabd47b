"""Checks that a reading accounts for its whole sheet, and asks if it doesn't. What was chosen is not doubted."""

from itertools import pairwise

from turnwright.host import listing
from turnwright_web.common.names import key_of

from . import values
from .columns import Field, is_number
from .dates import is_time, looks_like_date
from .headings import LOSER, WINNER, is_heading
from .mapping import DECIDING, Mapping
from .plays import Play, Reading, Unclear, quoted

_DRAWS = frozenset(["draw", "drawn", "tie", "tied", "remis", "unentschieden", "postponed", "cancelled", "vs", "vs."])
_PARTICLES = frozenset(["and", "van", "von", "der", "den", "del", "dos", "das", "bin", "the"])
_TICKS = frozenset(["true", "false", "yes", "no", "y", "n", "x", "0", "1"])


def check(mapping: Mapping, reading: Reading) -> None:
    _check_names(mapping, reading)
    if mapping.chosen.isdisjoint(DECIDING):
        _check_results(mapping)
        if unread := [field for field in mapping.free() if field.counts and _may_decide(field, mapping, reading)]:
            raise Unclear(f"{_named(unread)} may hold results or players, and would be left out.", "columns")


def _named(fields: list[Field]) -> str:
    return f"Column{'s' * (len(fields) > 1)} " + listing(quoted(f.title) if f.title else f.letter for f in fields[:12])


def _check_names(mapping: Mapping, reading: Reading) -> None:
    role = "score" if mapping.layout == "column-per-player" else "player"
    numbered = any(field.holds == "numbers" for field in mapping.roles["player"])
    names = {one: play for play in reversed(reading.plays) for side in play.sides for one in side.members}
    for name, play in names.items():
        if isinstance(name, str) and not (numbered and name.isdigit()) and (kind := _what_else(name)):
            cause = f"{quoted(name)} in {play.where} is read as a player, but looks like {kind}."
            if role not in mapping.chosen:
                raise Unclear(cause, "columns")
            mapping.notes.append(cause)


def _what_else(name: str) -> str:
    """What a supposed name is more likely to be, or nothing."""
    if is_time(name) or (looks_like_date(name) and name[0].isdigit()):
        return "a time or a date"
    if is_number(name) or values.pairs(name):
        return "a number"
    if name.lower() in _DRAWS or (len(name) > 3 and values.verdict(name)):
        return "a result"
    if is_heading(name):
        return "a heading"
    plain_words = [word for word in name.split() if word.islower() and len(word) > 2 and word not in _PARTICLES]
    return "a sentence" if len(name.split()) > 3 and len(plain_words) > 2 else ""


def _check_results(mapping: Mapping) -> None:
    """The columns that were taken for results must be readable in one way only."""
    players, scores, outcome = mapping.roles["player"], mapping.roles["score"], mapping.first("outcome")
    if outcome and {"0", "2"} <= set(outcome.counts):
        raise Unclear(f"{_named([outcome])} has both 0 and 2, which could be points or sides.", "columns")
    if (
        outcome
        and mapping.layout == "row-per-game"
        and outcome.holds == "numbers"
        and outcome.share(values.verdict) < 0.9
    ):
        raise Unclear(f"{_named([outcome])} could hold points or the winning side.", "columns")
    if mapping.layout == "column-per-player" and all(map(_only_grows, (_figures(f, mapping) for f in scores))):
        raise Unclear("Every player's numbers only grow, so they could be running totals.", "columns")
    is_mixed = len(mapping.table.rows) > 3 and len({field.share(values.verdict) == 1 for field in scores}) > 1
    if mapping.table.header_row is None and is_mixed:
        raise Unclear(f"{_named(scores)} don't look like scores of one kind.", "columns")
    if mapping.layout == "finishing-order" and not mapping.is_layout_chosen:
        lettered = [field for field in players if not field.title and {*map(str.upper, field.counts)} <= {*"WLDHAX"}]
        if lettered and len(lettered) < len(players) and "player" not in mapping.chosen:
            raise Unclear(f"{_named(lettered)} could hold results, not players.", "columns")
        if mapping.table.header_row is None and mapping.free("times") and len(players) == 2:
            raise Unclear("These games have times but no results: no scores, places or winners.", "columns", [{}])
        if outcome and all(field.heading.marker != LOSER for field in players):
            raise Unclear(f"Either the order of the names or {outcome} says who won.", "columns")


def _figures(field: Field, mapping: Mapping) -> list[float]:
    found = (values.number(row[field.index]) for row in mapping.table.rows[:200])
    return [figure for figure in found if figure is not None]


def _only_grows(figures: list[float]) -> bool:
    return len(set(figures)) > 4 and all(one <= after for one, after in pairwise(figures))


def _may_decide(field: Field, mapping: Mapping, reading: Reading) -> bool:
    """Whether a column that wasn't used could change who played or who won."""
    kind, marker, players = field.heading.kind, field.heading.marker, mapping.roles["player"]
    if kind in ("other", "id", "date", "time", "game", "faction"):
        return False
    if mapping.layout == "column-per-player":
        return not kind and field.holds != "dates" and field.holds != "numbers" and field.share(is_number) >= 0.2
    is_titled_so = kind in ("place", "won", "drawn", "outcome") or marker == WINNER
    has_verdicts = field.share(values.verdict) >= 0.8 and not {*map(str.lower, field.counts)} <= _TICKS
    if mapping.layout == "row-per-player":
        is_settled = mapping.roles["place"] or mapping.roles["won"] or mapping.roles["winner"]
        return not is_settled and not mapping.roles["ignore"] and (is_titled_so or has_verdicts)
    if mapping.table.header_row is None:
        if field.holds == "numbers" and not mapping.is_layout_chosen:
            figures = _figures(field, mapping)
            counts_games = (
                field.index < players[0].index and min(figures, default=0) >= 1 and figures == sorted(figures)
            )
            return not counts_games
        return field.holds == "pairs" or field.share(values.verdict) >= 0.8
    if field.holds == "text" and "player" not in mapping.chosen and _holds_other_players(field, mapping):
        return True
    if any(player.heading.marker == LOSER for player in players):
        return field.share(lambda text: text.lower() in _DRAWS) > 0
    return (is_titled_so or has_verdicts or field.holds == "pairs") and not _agrees(field, mapping, reading)


def _holds_other_players(field: Field, mapping: Mapping) -> bool:
    """Whether it names the sheet's players, but not those of its own row, as a column of partners would."""
    players = mapping.roles["player"]
    if len(field.keys & {key for player in players for key in player.keys}) * 2 <= len(field.keys):
        return False
    rows = [row for row in mapping.table.rows[:200] if row[field.index]]
    return not any(key_of(row[field.index]) == key_of(row[player.index]) for row in rows for player in players)


def _agrees(field: Field, mapping: Mapping, reading: Reading) -> bool:
    """Whether the column says of each row's first player what the reading does."""
    table, first = mapping.table, mapping.roles["player"][0]
    rows = {f"row {number}": row for number, row in zip(table.numbers[:500], table.rows, strict=False)}
    for play in reading.plays[:500]:
        row = rows.get(play.where)
        if row and row[field.index] and _verdict_in(row[field.index]) != _verdict_of(row[first.index], play):
            return False
    return True


def _verdict_in(text: str) -> str | None:
    if scores := values.pairs(text):
        first, second = (values.number(score) or 0 for score in scores[0])
        return "drew" if first == second else "won" if first > second else "lost"
    return {"H": "won", "A": "lost"}.get(text) or values.verdict(text)


def _verdict_of(name: str, play: Play) -> str:
    winners = [side for side in play.sides if side.place == 1]
    named = {key_of(part) for part in (name, *name.split("/"))}
    if not any(key_of(str(one)) in named for side in winners for one in side.members):
        return "lost"
    return "won" if len(winners) == 1 else "drew"
