"""The steps of a round: Move, Harvest, Deploy and Spend, and the battles and cards that interrupt them."""

from turnwright_warcraft.phases import battle, cards, casualties, clashes, deploy, harvest, movement, portal, spend
from turnwright_warcraft.scoring import Sieges

PHASES = (
    *(movement.StartMove(), movement.Movement(), portal.Portal(), Sieges()),
    *(harvest.StartHarvest(), harvest.Harvest(), deploy.Deploy(), spend.Spend()),
    *(clashes.Aftermath(), clashes.ChooseBattle(), clashes.TakeSides(), clashes.Join()),
    *(battle.Muster(), battle.Poison(), battle.StartPhase(), battle.Aim(), battle.Fire(), battle.Tally()),
    *(casualties.Casualties(), casualties.Casualty(), casualties.GuardCasualty(), battle.EndPhase()),
    *(cards.CardChance(), cards.TakeEffect()),
)
