"""What a seat may see, as JSON: all but allegiances before the reveal, and the other team's door."""

from turnwright_warrior_owls.dealing import knows_tactic
from turnwright_warrior_owls.state import EVIL, GOOD, TACTIC_NAMES, Match
from turnwright_warrior_owls.tactics import door_name


def seen_by(match: Match, seat: int | None) -> dict[str, object]:
    state, names = match.state, match.tables.names
    sides = ("evil", "good", None)
    specks = state.specks_held()
    roll = state.last_roll
    return {
        "allegiances": [sides[team] if state.revealed or at == seat else None for at, team in enumerate(state.teams)],
        "to_place": state.to_place,
        "teams": {
            sides[team]: {
                "owls": state.alive[team],
                "specks": specks[team],
                "tactic": TACTIC_NAMES[team],
                "tactic_door": door_name(match, state.tactic_doors[team]) if knows_tactic(state, seat, team) else None,
                "tactic_played": state.tactic_played[team],
            }
            for team in (EVIL, GOOD)
        },
        "spaces": {
            name: {
                "holder": sides[state.holder[space]],
                "owls": state.owls[space],
                "specks": state.specks[space],
                "token": TACTIC_NAMES[state.holder[space]] if space in state.tokens else None,
                "adjacent": [names[way.target] for way in match.tables.ways[state.shut_door][space]],
            }
            for space, name in enumerate(names)
        },
        "last_roll": roll
        and {"from": names[roll[0]], "to": names[roll[1]], "attack": list(roll[2]), "defence": list(roll[3])},
    }
