"""Pairings, results and standings as text for a group chat or a mail."""

import re
from collections.abc import Iterable
from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.dateformat import format as format_date

from turnwright_web.common import names

from .models import Result, Round
from .seating_plans import seated_tables, sitting_out
from .services import games, playoffs
from .services.standings import Figures, Standings

# Each chat has its own way to escape its markup, and none knows another's. Full-width twins mean nothing in any.
_TWINS = str.maketrans("*_~`|\\<>[]", "＊＿～｀｜＼＜＞［］")
_STARTS_A_MENTION_OR_LINK = re.compile(r"[@#&](?=\S)|[:.](?=[^\W\d]|/)|^(?=[#+/-])")
_ZERO_WIDTH_SPACE = "\u200b"


def for_chat(lines: Iterable[str]) -> str:
    """The lines, written so that no name in them can mention anyone, make a link or change the type."""
    inert = (_STARTS_A_MENTION_OR_LINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line.translate(_TWINS)) for line in lines)
    return "\n".join(inert)


def heading(round: Round) -> str:
    game = games.titles().get(round.game)
    return f"{round.season}, {str(round).lower()}" + f": {game}" * bool(game) + " (draft)" * (not round.is_published)


def times(round: Round) -> list[str]:
    moments = {"Starts": round.starts_at, "Results due": round.due_at}
    zone = round.season.zone
    return [f"{what} {format_date(at.astimezone(zone), 'D j M, H:i T')}" for what, at in moments.items() if at]


def pairings(round: Round) -> list[str]:
    lines = [
        f"Table {one.table.number}{f' ({one.division})' * bool(one.division)}: {' v '.join(one.side_names)}"
        for one in seated_tables(round)
    ]
    resting = sitting_out(round)
    others = {"Sitting out": resting.byes, "Waiting for their turn": resting.waiting}
    return lines + [f"{what}: {', '.join(map(str, who))}" for what, who in others.items() if who]


def result(result: Result) -> str:
    table = str(result.table).lower() if result.table else ""
    game = "" if result.game == games.UNNAMED else games.titles().get(result.game, result.game)
    where = ", ".join(filter(None, [str(result.season or ""), table, game])) or "Result"
    sides = []
    for side in result.sides:
        detail = "forfeit" if side.forfeit else "resigned" if side.resigned else names.figure(side.score)
        sides.append(f"{ordinal(side.place)} {side.names}" + f" ({detail})" * bool(detail))
    return f"{where}: {', '.join(sides)}"


def standings(table: Standings) -> list[str]:
    season = table.season
    lines = [f"{season}: standings ({table.columns[0].label.lower()})", *table.warnings]
    if champions := playoffs.champions(season, table):
        lines.append(f"Champion{'s' * (len(champions) > 1)}: {', '.join(map(str, champions))}")
    if table.squads:
        lines += ["", "Squads", *(_row(row, str(row.group)) for row in table.squads), ""]
    for division, rows in groupby(table.rows, lambda row: row.group if season.has_divisions else None):
        if season.has_divisions:
            lines += ["", str(division or "No division yet")]
        lines += [_row(row, row.entrant.name + " (withdrawn)" * row.withdrawn) for row in rows]
    return lines


def _row(row: Figures, name: str) -> str:
    """Ranks are ordinals, since a chat would take "1." for a list and renumber those who are level."""
    return f"{ordinal(row.rank) if row.rank else 'Unranked'} {name}: {row.cells[0].text}"
