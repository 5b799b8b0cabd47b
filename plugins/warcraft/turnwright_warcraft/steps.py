"""Every step that a match can take, for `tw.Game`."""

from turnwright_warcraft import endings
from turnwright_warcraft.battle import casualties, rounds, start, volleys
from turnwright_warcraft.phases import battles, cards, deploy, harvest, movement, portal, spend

PHASES = (
    *(movement.StartMove(), movement.Movement(), portal.Portal(), battles.FightBattles(), endings.Sieges()),
    *(harvest.StartHarvest(), harvest.Harvest(), deploy.Deploy(), spend.Spend()),
    *(start.ChooseBattle(), start.TakeSides(), start.Join(), start.Muster()),
    *(rounds.Poison(), rounds.StartPhase(), volleys.Aim(), volleys.Fire(), volleys.Tally()),
    *(casualties.Casualties(), casualties.Casualty(), casualties.GuardCasualty(), rounds.EndPhase()),
    *(cards.CardChance(), cards.TakeEffect()),
)
