"""The rules of the cards: one class for each effect that a card set can name."""

from typing import Any

from turnwright_warcraft.effects import battle, field
from turnwright_warcraft.effects.base import Effect

EFFECTS: dict[str, type[Effect[Any]]] = {
    "victory-point": field.VictoryPoint,
    "fast": field.Fast,
    "cripple": field.Cripple,
    "resources": field.Resources,
    "town-portal": field.TownPortal,
    "call-to-arms": field.CallToArms,
    "renew": field.Renew,
    "summon-building": field.SummonBuilding,
    "dispel-magic": battle.DispelMagic,
    "invisibility": battle.Invisibility,
    "polymorph": battle.Polymorph,
    "devour": battle.Devour,
    "ensnare": battle.Ensnare,
    "envenomed-spears": battle.EnvenomedSpears,
    "pillage": battle.Pillage,
    "faerie-fire": battle.FaerieFire,
    "marksmanship": battle.Marksmanship,
    "moon-glaive": battle.MoonGlaive,
    "curse": battle.Curse,
}
