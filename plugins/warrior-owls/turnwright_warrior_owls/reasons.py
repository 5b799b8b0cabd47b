"""Why a typed move isn't legal. Legality itself is in the phases' lists of moves."""

import difflib
from collections.abc import Sequence

import turnwright as tw
from turnwright_warrior_owls.combat import MOST_ATTACK_DICE
from turnwright_warrior_owls.state import TACTIC_NAMES, TEAM_NAMES, Match


def unknown_space(match: Match, words: Sequence[str]) -> str | None:
    for word in words:
        if word not in match.tables.numbers:
            close = difflib.get_close_matches(word, match.tables.names, n=1)
            return f"No space is called {word[:20]!r}." + (f" Did you mean {close[0]}?" if close else "")
    return None


def why_not_attack(match: Match, seat: int, words: Sequence[str]) -> str | None:
    state, verb = match.state, words[0]
    team = state.teams[seat]
    if verb in TACTIC_NAMES:
        return _why_not_tactic(match, team, verb)
    if verb not in ("attack", "battle", "take"):
        return None
    if problem := _bad_ends(match, team, words) or _not_adjacent(match, words):
        return problem
    origin, target = (match.tables.numbers[word] for word in words[1:3])
    if state.holder[target] == team:
        return f"Your team already holds {words[2]}. Owls can fly there in the movement phase."
    if state.owls[origin] < 2:
        return f"One owl must stay behind, and {words[1]} has {tw.plural(state.owls[origin], 'owl')}."
    if not state.owls[target]:
        return f"No owl defends {words[2]}. Type: take {words[1]} {words[2]}."
    if verb == "take":
        return f"{words[2]} is defended by {tw.plural(state.owls[target], 'owl')}, so attack it."
    if verb == "battle":
        return "Type battle FROM TO, or battle FROM TO keep N."
    dice = tw.plural(min(MOST_ATTACK_DICE, state.owls[origin] - 1), "die", "dice")
    return f"With {state.owls[origin]} owls in {words[1]} you roll at least 1 die and at most {dice}."


def why_not_move(match: Match, seat: int, words: Sequence[str], flown: bool, carried: bool) -> str | None:
    state, verb = match.state, words[0]
    team = state.teams[seat]
    if verb in TACTIC_NAMES:
        return _why_not_tactic(match, team, verb)
    if verb in ("attack", "battle", "take", "stop"):
        return "This turn's attacks are over. Type end to end the turn."
    if verb not in ("fly", "carry"):
        return None
    if flown if verb == "fly" else carried:
        return "Owls fly only once a turn." if verb == "fly" else "Only one Speck is carried in a turn."
    if problem := _bad_ends(match, team, words) or (verb == "fly" and _not_adjacent(match, words)):
        return problem
    origin, target = (match.tables.numbers[word] for word in words[1:3])
    if state.holder[target] != team:
        return f"Your team doesn't hold {words[2]}. A space is won in the attack phase."
    if verb == "fly":
        return f"Say how many owls fly: {words[1]} has {tw.plural(state.owls[origin], 'owl')}."
    if not state.specks[origin]:
        return f"There is no Speck in {words[1]}."
    if words[3:]:
        return "One Speck moves, so give no number."
    return f"No open route through your own spaces leads from {words[1]} to {words[2]}."


def _why_not_tactic(match: Match, team: int, name: str) -> str:
    if name != TACTIC_NAMES[team]:
        return f"The {name} is {TEAM_NAMES[1 - team]}'s tactic. Yours is the {TACTIC_NAMES[team]}."
    if match.state.tactic_played[team]:
        return f"Your team has already played the {name}."
    if match.round < (first := match.tables.tactic_round[team]):
        return f"The {name} can be played from your team's turn {first - 1}, in round {first}."
    return f"Its door was dealt to you, so type just: {name}."


def _bad_ends(match: Match, team: int, words: Sequence[str]) -> str | None:
    if len(words) < 3 or words[1] == words[2]:
        return f"Name two spaces: {words[0]} FROM TO."
    if problem := unknown_space(match, words[1:3]):
        return problem
    if match.state.holder[match.tables.numbers[words[1]]] != team:
        return f"You play {TEAM_NAMES[team]}, which doesn't hold {words[1]}."
    return None


def _not_adjacent(match: Match, words: Sequence[str]) -> str | None:
    tables = match.tables
    origin, target = (tables.numbers[word] for word in words[1:3])
    adjacent = [tables.names[way.target] for way in tables.ways[match.state.shut_door][origin]]
    if words[2] in adjacent:
        return None
    if tables.steps[None][origin][target] == 1:
        return f"The net has shut the door between {words[1]} and {words[2]}."
    return f"{words[1]} is not adjacent to {words[2]}, only to {tw.listing(adjacent)}."
