"""The end of a battle."""

from turnwright_warcraft import decks, forces, raids
from turnwright_warcraft.hexes import ONLY
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.state import Army, Battle, Match


def end_battle(match: Match, battle: Battle, winner: Army | None) -> None:
    """The winner draws a card, and the loser's workers and outposts are destroyed. An empty hex has no winner."""
    state, here = match.state, ONLY[battle.hex]
    match.report(events.battle_ended, battle.hex, winner)
    if winner and winner.lead != match.tables.guards:
        decks.draw(match, winner.lead)
    for army in battle.armies:
        _settle_the_devoured(match, army, has_won=army is winner)
    state.battle = None
    for seat, hex in state.militia:  # Builders may have fallen as militia.
        raids.abandon_works(match, seat, hex)
    if winner:
        loser = next(army for army in battle.armies if army is not winner)
        for seat in state.side_of(loser.lead).seats:
            raids.lose_civilians(match, seat, here)
    # Anyone else's workers there are lost too, unless the hex has another battle to come.
    raids.raze(match, here & ~forces.contested(state))


def _settle_the_devoured(match: Match, army: Army, has_won: bool) -> None:
    """A devoured unit comes back if its army won, and otherwise dies."""
    for prey in army.devoured:
        owner = match.state.players[prey.seat]
        if has_won:
            forces.drop(match, owner, prey.kind, prey.hex)
        else:
            owner.reserve[prey.kind] += 1
        match.report(events.devoured_settled, prey, has_won)
