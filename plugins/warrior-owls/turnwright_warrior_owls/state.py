"""What changes during a match. Spaces are numbered: the rooms first, then the ring outside."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import turnwright as tw

if TYPE_CHECKING:
    from turnwright_warrior_owls.tables import Tables

EVIL, GOOD, NOBODY = 0, 1, 2
TEAM_NAMES = ("Evil", "Good", "Nobody")
TACTIC_NAMES = ("spy", "net")
OWLS_A_TEAM = 15
BEATEN_AT = 5


@dataclass(slots=True)
class State:
    teams: tuple[int, ...]  # By seat. Secret until `revealed`.
    tactic_doors: tuple[int, ...]  # By team. Secret until played.
    owls: list[int]  # By space.
    holder: list[int]  # By space: the team that controls it, or NOBODY.
    specks: list[int]  # By space.
    scores: list[int]  # By seat. Nothing is scored before the reveal, as a score would give a team away.
    alive: list[int]  # By team, with the owls that are still to be placed.
    tactic_played: list[bool]  # By team.
    tokens: list[int | None]  # By team: the room that its spy or net holds.
    shut_door: int | None = None
    to_place: int = OWLS_A_TEAM
    revealed: bool = False
    conquering: bool = False  # The end waits until the victors have moved in.
    last_roll: tuple[int, int, tuple[int, ...], tuple[int, ...]] | None = None  # From, to, and each side's dice.

    def members(self, team: int) -> list[int]:
        return [seat for seat, its_team in enumerate(self.teams) if its_team == team]

    def specks_held(self) -> list[int]:
        """By team, and then those that are nobody's."""
        held = [0, 0, 0]
        for space, count in enumerate(self.specks):
            if count:
                held[self.holder[space]] += count
        return held

    def rescore(self) -> None:
        held = self.specks_held()
        self.scores = [held[team] for team in self.teams]

    def hand_over(self, space: int, team: int) -> None:
        """Control passes, and the Specks there with it. The token of the team that loses it falls."""
        loser = self.holder[space]
        if loser == team:
            return
        if loser != NOBODY and self.tokens[loser] == space:
            self.tokens[loser] = None
        self.holder[space] = team
        if self.specks[space]:
            self.rescore()


Match: TypeAlias = "tw.Match[State, Tables]"
