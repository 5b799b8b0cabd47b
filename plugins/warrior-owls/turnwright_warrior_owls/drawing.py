"""The board as a tree, for the terminal and for SVG."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import turnwright as tw
from turnwright_warrior_owls.board import GameBoard
from turnwright_warrior_owls.content import BOX_HEIGHT, BOX_WIDTH, PICTURE_WIDTH, Space, Tree
from turnwright_warrior_owls.dealing import knows_tactic, knows_team
from turnwright_warrior_owls.narration import roll_in_words
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.tactics import first_round
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY, OWLS_A_TEAM, TACTIC_NAMES, TEAM_NAMES, members

TEAM_TONES = ("magenta", "cyan", "plain")  # Not the first seats' colours: any seat may be on either team.
HEADROOM = 0.2  # In SVG a space's outline goes above its name, not through it.
Cell = tuple[int, int]
Shape = tuple[list[tuple[float, float]], str]


class _Scenery:
    """The tree and its lines. They change only when a door shuts, so they are worked out once and kept."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.cells: dict[Cell, tuple[str, str]] = {}
        self.areas: list[Shape] = []
        self.paths: list[Shape] = []
        self.shut_at: Cell | None = None

    def art(self, x: int, y: int, lines: str, tone: str) -> None:
        for row, text in enumerate(lines.split("\n"), y):
            self.cells |= {(column, row): (stroke, tone) for column, stroke in enumerate(text, x) if stroke != " "}

    @cached_property
    def runs(self) -> list[tuple[int, int, str, str]]:
        """One mark for all that a row shows in one tone, since the spaces in art are transparent."""
        rows: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
        for (x, y), (stroke, tone) in self.cells.items():
            rows[y, tone][x] = stroke
        return [
            (min(row), y, "".join(row.get(x, " ") for x in range(min(row), max(row) + 1)), tone)
            for (y, tone), row in rows.items()
        ]

    def board(self) -> tw.Board:
        board = tw.Board(PICTURE_WIDTH, self.height)
        for points, tone in self.areas:
            board.area(points, tone)
        for points, tone in self.paths:
            board.path(points, tone)
        for run in self.runs:
            board.art(*run)
        if self.shut_at:
            board.text(*self.shut_at, "shut", TEAM_TONES[GOOD])
        return board


def draw_board(match: Match, seat: int | None) -> tw.Board:
    board = _scenery(match.tables, match.state.shut_door).board()
    for space in range(len(match.tables.spaces)):
        _draw_space(board, match, space)
    _add_panels(board, match, seat)
    return board


@lru_cache(maxsize=64)
def _scenery(tables: GameBoard, shut_door: int | None) -> _Scenery:
    spaces = tables.spaces
    ground = max(len(tables.tree.leaves) + len(tables.tree.trunk) + 1, *(space.y + BOX_HEIGHT for space in spaces))
    scenery = _Scenery(ground + 1)
    _draw_tree(scenery, tables.tree)
    for one, other in tables.passages:
        _draw_line(scenery, _route(spaces[one], spaces[other]), "strong")
    middle = sum(space.y for space in tables.tree.outside) / len(tables.ring)
    for one, other in tables.ring_links:
        round_by = 0 if spaces[one].y + spaces[other].y < 2 * middle else ground
        _draw_line(scenery, _route(spaces[one], spaces[other], round_by), "dim", "┄┆")
    for number, door in enumerate(tables.doors):
        route = _route(spaces[door.outside], spaces[door.room])
        shut = number == shut_door
        _draw_line(scenery, route, "dim" if shut else "orange", "  " if shut else "═║")
        if shut:
            (x, y), (far_x, far_y) = route[:2]
            scenery.shut_at = ((x + far_x) // 2 - 1, (y + far_y) // 2)
    return scenery


def _draw_tree(scenery: _Scenery, tree: Tree) -> None:
    for top, widths, shade, tone in ((1, tree.leaves, "░", "green"), (1 + len(tree.leaves), tree.trunk, "▒", "brown")):
        if not widths:
            continue
        for y, width in enumerate(widths, top):
            scenery.art((PICTURE_WIDTH - width) // 2, y, shade * width, tone)
        edge = [(widths[0] / 2, top + 0.0), *((width / 2, y + 0.6) for y, width in enumerate(widths, top))]
        edge.append((widths[-1] / 2 + (2 if shade == "▒" else -5), top + len(widths)))
        left = [(PICTURE_WIDTH / 2 - reach, y) for reach, y in edge]
        scenery.areas.append(([*left, *((PICTURE_WIDTH - x, y) for x, y in reversed(left))], tone))


def _route(one: Space, other: Space, round_by: int | None = None) -> list[Cell]:
    """The corners of a line from the frame of one box to the frame of another, perhaps round by a clear row."""
    upper, lower = sorted((one, other), key=lambda space: space.y)
    left, right = sorted((one, other), key=lambda space: space.x)
    if right.x - left.x < BOX_WIDTH:
        x = (left.x + right.x + BOX_WIDTH - 1) // 2
        return [(x, upper.y + BOX_HEIGHT - 1), (x, lower.y)]
    if round_by is not None:
        edge, half = BOX_HEIGHT - 1 if round_by else 0, BOX_WIDTH // 2
        a, b = one.x + half, other.x + half
        return [(a, one.y + edge), (a, round_by), (b, round_by), (b, other.y + edge)]
    start, finish = (left.x + BOX_WIDTH - 1, left.y + 1), (right.x, right.y + 1)
    bend = (start[0] + finish[0]) // 2
    return [start, finish] if left.y == right.y else [start, (bend, start[1]), (bend, finish[1]), finish]


def _draw_line(scenery: _Scenery, corners: Sequence[Cell], tone: str, strokes: str = "━┃") -> None:
    points = [(x + 0.5, y + 0.5) for x, y in corners]
    for end, beside in ((0, 1), (-1, -2)):
        if corners[end][1] > corners[beside][1]:  # It comes down on a space, and must stop above the name.
            points[end] = (points[end][0], corners[end][1] - HEADROOM)
    scenery.paths.append((points, tone))
    for (x, y), (to_x, to_y) in pairwise(corners):
        if y == to_y:
            scenery.art(min(x, to_x), y, strokes[0] * (abs(to_x - x) + 1), tone)
        else:
            scenery.art(x, min(y, to_y), "\n".join(strokes[1] * (abs(to_y - y) + 1)), tone)
    for x, y in corners[1:-1]:
        scenery.art(x, y, "·", tone)


def _draw_space(board: tw.Board, match: Match, number: int) -> None:
    state, space = match.state, match.tables.spaces[number]
    holder, inside = state.holder[number], BOX_WIDTH - 2
    tone = TEAM_TONES[holder]
    board.art(space.x, space.y, f"╭{'─' * inside}╮\n│{' ' * inside}│\n╰{'─' * inside}╯", tone)
    left, top, right, bottom = space.x + 0.5, space.y - HEADROOM, space.x + BOX_WIDTH - 0.5, space.y + BOX_HEIGHT - 0.5
    board.area([(left, top), (right, top), (right, bottom), (left, bottom)], tone)
    board.text(space.x + 1 + (inside - len(space.name)) // 2, space.y, space.name, "strong")
    token = TACTIC_NAMES[holder] if number in state.tokens else ""
    owls = f"{TEAM_NAMES[holder][0]}{state.owls[number]}" if state.owls[number] else ""
    specks = "*" * state.specks[number] if state.specks[number] < 3 else f"{state.specks[number]}*"
    army = " ".join(filter(None, (owls, token)))
    board.text(space.x + 1, space.y + 1, (army if len(army) > inside - 3 else f" {army}").ljust(inside), tone)
    if specks:
        board.text(space.x + inside + (len(army) > inside - 4) - len(specks), space.y + 1, specks, "yellow")


def _add_panels(board: tw.Board, match: Match, seat: int | None) -> None:
    state = match.state
    specks = specks_held(state)
    for team in (EVIL, GOOD):
        known = [member for member in members(state.teams, team) if knows_team(state, seat, member)]
        owls = f"{OWLS_A_TEAM - state.to_place} placed" if state.to_place else tw.plural(state.alive[team], "owl")
        facts = f"{owls}, {tw.plural(specks[team], 'Speck')}, {TACTIC_NAMES[team]} {tactic_status(match, seat, team)}"
        players = f" ({tw.listing(map(tw.who, known))})" if known else ""
        board.panel(TEAM_NAMES[team] + players, [facts], TEAM_TONES[team])
    if state.last_roll:
        board.panel("Last attack", [roll_in_words(match, state.last_roll)])
    unheld = f" ({specks[NOBODY]} unheld)" if specks[NOBODY] else ""
    board.panel("Key", [f"E Evil, G Good, * Speck{unheld}. Lines join adjacent spaces."], "dim")


def tactic_status(match: Match, seat: int | None, team: int) -> str:
    state = match.state
    if not knows_tactic(state, seat, team):
        return "hidden"
    door, first = match.tables.door_name(state.tactic_doors[team]), first_round(match, team)
    if state.tactic_played[team]:
        return f"played at {door}"
    return f"at {door} " + ("ready" if match.round >= first else f"from round {first}")
