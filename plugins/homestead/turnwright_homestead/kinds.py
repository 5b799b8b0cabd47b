"""The tabletop's kinds of piece and terrain: their names, symbols and icons."""

from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase

import turnwright as tw
from turnwright_homestead.content import BUSH, ROCK
from turnwright_homestead.maps import Ground
from turnwright_homestead.narration import phrases
from turnwright_homestead.state import TOKEN, kind_of
from turnwright_homestead.tables import Tables

ICONS = {path.stem: path for path in Path(__file__).with_name("icons").glob("*.svg")}
UNITS_WITH_ICONS = ("gunslinger", "sniper", "support", "horse", "wagon", "intel", "scout", "demolition")
SIDE_NAMES = ("Red", "Blue")  # By seat, after its tone.
SADDLE = '<path d="M0 20.5h24V24H0z"/>'  # A bar under a rider's icon.

# No unit's id has a colon or a space, so a league's own units can't take these keys.
STREET = "terrain:street"
TERRAIN = {ROCK: "terrain:rock", BUSH: "terrain:bush"}
GOALS = ("terrain:red goal", "terrain:blue goal")


def side_key(side: str) -> str:
    """The kind that gives a lawman's or a bandit's card its icon."""
    return f"side:{side}"


def piece_key(name: str, rider: str = "") -> str:
    """Each mount is a kind of its own, and so are its riders, so that two on one space can be picked apart."""
    return f"{rider} on {name}" if rider else name


@lru_cache(maxsize=64)
def fixed_kinds(tables: Tables) -> dict[str, tw.Kind]:
    """Those of every position: the token, the units, the terrain and the two sides."""
    token_text = "Move 1, attack 0. You lose if yours dies, and win if it reaches your goal."
    kinds = {TOKEN: tw.Kind(TOKEN, token_text, symbol="★", icon=ICONS[TOKEN])}
    for kind, unit in tables.units.items():
        text = f"{phrases.unit_figures(tables, kind).capitalize()}. {phrases.unit_powers(tables, kind)}"
        kinds[kind] = tw.Kind(unit.name, text, symbol=_symbol(tables, kind), icon=_icon(kind))
    sides = {side_key(side): tw.Kind(side, icon=ICONS[side]) for side in ("lawman", "bandit")}
    return kinds | _terrain(tables.ground) | sides


def mount_kind(tables: Tables, name: str) -> tw.Kind:
    """A numbered mount. It has no text, so that the list of kinds explains each unit once."""
    plain = fixed_kinds(tables)[kind_of(name)]
    number = name.removeprefix(kind_of(name))
    letters = plain.symbol[: max(1, len(plain.symbol) - len(number))]
    return tw.Kind(phrases.title(tables, name), symbol=letters + number, icon=plain.icon)


def rider_kind(tables: Tables, kind: str) -> tw.Kind:
    """A unit on a mount. A desert square has room for one letter of each."""
    plain = fixed_kinds(tables)[kind]
    symbol = _rider_letters(tables)[kind] if tables.ground.is_grid else f"+{plain.symbol[:2]}"
    return tw.Kind(f"+{plain.name}", symbol=symbol, icon=plain.icon and _in_the_saddle(Path(plain.icon)))


def _symbol(tables: Tables, kind: str) -> str:
    """The unit's tag. The desert's small squares take two of its letters, if those tell it from the others."""
    tag = tables.tags[kind]
    alike = [other for other in tables.tags.values() if other[:2] == tag[:2]]
    return tag[:2] if tables.ground.is_grid and alike == [tag] else tag


@lru_cache(maxsize=64)
def _rider_letters(tables: Tables) -> dict[str, str]:
    """By kind: the first letter of its id that no earlier rider has."""
    letters: dict[str, str] = {}
    for kind in tables.units:
        if kind in tables.can_ride:
            unused = (letter for letter in kind + ascii_lowercase if letter not in letters.values())
            letters[kind] = next(filter(str.isalpha, unused))
    return letters


def _icon(kind: str) -> Path | str:
    return ICONS[kind] if kind in UNITS_WITH_ICONS else ""


@cache
def _in_the_saddle(icon: Path) -> str:
    rider = f'<g transform="translate(2.5) scale(0.8)">{icon.read_text(encoding="utf-8")}</g>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{rider}{SADDLE}</svg>'


def _terrain(ground: Ground) -> dict[str, tw.Kind]:
    kinds = {}
    for seat, name in enumerate(SIDE_NAMES):
        text = f"The Overran space: {name} wins by walking its token here."
        kinds[GOALS[seat]] = tw.Kind(f"{name}'s goal", text, symbol="◊", icon=ICONS["goal"], tone=tw.seat_tone(seat))
    if ground.is_grid:
        kinds[TERRAIN[ROCK]] = tw.Kind("rock", "Blocks moves and shots.", symbol="##", icon=ICONS["rock"], tone="brown")
        kinds[TERRAIN[BUSH]] = tw.Kind("bush", "No Sniper can hit it.", symbol="*", icon=ICONS["bush"], tone="green")
    else:
        text = "A space holds three units, not counting riders or a token. Nobody passes an enemy."
        kinds[STREET] = tw.Kind("street", text, symbol="·", icon=ICONS["street"], tone="brown")
    return kinds
