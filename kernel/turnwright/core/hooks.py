"""The hook specifications. Host and league hooks say what exists; match hooks are the rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from turnwright.core.bots import Bot
    from turnwright.core.game import Game, HouseRule
    from turnwright.core.match import Match
    from turnwright.core.phases import StandingAnswer
    from turnwright.core.values import Force, Json, Outcome, Role, Toll
    from turnwright.kit.board import Board
    from turnwright.kit.tabletop import Tabletop
    from turnwright.league import FileReader, FormulaFunction, PairingSystem, Preset, TieBreak
    from turnwright.referee.stores import Store

PROJECT = "turnwright"
API_VERSION = 1

hook = pluggy.HookimplMarker(PROJECT)
_collect = pluggy.HookspecMarker(PROJECT)
_first = _collect(firstresult=True)


class HostHooks:
    @_collect
    def games(self) -> Sequence[Game]:
        """The games that this plugin adds."""

    @_collect
    def house_rules(self) -> Sequence[HouseRule]:
        """The house rules that this plugin adds."""

    @_collect
    def bots(self) -> Sequence[Bot]:
        """The bots that this plugin adds."""

    @_collect
    def commands(self, app: Any) -> None:
        """Add commands to the root Typer application."""

    @_first
    def store(self) -> Store | None:
        """Where matches played on this machine are kept."""

    @_first
    def explain(self, error: Exception) -> str | None:
        """The cause and the way out, if an exception that ended a command came of something that its user can mend."""


class LeagueHooks:
    @_collect
    def pairing_systems(self) -> Sequence[PairingSystem]:
        """The formats that a season can have."""

    @_collect
    def tiebreaks(self) -> Sequence[TieBreak]:
        """Columns for a season's table."""

    @_collect
    def formula_functions(self) -> Sequence[FormulaFunction]:
        """Functions for a season's formulas."""

    @_collect
    def presets(self) -> Sequence[Preset]:
        """Ready-made rules for a season."""

    @_collect
    def file_readers(self) -> Sequence[FileReader]:
        """Kinds of file that results can be imported from."""

    @_collect
    def django_apps(self) -> Sequence[str]:
        """Entries for Django's INSTALLED_APPS. What they register with the admin appears in its menu."""


class MatchHooks:
    @_first
    def setup(self, match: Match) -> Any:
        """The opening state."""

    @_first
    def turn_phases(self, match: Match) -> Sequence[tuple[str, int]]:
        """The coming round, as (phase, seat) in order."""

    @_first
    def combat(self, attacker: Force, defender: Force) -> tuple[Toll, Toll]:
        """The attacker's and the defender's total and losses. A pure function."""

    @_first
    def scoring(self, match: Match) -> Sequence[int]:
        """Each seat's score now. Everyone sees it."""

    @_first
    def outcome(self, match: Match, scores: Sequence[int]) -> Outcome | None:
        """The ranks if the match is over. Asked after every step, and once more with `match.out_of_rounds`."""

    @_first
    def roles(self, match: Match) -> Sequence[Role]:
        """Each seat's faction and team. Shown only in the result."""

    @_first
    def view(self, match: Match, seat: int | None) -> Json:
        """What one seat may see, or a spectator when `seat` is None."""

    @_collect
    def redeal(self, match: Match, seat: int | None) -> None:
        """Deal afresh, in this copy of the match, everything that the seat doesn't know."""

    @_first
    def draw(self, match: Match, seat: int | None) -> Board:
        """The board as that seat may see it."""

    @_first
    def tabletop(self, match: Match, seat: int | None) -> Tabletop:
        """The spaces, pieces and cards that the seat may see, for the full screen and the browser."""

    @_first
    def standing_answers(self, match: Match, seat: int) -> Sequence[StandingAnswer]:
        """The routine choices that this seat may leave to the host."""

    @_first
    def evaluate(self, match: Match, seat: int) -> float:
        """For bots: the seat's chance of winning from here, between 0 and 1."""

    @_first
    def advise(self, match: Match, seat: int, moves: Sequence[Any]) -> Sequence[float] | None:
        """For bots: how good each listed move looks, or None to let them look ahead with `evaluate`."""


REQUIRED_HOOKS = ("setup", "turn_phases", "scoring", "view")
MATCH_HOOKS = tuple(name for name in vars(MatchHooks) if not name.startswith("_"))
