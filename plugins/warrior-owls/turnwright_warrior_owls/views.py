"""What a seat may see, as JSON: all but allegiances before the reveal, and the other team's door."""

from turnwright_warrior_owls.dealing import knows_tactic, knows_team
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match, Roll
from turnwright_warrior_owls.teams import EVIL, GOOD, NOBODY, TACTIC_NAMES, TEAMS

TEAM_KEYS = {EVIL: "evil", GOOD: "good", NOBODY: None}


def seen_by(match: Match, seat: int | None) -> dict[str, object]:
    state = match.state
    return {
        "allegiances": [
            TEAM_KEYS[team] if knows_team(state, seat, player) else None for player, team in enumerate(state.teams)
        ],
        "to_place": state.to_place,
        "teams": {TEAM_KEYS[team]: _team_view(match, seat, team) for team in TEAMS},
        "spaces": {name: _space_view(match, space) for space, name in enumerate(match.tables.names)},
        "last_roll": _roll_view(match, state.last_roll) if state.last_roll else None,
    }


def _team_view(match: Match, seat: int | None, team: int) -> dict[str, object]:
    state = match.state
    return {
        "owls": state.alive[team],
        "specks": specks_held(state)[team],
        "tactic": TACTIC_NAMES[team],
        "tactic_door": match.tables.door_name(state.tactic_doors[team]) if knows_tactic(state, seat, team) else None,
        "tactic_played": state.tactic_played[team],
    }


def _space_view(match: Match, space: int) -> dict[str, object]:
    state, board = match.state, match.tables
    return {
        "holder": TEAM_KEYS[state.holder[space]],
        "owls": state.owls[space],
        "specks": state.specks[space],
        "token": TACTIC_NAMES[state.holder[space]] if space in state.tokens else None,
        "adjacent": [board.names[target] for target in board.ways(state.shut_door)[space]],
    }


def _roll_view(match: Match, roll: Roll) -> dict[str, object]:
    return {
        "from": match.tables.names[roll.origin],
        "to": match.tables.names[roll.target],
        "attack": list(roll.attack_dice),
        "defence": list(roll.defence_dice),
    }
