"""What each character's ability does."""

from turnwright_homestead import content
from turnwright_homestead.moves import DONE, Buy
from turnwright_homestead.state import COINS, Face

MOVES_IN_A_TURN = 3


class Leader:
    """A character's card, with its ability worked into the figures that the rules read."""

    def __init__(self, card: content.Character, units: dict[str, content.Unit]) -> None:
        self.name, self.side, self.ability = card.name, card.side, card.ability
        self.die = tuple(Face(face.number, face.icon) for face in card.die)
        self.costs = {kind: unit.cost for kind, unit in units.items()}
        self.attacks = {kind: unit.attack for kind, unit in units.items()}
        self.moves = MOVES_IN_A_TURN
        self.rerolls = self.extra_income = self.attack_bonus = self.defence_bonus = 0
        self.units_travel = True
        match card.ability:
            case content.Price(unit=kind, cost=cost):
                self.costs[kind] = min(cost, self.costs[kind])
            case content.Reroll(times=times):
                self.rerolls = times
            case content.UnitAttack(unit=kind, amount=amount):
                self.attacks[kind] += amount
            case content.CombatBonus(when="attacking", amount=amount):
                self.attack_bonus = amount
            case content.CombatBonus(when="defending", amount=amount):
                self.defence_bonus = amount
            case content.ExtraIncome(coins=coins):
                self.extra_income = coins
            case content.ExtraMoves(moves=extra):
                self.moves += extra
            case content.NoTravel():
                self.units_travel = False
        self.purchases = [self._purchases(coins) for coins in range(COINS + 1)]  # By coins in hand.

    def _purchases(self, coins: int) -> tuple[Buy | str, ...]:
        affordable = [Buy(f"buy {kind}", kind, cost) for kind, cost in self.costs.items() if cost <= coins]
        return (*affordable, DONE) if affordable else ()
