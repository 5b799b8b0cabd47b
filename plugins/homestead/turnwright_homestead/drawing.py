"""The match as people see it: the street or the desert with each side's purse."""

from collections.abc import Iterator

import turnwright as tw
from turnwright_homestead.content import BUSH, ROCK
from turnwright_homestead.leaders import Leader
from turnwright_homestead.maps import Town
from turnwright_homestead.narration import phrases
from turnwright_homestead.odds import strength
from turnwright_homestead.state import TOKEN, Match, Mount
from turnwright_homestead.tables import income_of, leader_of

STREET_PITCH, SQUARE_WIDTH, SQUARE_HEIGHT, MARGIN = 5, 8, 3, 2
HEADINGS = (">", "<")
MOVED = "*"
RIDERS_IN_A_SQUARE = 2  # Any more are counted there, and named in their player's panel.


def draw_board(match: Match) -> tw.Board:
    if not all(army.character for army in match.state.armies):
        return _characters(match)
    drawn = _street(match) if isinstance(match.tables.ground, Town) else _desert(match)
    for seat in (0, 1):
        _player_panel(drawn, match, seat)
    if faces := [(seat, face) for seat, face in enumerate(match.state.faces) if face]:
        drawn.panel("Last roll", [", ".join(f"{tw.who(s)} {phrases.face(match.tables, face)}" for s, face in faces)])
    if sums := match.state.sums:
        lines = [f"{tw.who(found.seat)}: {phrases.spelled_out(match.tables, found)}" for found in sums]
        drawn.panel("Last combat", lines)
    return drawn


def _characters(match: Match) -> tw.Board:
    drawn = tw.Board()
    taken = {army.character: f", taken by {tw.who(seat)}" for seat, army in enumerate(match.state.armies)}
    for name in match.content.characters:
        leader = match.tables.leaders[name]
        title = f"{name}: {leader.name}, {leader.side}{taken.get(name, '')}; {phrases.ability(match.tables, leader)}"
        drawn.panel(title, [", ".join(phrases.face(match.tables, face) for face in leader.die)])
    return drawn


def _player_panel(drawn: tw.Board, match: Match, seat: int) -> None:
    army, leader = match.state.armies[seat], leader_of(match, seat)
    income = income_of(match, seat)
    travelling = phrases.counted(army.travelling) if army.travelling else "nobody"
    side = ", ".join(filter(None, (leader.side, army.colour)))
    lines = [f"{tw.plural(army.coins, 'coin')}, income {income}. Travelling: {travelling}."]
    crowded = [mount for mount in army.mounts if len(mount.riders) > RIDERS_IN_A_SQUARE]
    if crowded and not isinstance(match.tables.ground, Town):
        lines.append("; ".join(f"On {mount.piece.name}: {tw.listing(mount.riders)}" for mount in crowded) + ".")
    title = f"{HEADINGS[seat]} {tw.who(seat)} as {leader.name} ({side}): {phrases.ability(match.tables, leader)}"
    drawn.panel(title, [*lines, f"Die: {_die(match, leader)}"], tw.seat_tone(seat))


def _die(match: Match, leader: Leader) -> str:
    return "  ".join(f"{face.number}/{match.content.tag(face.icon)}" for face in leader.die)


def _labels(match: Match, seat: int, space: int) -> Iterator[tuple[str, Mount | None]]:
    """The seat's pieces on a space. While it is moving, those that have moved are marked."""
    state, army = match.state, match.state.armies[seat]
    moving = match.outcome is None and (match.phase, match.seat) == ("move", seat)
    if army.token == space and not army.is_beaten:
        yield TOKEN[:3].upper() + MOVED * (moving and state.token_has_moved), None
    ready = list(state.ready)
    for piece in sorted(piece for piece in army.foot if piece.space == space):
        may_move = piece in ready
        if may_move:
            ready.remove(piece)
        yield match.content.tag(piece.name) + MOVED * (moving and not may_move), None
    for mount in army.mounts:
        if mount.piece.space == space:
            number = mount.piece.name.removeprefix(mount.kind)
            yield match.content.tag(mount.kind)[:2] + number + MOVED * (moving and mount.has_moved), mount


def _caption(drawn: tw.Board, match: Match, y: int, key: str) -> None:
    drawn.text(0, y, f"Bank {match.state.bank}", "strong")
    drawn.text(9, y, key + (f"  {MOVED} has moved" if match.phase == "move" else ""), "dim")


def _street(match: Match) -> tw.Board:
    """A column for each space: its number, then whose it is and how strong, then who stands and rides there."""
    tables, armies = match.tables, match.state.armies
    ground, columns = tables.ground, {}
    for seat in (0, 1):
        for space in ground.spaces:
            lines = []
            for label, mount in _labels(match, seat, space):
                lines += [label, *(f"+{match.content.tag(rider)}" for rider in (mount.riders if mount else ()))]
            if lines:
                attack = strength(tables, armies[seat], [space])
                columns[space] = seat, [f"{HEADINGS[seat]}{attack}" if seat else f"{attack}{HEADINGS[seat]}", *lines]
    depth = max([4, *(len(lines) for _, lines in columns.values())])
    drawn = tw.Board(max(len(ground.spaces) * STREET_PITCH + 1, 71), depth + 4)
    walls = "\n".join(["│"] * depth)
    for space in ground.spaces:
        x, is_first = space * STREET_PITCH, space == 0
        seat, lines = columns.get(space, (0, []))
        tone = tw.seat_tone(seat)
        drawn.art(x, 1, f"{'┌' if is_first else '┬'}────┐\n{walls}\n{'└' if is_first else '┴'}────┘")
        drawn.art(x + STREET_PITCH, 2, walls)
        left, right, bottom = x + 0.6, x + STREET_PITCH + 0.4, depth + 2.95
        drawn.area([(left, 1.5), (right, 1.5), (right, bottom), (left, bottom)], tone if lines else "dim")
        facade = ((0, 1.4), (0, 0.2), (0.8, 0.2), (0.8, -0.15), (4, -0.15), (4, 0.2), (4.8, 0.2), (4.8, 1.4))
        drawn.area([(left + across, down) for across, down in facade], "brown")
        drawn.text(x + 2, 0, ground.names[space], "strong")
        if space in ground.goals:
            runner = ground.goals.index(space)
            drawn.text(x + 1, depth + 2, f"{HEADINGS[runner]}OV{HEADINGS[runner]}", tw.seat_tone(runner))
        for row, line in enumerate(lines):
            drawn.text(x + 1, 2 + row, line[: STREET_PITCH - 1], tone)
    _caption(drawn, match, depth + 3, "4> attack and heading  +rider  OV Overran")
    return drawn


def _desert(match: Match) -> tw.Board:
    """A square has two lines: who stands there with its heading, and its riders or else its terrain."""
    ground = match.tables.ground
    grid = ground.grid
    bottom = 1 + grid.height * SQUARE_HEIGHT
    drawn = tw.Board(max(MARGIN + grid.width * SQUARE_WIDTH + 1, 71), bottom + 2)
    wall, rule = "│" + " " * (SQUARE_WIDTH - 1) + "│", "┼" + "─" * (SQUARE_WIDTH - 1) + "┼"
    for square in ground.spaces:
        row, column = divmod(square, grid.width)
        x, y = MARGIN + column * SQUARE_WIDTH, 1 + row * SQUARE_HEIGHT
        drawn.art(x, y, f"{rule}\n{wall}\n{wall}\n{rule}")
        if row == 0:
            drawn.text(x + SQUARE_WIDTH // 2, 0, ground.names[square][0], "strong")
        if column == 0:
            drawn.text(0, y + 1, ground.names[square][1:], "strong")
        _square(drawn, match, square, x + 1, y + 1)
    _caption(drawn, match, bottom + 1, "> < whose it is  +rider")
    return drawn


def _square(drawn: tw.Board, match: Match, square: int, x: int, y: int) -> None:
    ground, inside = match.tables.ground, SQUARE_WIDTH - 1
    tone, first, second = "dim", "", ""
    if ground.terrain[square] == ROCK:
        drawn.art(x, y, f"{'#' * inside}\n{'#' * inside}")
        outline = ((0.3, 2), (1, 0.7), (2.6, 0.1), (3.8, 0.7), (5, 0.2), (6.2, 1), (6.7, 2))
        drawn.area([(x + across, y + down) for across, down in outline], "brown")
    elif ground.terrain[square] == BUSH:
        tone, second = "green", "bush"
    elif square in ground.goals:
        runner = ground.goals.index(square)
        tone, second = tw.seat_tone(runner), "Overran"
    terrain, terrain_tone, second_tone = second, tone, tone
    for seat in (0, 1):
        for label, mount in _labels(match, seat, square):
            tone, first = tw.seat_tone(seat), f"{HEADINGS[seat]}{label}"
            if mount and mount.riders:
                riders = [match.content.tag(rider) for rider in mount.riders]
                second = "+".join(riders).rjust(4, "+") if len(riders) <= RIDERS_IN_A_SQUARE else f"+{len(riders)}"
                second_tone = tone
    if terrain != second:  # Riders hide the word, so it moves up into the square's edge.
        drawn.art(x, y - 1, terrain, terrain_tone)
    left, top = x - 0.4, y - 0.45
    right, low = left + SQUARE_WIDTH - 0.2, top + SQUARE_HEIGHT - 0.1
    for fill in dict.fromkeys((terrain_tone, tone)):
        drawn.area([(left, top), (right, top), (right, low), (left, low)], fill)
    if first:
        drawn.text(x, y, first, tone)
    if second:
        drawn.text(x, y + 1, second, second_tone)
