"""The tree as a tabletop, and what each move touches on it."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import turnwright as tw
from turnwright_warrior_owls.board import GameBoard
from turnwright_warrior_owls.content import BOX_WIDTH, PICTURE_WIDTH, Space
from turnwright_warrior_owls.dealing import knows_tactic, knows_team
from turnwright_warrior_owls.drawing import TEAM_TONES, tactic_status
from turnwright_warrior_owls.moves import END, STOP, Advance, Attack, Carry, Fly, Place, Take
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import OWLS_A_TEAM, TACTIC_NAMES, TEAM_NAMES, TEAMS, members

ICONS = Path(__file__).with_name("icons")
# A tree's file gives columns and rows of text. These turn them into the tabletop's units.
COLUMNS_TO_A_UNIT, UNITS_TO_A_ROW, SPACE_HEIGHT = 4.5, 0.75, 2
LETTERS_TO_A_UNIT = 3
TACTIC_TEXTS = {
    "spy": "Once a match: every Good owl in the room dies, and the spy holds it until an enemy enters.",
    "net": "Once a match: every Evil owl in the room dies, the net holds it, and the door shuts for good.",
}
KINDS = {
    "owl": tw.Kind("owl", "Attacks an adjacent space. One always stays behind.", symbol="o", icon=ICONS / "owl.svg"),
    "speck": tw.Kind(
        "Speck", "A point for the team that holds its space.", symbol="*", icon=ICONS / "speck.svg", tone="yellow"
    ),
    **{name: tw.Kind(name, TACTIC_TEXTS[name], icon=ICONS / f"{name}.svg") for name in TACTIC_NAMES},
    "passage": tw.Kind("passage", "Joins two rooms.", tone="strong"),
    "door": tw.Kind("door", "Joins a room to a space outside.", tone="orange"),
    "sky": tw.Kind("sky", "Joins two spaces outside.", tone="dim"),
}
BUTTONS = {STOP: "Stop attacking", END: "End turn"}


def describe_table(match: Match, seat: int | None) -> tw.Tabletop:
    spaces, links, backdrop = _scenery(match.tables, match.state.shut_door)
    return tw.Tabletop(
        kinds=KINDS,
        spaces=spaces,
        links=links,
        backdrop=backdrop,
        owners=[_team(match, seat, team) for team in TEAMS],
        pieces=list(_pieces(match)),
        cards=list(_tactic_cards(match, seat)),
        dice=_last_roll(match),
    )


def touches(match: Match, seat: int, move: Any) -> list[tw.Pick | str]:
    names, team = match.tables.names, match.state.teams[seat]
    match move:
        case Place():
            return [tw.Pick.space(names[move.outside]), tw.Pick.space(names[move.room])]
        case Attack():
            return [*_route(match, team, move), tw.plural(move.dice, "die", "dice")]
        case Take():
            return _route(match, team, move)
        case Fly():
            return [*_route(match, team, move), tw.plural(move.owls, "owl")]
        case Carry():
            return [tw.Pick.piece("speck", names[move.origin]), tw.Pick.space(names[move.target])]
        case Advance():
            return [tw.plural(move.owls, "owl"), f"with {tw.plural(move.specks, 'Speck')}"]
    return [BUTTONS.get(move) or tw.Pick.card(move)]


def _route(match: Match, team: int, move: Attack | Take | Fly) -> list[tw.Pick | str]:
    names = match.tables.names
    return [tw.Pick.piece("owl", names[move.origin], team), tw.Pick.space(names[move.target])]


def _team(match: Match, seat: int | None, team: int) -> tw.Owner:
    state = match.state
    known = [member for member in members(state.teams, team) if knows_team(state, seat, member)]
    players = f" ({tw.listing(map(tw.who, known))})" if known else ""
    stats: dict[str, str | int] = {
        "owls": OWLS_A_TEAM - state.to_place if state.to_place else state.alive[team],
        "Specks": specks_held(state)[team],
        TACTIC_NAMES[team]: tactic_status(match, seat, team),
    }
    return tw.Owner(TEAM_NAMES[team] + players, TEAM_NAMES[team][0], TEAM_TONES[team], stats)


def _pieces(match: Match) -> Iterator[tw.Piece]:
    state = match.state
    for space, name in enumerate(match.tables.names):
        if state.owls[space]:
            yield tw.Piece("owl", name, state.holder[space], state.owls[space])
        for team in TEAMS:
            if state.tokens[team] == space:
                yield tw.Piece(TACTIC_NAMES[team], name, team)
        yield tw.Piece("speck", name, count=state.specks[space])


def _tactic_cards(match: Match, seat: int | None) -> Iterator[tw.Card]:
    for team in TEAMS:
        if knows_tactic(match.state, seat, team) and not match.state.tactic_played[team]:
            name = TACTIC_NAMES[team]
            yield tw.Card(name, name.title(), TACTIC_TEXTS[name], place="Your tactic", kind=name)


def _last_roll(match: Match) -> list[tw.Dice]:
    roll, names = match.state.last_roll, match.tables.names
    if roll is None:
        return []
    attack, defence = sorted(roll.attack_dice, reverse=True), sorted(roll.defence_dice, reverse=True)
    return [tw.Dice(f"From {names[roll.origin]}", attack), tw.Dice(f"Holding {names[roll.target]}", defence)]


@lru_cache(maxsize=64)
def _scenery(board: GameBoard, shut_door: int | None) -> tuple[list[tw.Space], list[tw.Link], str]:
    top = min(space.y for space in board.spaces)
    spaces = [_space(space, top, is_room=number in board.rooms) for number, space in enumerate(board.spaces)]
    ground, names = max(space.y + space.height for space in spaces) + 0.5, board.names
    links = [tw.Link(names[one], names[other], "passage") for one, other in board.passages]
    doors = [door for number, door in enumerate(board.doors) if number != shut_door]
    links += [tw.Link(names[door.outside], names[door.room], "door") for door in doors]
    middle = sum(spaces[number].y for number in board.ring) / len(board.ring)
    for one, other in ((spaces[one], spaces[other]) for one, other in board.ring_links):
        round_by = 0.4 if one.y + other.y < 2 * middle else ground  # Over the top of the tree, or under its roots.
        corners = [(end.x + end.width / 2, round_by) for end in (one, other)]
        links.append(tw.Link(one.id, other.id, "sky", via=corners if abs(one.x - other.x) > one.width else ()))
    return spaces, links, _tree_picture(board, top, max(space.x + space.width for space in spaces), ground)


def _space(space: Space, top: int, *, is_room: bool) -> tw.Space:
    width = max(len(space.name) + 2, 7) / LETTERS_TO_A_UNIT
    x = max(0, round(((space.x + BOX_WIDTH / 2) / COLUMNS_TO_A_UNIT - width / 2) * LETTERS_TO_A_UNIT))
    y = 1 + round((space.y - top) * UNITS_TO_A_ROW)
    return tw.Space(
        space.name, x / LETTERS_TO_A_UNIT, y, width=width, height=SPACE_HEIGHT, shape="square" if is_room else "round"
    )


def _tree_picture(board: GameBoard, top: int, width: float, height: float) -> str:
    """Each of the tree's parts is a shape whose rows have the widths in its file."""
    tree, middle, shapes = board.tree, PICTURE_WIDTH / 2 / COLUMNS_TO_A_UNIT, ""
    for first_row, widths, colour in ((1 + len(tree.leaves), tree.trunk, "#a67c52"), (1, tree.leaves, "#6aa85f")):
        rows = [
            (across / 2 / COLUMNS_TO_A_UNIT, 1 + (row - top) * UNITS_TO_A_ROW)
            for row, across in enumerate(widths, first_row)
        ]
        outline = [(middle - reach, y) for reach, y in rows] + [(middle + reach, y) for reach, y in reversed(rows)]
        points = " ".join(f"{x:.1f},{y + 0.4:.1f}" for x, y in outline)
        shapes += f'<polygon points="{points}" fill="{colour}" stroke="{colour}" stroke-linejoin="round"/>'
    frame = f'viewBox="0 0 {width:.1f} {height:.1f}" preserveAspectRatio="none"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}><g opacity="0.45">{shapes}</g></svg>'
