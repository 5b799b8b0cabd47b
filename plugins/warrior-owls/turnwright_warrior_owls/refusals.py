"""The wording of refusals. The `why_not_…` function that forbids a move picks one, and this fills in its names."""

import difflib
from collections.abc import Sequence

import turnwright as tw
from turnwright_warrior_owls.moves import Advance
from turnwright_warrior_owls.state import Conquest, Match
from turnwright_warrior_owls.teams import OPPONENT, TACTIC_NAMES, TEAM_NAMES

ORIGIN_NOT_HELD = "You play {team}, which doesn't hold {origin}."
NOT_ADJACENT = "{origin} is not adjacent to {target}, only to {adjacent}."
DOOR_SHUT = "The net has shut the door between {origin} and {target}."

TARGET_ALREADY_HELD = "Your team already holds {target}. Owls can fly there in the movement phase."
NO_OWL_TO_SPARE = "One owl must stay behind, and {origin} has {origin_owls}."
TAKE_IT_INSTEAD = "No owl defends {target}. Type: take {origin} {target}."
ATTACK_IT_INSTEAD = "{target} is defended by {target_owls}, so attack it."
WRONG_DICE = "With {origin_owls} in {origin} you roll at least 1 die and at most {most_dice}."
BATTLE_USAGE = "Type battle FROM TO, or battle FROM TO keep N."

ATTACKS_OVER = "This turn's attacks are over. Type end to end the turn."
ALREADY_FLOWN = "Owls fly only once a turn."
ALREADY_CARRIED = "Only one Speck is carried in a turn."
TARGET_NOT_HELD = "Your team doesn't hold {target}. A space is won in the attack phase."
WRONG_FLOCK = "Say how many owls fly: {origin} has {origin_owls}."
NO_SPECK = "There is no Speck in {origin}."
NO_ROUTE = "No open route through your own spaces leads from {origin} to {target}."
CARRY_TAKES_NO_NUMBER = "One Speck moves, so give no number."

OTHER_TEAMS_TACTIC = "The {other_tactic} is {other_team}'s tactic. Yours is the {tactic}."
TACTIC_SPENT = "Your team has already played the {tactic}."
TACTIC_TOO_SOON = "The {tactic} can be played from your team's turn {turn}, in round {round}."
TACTIC_TAKES_NO_WORDS = "Its door was dealt to you, so type just: {tactic}."


def mistyped_attack(verb: str, defenders: int) -> str:
    """The refusal for an attack that the rules allow between those spaces, but not in those words."""
    if not defenders:
        return TAKE_IT_INSTEAD
    return {"take": ATTACK_IT_INSTEAD, "battle": BATTLE_USAGE, "attack": WRONG_DICE}[verb]


def about_route(refusal: str, match: Match, team: int, origin: int, target: int, **more: str) -> str:
    """A refusal of a move from one space to another, with its names filled in."""
    state, board = match.state, match.tables
    if refusal == NOT_ADJACENT and target in board.open_ways[origin]:
        refusal = DOOR_SHUT
    return refusal.format(
        team=TEAM_NAMES[team],
        origin=board.names[origin],
        target=board.names[target],
        origin_owls=tw.plural(state.owls[origin], "owl"),
        target_owls=tw.plural(state.owls[target], "owl"),
        adjacent=tw.listing([board.names[space] for space in board.ways(state.shut_door)[origin]]),
        **more,
    )


def about_tactic(refusal: str, match: Match, team: int, first_round: int) -> str:
    """A refusal of a tactic, with its names filled in."""
    return refusal.format(
        tactic=TACTIC_NAMES[team],
        other_tactic=TACTIC_NAMES[OPPONENT[team]],
        other_team=TEAM_NAMES[OPPONENT[team]],
        turn=match.content.tactics[TACTIC_NAMES[team]].from_turn,
        round=first_round,
    )


def unknown_space(match: Match, words: Sequence[str]) -> str | None:
    for word in words:
        if word not in match.tables.numbers:
            close = difflib.get_close_matches(word, match.tables.names, n=1)
            return f"No space is called {word[:20]!r}." + (f" Did you mean {close[0]}?" if close else "")
    return None


def unreadable_route(match: Match, words: Sequence[str]) -> str | None:
    """What is wrong with `VERB FROM TO`, if it doesn't name two spaces."""
    verb, *ends = words[:3]
    if len(set(ends)) < 2:
        return f"Name two spaces: {verb} FROM TO."
    return unknown_space(match, ends)


def about_advance(match: Match, conquest: Conquest, legal: Sequence[Advance]) -> str:
    """The refusal of any advance but the legal ones, which it sums up."""
    origin, target = match.tables.names[conquest.origin], match.tables.names[conquest.target]
    fewest, most = min(move.owls for move in legal), max(move.owls for move in legal)
    specks = max(move.specks for move in legal)
    why = f"as many as the {fewest} dice just rolled, and " if fewest > 1 else ""
    span = tw.plural(most, "owl") if fewest == most else f"{fewest} to {most} owls"
    carrying = f"They may carry up to {tw.plural(specks, 'Speck')}." if specks else "There is no Speck to carry."
    return f"Advance {span} into {target}: {why}one stays in {origin}. {carrying}"
