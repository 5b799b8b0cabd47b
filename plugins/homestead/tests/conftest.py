import pytest

from turnwright.testing import Trial
from turnwright_homestead.state import COINS, Piece

# Two characters whose abilities do nothing, and whose faces show their own number, so that tests outlast any tuning.
ICONS = ("sniper", "intel", "gunslinger", "support", "wagon", "horse")
DIE = "die = [" + ", ".join(f'{{number = {n}, icon = "{icon}"}}' for n, icon in enumerate(ICONS, 1)) + "]"
PLAIN = "".join(
    f'[characters.{name}]\nname = "{name.title()}"\nside = "{side}"\n{DIE}\n'
    'ability = {effect = "price", unit = "horse", cost = 20}\n'
    for name, side in (("ann", "lawman"), ("bob", "bandit"))
)
# Rock on c3 and bushes on e1 and c5.
SANDBOX = '[maps.desert]\nrows = ["....*..", ".......", "1.#...2", ".......", "..*...."]\n'


class Scene(Trial):
    """Seat 0's turn in round 2. An army is written `gunslinger 3, horse 5 sniper support, token 2`: riders last."""

    def __init__(self, ours="", theirs="", *, phase="move", seat=0, coins=(0, 1), travelling=None, cards="", **options):
        options = {"characters": "ann,bob", "first-player": "1", **options}
        version = options.pop("rules_version", None)
        super().__init__("homestead", options=options, cards=PLAIN + SANDBOX + cards, rules_version=version)
        state, tables = self.state, self.match.tables
        for army, written, purse in zip(state.armies, (ours, theirs), coins, strict=True):
            army.coins = purse
            for kind, place, *riders in (part.split() for part in written.split(",") if part):
                space = tables.ground.names.index(place)
                if kind == "token":
                    army.token = space
                elif tables.seats[kind]:
                    mount = army.add_mount(kind, tables.seats[kind], space)
                    mount.riders = mount.settled = tuple(riders)
                else:
                    army.add(Piece(kind, space))
        army = state.armies[seat]
        army.travelling = travelling or {}
        state.bank, state.ready = COINS - sum(coins), list(army.foot)
        state.moves_left = tables.leaders[army.character].moves
        self.match.round = 2
        self.jump(phase, seat)

    def army(self, seat):
        return written(self, seat)

    def starting(self, words):
        return [move for move in self.moves if move.startswith(words)]

    def ends(self, words):
        """The last word of each move that begins so."""
        return [move.split()[-1] for move in self.starting(words)]

    @property
    def totals(self):
        return [found["total"] for found in self.view()["last_combat"]]

    @property
    def asked(self):
        return self.match.phase, self.match.seat


def written(trial, seat):
    seen = trial.view()["players"][seat]
    units = [f"{unit['unit']} {unit['space']}" for unit in seen["units"]]
    mounts = [" ".join([mount["unit"], mount["space"], *mount["riders"]]) for mount in seen["mounts"]]
    return ", ".join(sorted(units + mounts))


@pytest.fixture
def town():
    return Scene


@pytest.fixture
def desert():
    return lambda *armies, **settings: Scene(*armies, map="desert", **settings)


@pytest.fixture
def army():
    return written
