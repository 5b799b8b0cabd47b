"""Simple ways to play Homestead, on either map.

Each has its own habits in buying, moving and attacking. In the small choices, such as a Sniper's target or who aids a
fighter, all of them follow the game's advice, as a sensible player would.
"""

from turnwright_homestead import odds
from turnwright_homestead.moves import DONE, END, ROLL, Attack, Buy, Clear, March, MountUp, Place, PlaceRider
from turnwright_homestead.state import TOKEN
from turnwright_homestead.tables import leader_of


class Player:
    """One decision. This player buys nothing, moves nothing and never attacks; the others change what they need."""

    character = None  # The one that it takes if it can. Otherwise it takes any.

    def __init__(self, decision):
        self.decision, self.moves, self.seat = decision, decision.moves, decision.seat
        self.match = decision.imagine()
        self.tables, self.ground = self.match.tables, self.match.tables.ground
        self.army, self.enemy = self.match.state.armies[self.seat], self.match.state.armies[1 - self.seat]
        self.to_go = self.ground.distances[self.enemy.token]

    def choose(self):
        if self.match.phase in ("choose", "place", "buy", "move", "roll"):
            return getattr(self, f"in_{self.match.phase}")()
        return self.advised()

    def in_choose(self):
        return self.named(f"choose {self.character}") or self.decision.random.choice(self.moves)

    def in_place(self):
        """The strongest go nearest the enemy, and Snipers to the back."""

        def merit(move):
            kind, space = move.arrived
            return self.weight(kind), self.to_go[space] * (1 if kind == "sniper" else -1)

        return max(self.listed(Place), key=merit, default=DONE)

    def in_buy(self):
        return DONE

    def in_move(self):
        return DONE

    def in_roll(self):
        return END

    def advised(self):
        advice = self.match.advise()
        return self.moves[advice.index(max(advice))]

    def listed(self, kind):
        return [move for move in self.moves if type(move) is kind]

    def named(self, *texts):
        """The first of these that is legal, or None."""
        return next((move for text in texts for move in self.moves if str(move) == text), None)

    def owned(self, kind):
        return len(self.army.in_play(kind)) + self.army.travelling.get(kind, 0)

    def weight(self, name):
        attacks = leader_of(self.match, self.seat).attacks
        return attacks[name] if name in attacks else sum(attacks[kind] for kind in self.army.mount_named(name).riders)

    def a_sniper_then(self, *kinds):
        wanted = kinds if self.owned("sniper") else ("sniper", *kinds)
        return self.named(*(f"buy {kind}" for kind in wanted)) or DONE

    def strongest_purchase(self):
        best = max(self.listed(Buy), key=lambda move: self.weight(move.kind))
        return self.a_sniper_then(best.kind)

    def forward(self):
        """The march that takes most attack furthest toward the enemy token, or None."""

        def gain(move):
            return self.weight(move.piece.name) * (self.to_go[move.piece.space] - self.to_go[move.arrived.space])

        marches = [move for move in self.listed(March) if move.piece.name not in (TOKEN, "sniper")]
        return max((move for move in marches if gain(move) > 0), key=gain, default=None)

    def token_steps(self):
        return [move for move in self.listed(March) if move.piece.name == TOKEN]

    def fight(self, least_chance):
        """Its likeliest attack if that is likely enough, or else a clearing, or else an action roll."""
        ours, theirs = odds.strengths(self.tables, self.army), odds.strengths(self.tables, self.enemy)

        def chance(move):
            attackers = odds.best_party(self.tables, ours, move.origin)
            defenders = odds.best_party(self.tables, theirs, move.target)
            wins, _ = odds.chances(self.match, self.seat, attackers, defenders)
            return wins

        attacks = [move for move in self.listed(Attack) if chance(move) >= least_chance]
        return max(attacks, key=chance, default=next(iter(self.listed(Clear)), ROLL))


class Rush(Player):
    def in_buy(self):
        return self.named("buy gunslinger") or DONE

    def in_move(self):
        return self.forward() or DONE

    def in_roll(self):
        return self.fight(0.1)


class Cavalry(Rush):
    rider = "support"

    def in_buy(self):
        riders = self.owned("gunslinger") + self.owned(self.rider)
        if riders > 2 * self.owned("horse"):
            return self.named("buy horse") or DONE
        return self.named(f"buy {self.rider}" if self.match.round > 1 else "", "buy gunslinger") or DONE

    def in_place(self):
        horses = [move for move in self.listed(Place) if move.arrived.name == "horse"]
        if horses:
            return min(horses, key=lambda move: self.to_go[move.arrived.space])
        if self.listed(PlaceRider) and self.match.state.moves_left > 1:
            return max(self.listed(PlaceRider), key=lambda move: self.weight(move.kind))
        return super().in_place()

    def in_move(self):
        onward = [move for move in self.listed(MountUp) if self.to_go[move.mount.space] <= self.to_go[move.piece.space]]
        if onward and self.match.state.moves_left > 1:
            return max(onward, key=lambda move: self.weight(move.piece.name))
        return super().in_move()

    def in_roll(self):
        return self.fight(0.5)


class Sappers(Cavalry):
    rider = "demolition"


class Heavy(Rush):
    def in_buy(self):
        return self.a_sniper_then("support")

    def in_roll(self):
        return self.fight(0.5)


class Escort(Player):
    def in_buy(self):
        return self.strongest_purchase()

    def in_move(self):
        """The token steps toward its Overran space whenever a fighter is ahead of it."""
        to_goal = self.ground.distances[self.ground.goals[self.seat]]
        strengths = odds.strengths(self.tables, self.army)
        for step in self.token_steps():
            to = step.arrived.space
            is_covered = any(attack > 1 and self.to_go[at] < self.to_go[to] for at, attack in enumerate(strengths))
            if to_goal[to] == 0 or (to_goal[to] < to_goal[self.army.token] and is_covered):
                return step
        return self.forward() or DONE

    def in_roll(self):
        return self.fight(0.5)


class Turtle(Player):
    def in_buy(self):
        """It saves for a Support once it has a guard."""
        return self.strongest_purchase() if len(self.army.foot) < 3 else self.a_sniper_then("support")

    def in_move(self):
        """In the town it stands on the enemy's Overran space, so that no token can walk there."""
        if self.ground.is_grid:
            return DONE
        post = self.ground.goals[1 - self.seat]
        marches = [move for move in self.listed(March) if move.piece.name not in (TOKEN, "sniper")]
        to_post = [move for move in marches if move.arrived.space == post]
        return max(to_post, key=lambda move: self.weight(move.piece.name), default=DONE)

    def in_roll(self):
        return self.fight(0.7)


class Snipers(Turtle):
    character = "earp"

    def in_buy(self):
        return self.named("buy sniper") if self.owned("sniper") < 2 else self.strongest_purchase()

    def in_roll(self):
        return self.fight(0.9)


class Hoard(Player):
    def in_buy(self):
        """After its first turn it spends only when the enemy is near its token."""
        home = self.ground.distances[self.army.token]
        enemies = [piece.space for piece in self.enemy.pieces()]
        if self.match.round == 1:
            return self.named("buy scout") if not self.owned("scout") else self.strongest_purchase()
        return self.strongest_purchase() if any(home[space] <= 5 for space in enemies) else self.a_sniper_then()

    def in_move(self):
        return self.forward() or DONE

    def in_roll(self):
        return self.fight(0.7)


class Flee(Turtle):
    def in_move(self):
        """The token steps away from the nearest enemy that is within four steps."""
        enemies = [piece.space for piece in self.enemy.pieces()]

        def gap(space):
            return min((self.ground.distances[space][enemy] for enemy in enemies), default=99)

        away = [step for step in self.token_steps() if gap(self.army.token) < gap(step.arrived.space) <= 5]
        return away[0] if away else super().in_move()


class Wall(Player):
    """Its spaces are counted from its own end, so that either seat plays the same moves."""

    character = "billy"

    def space(self, steps):
        return abs(self.ground.starts[self.seat] - steps)

    def in_buy(self):
        if self.match.round == 1:
            wanted = "scout" if self.owned("scout") < 2 else "" if self.owned("gunslinger") else "gunslinger"
        else:
            wanted = "" if self.army.travelling else "horse"
        return self.named(f"buy {wanted}") or DONE

    def in_move(self):
        one, three, four, five = map(self.space, (1, 3, 4, 5))
        if self.match.round == 1:
            wanted = [f"scout {one} {five}", f"scout {one} {four}", f"gunslinger {one} {three}"]
            return self.named(f"move {wanted[-min(self.match.state.moves_left, 3)]}") or DONE
        return self.named(f"move token {self.space(0)} {one}") or DONE


def pass_every_turn(decision):
    """Buy nothing, move nothing and never roll."""
    return Player(decision).choose()


def rush(decision):
    """Buy only Gun-Slingers, run them at the enemy token, and make any attack that has a chance."""
    return Rush(decision).choose()


def cavalry(decision):
    """Put Gun-Slingers and Supports on Horses, ride at the enemy token, and attack at even odds or better."""
    return Cavalry(decision).choose()


def sappers(decision):
    """Cavalry, with Demolitions for riders: they are slow on foot, but give most attack for a coin and a seat."""
    return Sappers(decision).choose()


def heavy(decision):
    """Buy one Sniper and then only Supports, walk them forward, and attack at even odds or better."""
    return Heavy(decision).choose()


def escort(decision):
    """Walk the token toward the Overran space behind the strongest units that it can buy."""
    return Escort(decision).choose()


def turtle(decision):
    """Keep strong units and a Sniper at home, and attack only at good odds."""
    return Turtle(decision).choose()


def snipers(decision):
    """As Earp, sit at home with two Snipers and a guard, and roll for a shot every turn."""
    return Snipers(decision).choose()


def hoard(decision):
    """Run out for income and keep the coins, so that the bank has none for the enemy."""
    return Hoard(decision).choose()


def flee(decision):
    """Turtle, but step the token away from any enemy that comes near."""
    return Flee(decision).choose()


def wall(decision):
    """As Billy, send out two Scouts and a Gun-Slinger, step the token up, and put one empty Horse before it a turn."""
    return Wall(decision).choose()


STRATEGIES = {
    "pass": pass_every_turn,
    **{each.__name__: each for each in (rush, cavalry, sappers, heavy, escort, turtle, snipers, hoard, flee, wall)},
}
