"""The store behind the playing commands on the league's own machine. It turns names into players, and no more."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from turnwright.host import Json, NewMatch, Refusal, listing, plugins
from turnwright_web.cards.services import sets
from turnwright_web.league.models import Player
from turnwright_web.league.services import players

from .models import Match, Seat
from .services import bots, loading, playing, reading, starting


class LocalStore:
    remote = False

    def new(self, request: NewMatch) -> Json:
        return starting.new(replace(request, player=request.player or _login_name()), None, local=True)

    def matches(self, player: str | None = None) -> Json:
        return reading.matches(_viewer(player))

    def show(self, match: str, player: str | None = None) -> Json:
        viewer = _viewer(player)
        return reading.show(_caught_up(match).pk, viewer)

    def tabletop(self, match: str, player: str | None = None) -> Json:
        viewer = _viewer(player)
        return reading.show(_caught_up(match).pk, viewer, with_tabletop=True)

    def move(self, match: str, text: str, player: str | None = None, expect: int | None = None) -> Json:
        current = _caught_up(match)
        expect = current.version if expect is None else expect
        return playing.move(match, _viewer(player) or _to_act(current), text, expect=expect, local=True)

    def plan(self, match: str, texts: Sequence[str], player: str | None = None) -> Json:
        return playing.plan(match, _viewer(player) or _only_person(_caught_up(match), "plan"), texts, local=True)

    def log(self, match: str, player: str | None = None, since: int = -1) -> Json:
        return reading.log(match, _viewer(player), since)

    def hint(self, match: str, player: str | None = None) -> Json:
        current = _caught_up(match)
        return playing.hint(match, _viewer(player) or _to_act(current), local=True)

    def undo(self, match: str, player: str | None = None) -> Json:
        return playing.undo(match, _viewer(player) or _last_to_move(loading.get(match)), local=True)

    def resign(self, match: str, player: str | None = None) -> Json:
        return playing.resign(match, _viewer(player) or _only_person(_caught_up(match), "resign"), local=True)

    def answer(self, match: str, changes: dict[str, bool], player: str | None = None) -> Json:
        return playing.set_answers(match, _viewer(player) or _to_act(_caught_up(match)), changes, local=True)

    def export(self, match: str) -> Json:
        return reading.export(match)

    def card_set(self, game: str, name: str) -> Json:
        return sets.get(plugins.find_game(game).id, name).data


def _login_name() -> str:
    with suppress(OSError, KeyError, Refusal):
        return players.checked_name(getpass.getuser().capitalize())
    return "Player"


def _viewer(name: str | None) -> Player | None:
    return None if name is None else players.get(name)


def _caught_up(match_id: str) -> Match:
    """Bots that were interrupted, or that no server is running for, finish their turns first."""
    return bots.carry_on(loading.get(match_id), local=True)


def _player_in(seat: Seat) -> Player:
    assert seat.player is not None
    return seat.player


def _to_act(match: Match) -> Player:
    if match.to_act is None:
        playing.require_running(match)
    return _player_in(match.seating[match.to_act or 0])


def _only_person(match: Match, command: str) -> Player:
    """For what anyone may do at any time, so that nobody is guessed at."""
    if len(match.people) > 1 and not match.is_over:
        people = listing((match.names[seat.number] for seat in match.people), "or")
        raise Refusal(f"Say who {command}s, {people}: turnwright {command} {match.pk} --as NAME")
    return _to_act(match)


def _last_to_move(match: Match) -> Player:
    playing.require_running(match)
    if match.undo_asker is not None:
        waiting = listing((match.names[seat.number] for seat in match.people if not seat.agrees_to_undo), "or")
        raise Refusal(f"An undo has been asked for. To agree, {waiting} runs `turnwright undo {match.pk} --as NAME`.")
    referee = loading.referee(match)
    for seat in match.people:
        with suppress(Refusal):
            referee.undo_target(seat.number)
            return _player_in(seat)
    raise Refusal("There is no move to take back. Undo stops at a roll, a draw or a reveal.")
