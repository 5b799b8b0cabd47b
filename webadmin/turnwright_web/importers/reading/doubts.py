"""Checks that a reading accounts for its whole sheet, and asks if it doesn't. What was chosen is not doubted."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from turnwright.host import listing
from turnwright_web.common.names import key_of

from . import values
from .columns import Field, is_number
from .dates import is_time, looks_like_date
from .headings import LOSER, OPPONENT, WINNER, is_heading, owner_of
from .mapping import DECIDING, Mapping
from .plays import Play, Reading, Unclear, quoted
from .unheaded import outsiders, share_names

_DRAWS = frozenset(["draw", "drawn", "tie", "tied", "remis", "unentschieden", "postponed", "cancelled", "vs", "vs."])
_PARTICLES = frozenset(["and", "van", "von", "der", "den", "del", "dos", "das", "bin", "the"])
_TICKS = frozenset(["true", "false", "yes", "no", "y", "n", "x", "0", "1"])


def check(mapping: Mapping, reading: Reading) -> None:
    _check_names(mapping, reading)
    doubts: list[str] = []
    if mapping.chosen.isdisjoint(DECIDING):
        if unread := [field for field in mapping.free() if field.counts and _may_decide(field, mapping, reading)]:
            doubts.append(f"{_named(unread)} may hold results or players, and would be left out.")
        doubts += _doubts_about_results(mapping)
    if mapping.table.header_row is None and not doubts:
        doubts += _doubts_without_a_header(mapping)
    if doubts:
        raise Unclear(doubts[0], "columns")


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


def _doubts_about_results(mapping: Mapping) -> Iterator[str]:
    """The columns that were taken for results must be readable in one way only."""
    players, scores = mapping.roles["player"], mapping.roles["score"]
    sides = {field.heading.marker or field for field in players if field.counts}
    if mapping.layout == "column-per-player":
        if all(_only_grows(_figures(field, mapping)) for field in scores):
            yield "Every player's numbers only grow, so they could be running totals."
        return
    if _is_mirrored(mapping):
        yield "Every game seems to have a row for each side, and would count twice. Keep one of each."
    if any(field.holds == "pairs" for field in scores):
        yield f"{_named(scores)} may hold sets, and not one side's scores."
    if mapping.layout == "row-per-game" and 1 < len(scores) < len(sides):
        yield f"{_named(scores)} hold fewer scores than there are players, so some may be team-mates."
    if (winner := mapping.first("winner")) and "0" in winner.counts and winner.holds == "numbers":
        yield f"{_named([winner])} has 0, which could be a side, a loss or a draw."
    if outcome := mapping.first("outcome"):
        is_order_stated = any(field.heading.marker == LOSER for field in players)
        if outcome.holds == "numbers" and ({"0", "2"} <= set(outcome.counts) or outcome.share(values.verdict) < 0.9):
            yield f"{_named([outcome])} could hold points or the winning side."
        if mapping.layout == "finishing-order" and not (is_order_stated or mapping.is_layout_chosen):
            yield f"Either the order of the names or {outcome} says who won."
        if [field.heading.marker for field in players] in (["black", "white"], ["2", "1"], ["b", "a"]):
            yield f"{_named([outcome])} could give the result of {players[0]} first, or that of {players[1]}."
        if mapping.layout == "row-per-game" and len(sides) > 2:
            yield f"{_named([outcome])} gives a result between two sides, but there are more."


def _doubts_without_a_header(mapping: Mapping) -> Iterator[str]:
    players, scores, rows = mapping.roles["player"], mapping.roles["score"], mapping.table.rows[:200]
    if mapping.layout == "row-per-game" and len(scores) == 2 and "score" not in mapping.chosen:
        first, second = (_figures(field, mapping) or [0] for field in scores)
        is_coded = {*first} <= {0, 0.5, 1, 2} and any(a + b != 1 for a, b in zip(first, second, strict=False))
        if scores[0].index > players[-1].index and (is_coded or max(first) < min(second)):
            yield f"{_named(scores)} could be scores, or a result and something else."
    if "player" in mapping.chosen or len(players) < 2:
        return
    if strangers := outsiders(players):
        yield f"{_named(strangers)} may not hold players: no other column has those names."
    constant = [field for field in players if len(field.counts) == 1 < field.counts.total()]
    if 0 < len(constant) < len(players) and not share_names(players):
        yield f"{_named(constant)} never changes, so it may be a place or a game, and not a player."
    *others, last = players
    if others and sum(row[last.index] in [row[f.index] for f in others] for row in rows if row[last.index]) * 2 > len(
        rows
    ):
        yield f"{_named([last])} repeats a name from its row, so it could be the winner."
    if (
        mapping.layout == "finishing-order"
        and mapping.free("times")
        and len(players) == 2
        and not mapping.is_layout_chosen
    ):
        raise Unclear("These games have times but no results: no scores, places or winners.", "columns", [{}])


def _is_mirrored(mapping: Mapping) -> bool:
    """Whether every game has a row for each of its two sides."""
    players, day = mapping.roles["player"], mapping.first("date")
    if len(players) != 2 or players[1].heading.marker != OPPONENT or day is None:
        return False
    met = Counter((row[day.index], row[players[0].index], row[players[1].index]) for row in mapping.table.rows)
    return all(met[when, other, one] == times for (when, one, other), times in met.items())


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
        owners = {key_of(owner_of(used.title)) for used in mapping.roles["score"]}
        is_patchy = not kind and field.holds == "text" and field.share(is_number) >= 0.2
        return is_patchy or (field.holds == "numbers" and key_of(field.title) in owners)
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
