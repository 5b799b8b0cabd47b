"""The single checks of the conformance kit. Each raises a `Fault` that says what to change."""

import json
import random as global_random
import sys
import traceback
from collections.abc import Callable
from itertools import chain
from random import Random
from typing import Any

from pydantic_core import PydanticSerializationError

from turnwright.bots.simple import choose_at_random
from turnwright.core.bots import play_out
from turnwright.core.chance import FastChance, KeyedChance
from turnwright.core.errors import GameFault, Refusal
from turnwright.core.host_match import HostMatch
from turnwright.core.rules import Rules
from turnwright.core.snapshots import load_match, save_match
from turnwright.core.values import Json
from turnwright.kit.board import MAX_WIDTH, TONES
from turnwright.referee import typed
from turnwright.referee.views import visible
from turnwright.testing.tabletop_checks import pick_problems, tabletop_problems

MOVES_TRIED = 40
MATCHES_FOR_SCORE_ORDER = 30
LIBRARIES = {"turnwright", "pluggy", "pydantic", *sys.stdlib_module_names}
PROMPT_WORDS = ("help", "moves", "undo", "quit", "resign", "hint", "rules", "log", "board", "answers")


class Fault(Exception):
    def __init__(self, kind: str, problem: str, remedy: str, *moves: str) -> None:
        super().__init__(problem)
        self.kind, self.problem, self.remedy, self.moves = kind, problem, remedy, list(moves)


def never_ends(problem: str) -> Fault:
    remedy = "Let every phase finish: one that always calls match.again() or pushes itself holds up the round limit."
    return Fault("never ends", f"The game never ends. {problem}", remedy)


def located(error: Exception) -> str:
    """The error, with the last line of the author's own that led to it."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [at for at in frames if at[0].f_globals.get("__name__", "").partition(".")[0] not in LIBRARIES]
    frame, line = (own or frames)[-1]
    return f"{type(error).__name__}: {error} (in {frame.f_code.co_name}, line {line} of {frame.f_code.co_filename})"


def save(match: HostMatch, encode: Callable[[Json], Any] = json.dumps) -> Any:
    try:
        return encode(save_match(match))
    except (PydanticSerializationError, TypeError) as error:
        remedy = "Keep to the types that the state declares, with lists for sets, and push only tuples and scalars."
        raise Fault("save", f"The match can't be saved. {' '.join(str(error).split())}", remedy) from error


def check_global_random(untouched: object) -> None:
    if global_random.getstate() != untouched:
        remedy = "Take all chance from match.chance (roll, dice, pick, draw, shuffled), never from `random`."
        raise Fault("global random", "The game used Python's global random generator.", remedy)


def check_replay(match: HostMatch, saved: str, replayed: HostMatch) -> None:
    if saved != json.dumps(save_match(replayed)) or match.events != replayed.events:
        raise Fault(
            "replay",
            f"The same seed and moves gave another {_difference(save_match(match), save_match(replayed)) or 'event'}.",
            "Take all chance from match.chance, keep all that changes in the state, and don't iterate over sets.",
        )


def check_texts(match: HostMatch) -> list[str]:
    texts = [str(move) for move in match.moves]
    for text in texts:
        words = typed.words_of(text)
        if not words or not text.isprintable() or " at 0x" in text or text != " ".join(text.split()):
            problem = f"The text {text!r} is not one that a person could type."
        elif len(text) > typed.MAX_COMMAND_LENGTH or text.lower() in PROMPT_WORDS:
            problem = f"The text {text[:40]!r} is too long, or is one of the prompt's own commands."
        else:
            continue
        raise Fault("move text", problem, "Give the move a __str__ of plain words with single spaces.")
    folded = [text.lower() for text in texts]
    if len(set(folded)) < len(folded):
        twice = next(text for text in folded if folded.count(text) > 1)
        remedy = "List each move once, and put everything that tells two moves apart into its __str__."
        raise Fault("move text", f"The text {twice!r} does not round-trip: it names two listed moves.", remedy)
    return texts


def check_listed_moves(match: HostMatch, saved: str, stream: Random) -> None:
    for move in stream.sample(list(match.moves), min(MOVES_TRIED, len(match.moves))):
        if typed.listed_move(match, f"  {str(move).upper()} ") != move:
            remedy = "Make the move a frozen dataclass, a named tuple or a string, whose __str__ never varies."
            raise Fault("move text", f"The text {str(move)!r} does not round-trip.", remedy)
        twin = match.copy(FastChance(stream))
        twin.telling = True
        try:
            twin.play(move)
        except GameFault:
            raise
        except Fault as fault:
            fault.moves.append(str(move))
            raise
        except Exception as error:
            problem = f"The listed move {str(move)!r} raised {located(error)}"
            remedy = "A move is legal if and only if it is listed: make play() handle it, or leave it out of moves()."
            raise Fault("move raises", problem, remedy, str(move)) from error
        _check_unchanged_by_copy(match, saved, str(move))


def _check_unchanged_by_copy(match: HostMatch, saved: str, *moves: str) -> None:
    if json.dumps(save_match(match)) != saved:
        changed = _difference(json.loads(saved), json.loads(json.dumps(save_match(match))))
        remedy = "Copy every list, dict and dataclass in your `copy`, or drop it and let the kernel derive one."
        raise Fault("shared copy", f"Playing on a copy changed the original's {changed}.", remedy, *moves)


def play_beside_copies(match: HostMatch, saved: str, move: Any, untouched: object) -> None:
    """Play the move on a silent copy, on a match loaded from its save, and on the match; all must agree."""
    assert isinstance(match.chance, KeyedChance)
    seed, counter = match.chance.seed, match.chance.counter
    twin = match.copy(KeyedChance(seed, counter))
    loaded = load_match(HostMatch(match.rules, KeyedChance(seed, counter), telling=True), json.loads(saved))
    if loaded.state != match.state or loaded.detail != match.detail or list(loaded.moves) != list(match.moves):
        remedy = "Keep to the types that the state declares, make moves comparable, and push only tuples and scalars."
        raise Fault("save", "The match differs after saving and loading.", remedy)
    twin.play(move)
    _check_unchanged_by_copy(match, saved)
    loaded.play(move)
    match.events = []
    match.play(move)
    check_global_random(untouched)
    after = save(match, dict)
    for other, how, remedy in (
        (twin, "a copy", "Copy every field, and change nothing under `if match.telling`."),
        (loaded, "a saved and loaded match", "Keep all that changes in the state, with no object in two places."),
    ):
        if save_match(other) != after:
            raise Fault(
                "disagreement", f"On {how}, the move left another {_difference(after, save_match(other))}.", remedy
            )


def check_secrets(match: HostMatch, saved: str, move: Any, stream: Random) -> None:
    for seat in dict.fromkeys([match.seat, None, stream.randrange(match.seats)]):
        twin = match.imagine(seat, FastChance(stream))
        _check_unchanged_by_copy(match, saved)
        viewer = "a spectator" if seat is None else f"seat {seat}"
        if seat == match.seat:
            twin.moves = twin.current.moves(twin, seat)
        real, imagined = visible(match, seat, with_tabletop=True), visible(twin, seat, with_tabletop=True)
        if real != imagined:
            raise _leak(f"What {viewer} is shown ({_difference(real, imagined)})")
        if seat == match.seat:
            for words in ("nonsense", f"{move} 99", " ".join(str(move).split()[:-1])):
                if _answer_to(match, words) != _answer_to(twin, words):
                    raise _leak(f"The error that {viewer} gets for {words!r}")
        elif not match.current.secret and list(twin.current.moves(twin, match.seat)) != list(match.moves):
            problem = f"The moves of the {match.phase} phase depend on something that {viewer} doesn't know."
            raise Fault("leak", problem, "Set `secret = True` on the phase, so that being asked gives nothing away.")
        if move in twin.moves and not match.choices:
            _check_silent_reveal(match.copy(), twin, move, seat, viewer)


def _check_silent_reveal(real: HostMatch, twin: HostMatch, move: Any, seat: int | None, viewer: str) -> None:
    heard = []
    for match in (real, twin):
        match.chance, match.telling = (chance := KeyedChance("reveal")), True
        match.play(move)
        if chance.drawn or match.revealed or match.outcome:
            return
        events = [event["text"] for event in match.events if "to" not in event or seat in event["to"]]
        heard.append((events, match.seat, match.phase))
    if heard[0] != heard[1]:
        raise _leak(f"What {viewer} hears of the move {str(move)!r}", str(move))


def check_secret_choice(match: HostMatch, move: Any, stream: Random) -> None:
    """Where `redeal` wipes out the difference between two moves, the log mustn't tell them apart."""
    if match.choices:
        return  # The kernel keeps these secret itself.
    other, seed = stream.choice([listed for listed in match.moves if listed != move] or [move]), stream.random()
    states, imagined, heard = [], [], []
    for choice in (move, other):
        twin = match.copy(chance := KeyedChance("choice"))
        twin.telling = twin.logs_moves = True
        twin.play(choice)
        if chance.drawn or twin.revealed or twin.outcome:
            return
        states.append(twin.state)
        redealt = twin.imagine(None, FastChance(Random(seed)))
        imagined.append((redealt.state, redealt.slots, twin.phase, twin.seat, twin.detail, twin.stack))
        heard.append([event["text"] for event in twin.events if "to" not in event])
    if states[0] != states[1] and imagined[0] == imagined[1] and heard[0] != heard[1]:
        problem = f"A secret leaks. The log tells everyone whether {str(move)!r} or {str(other)!r} was played."
        remedy = (
            f"Set `sealed = True` on the {match.phase} phase, and tell the choice only with to=[seat]. "
            "If it is no secret, call match.reveal() or leave it alone in redeal."
        )
        raise Fault("leak", problem, remedy, str(move))


def _leak(what: str, *moves: str) -> Fault:
    remedy = (
        "Show a seat only what it knows, give secret events an audience with to=, and call match.reveal() where the "
        "rules do uncover a secret. If this is no secret, leave it alone in redeal."
    )
    return Fault(
        "leak", f"A secret leaks. {what} changes when the facts that it can't know are redealt.", remedy, *moves
    )


def _answer_to(match: HostMatch, text: str) -> str:
    try:
        return str(next(iter(typed.steps_of(match, text)), ""))
    except Refusal as refusal:
        return str(refusal)


def check_reading_changes_nothing(match: HostMatch, saved: str, stream: Random) -> None:
    _check_shown(match, match.seat)
    imagined = match.imagine(match.seat, FastChance(stream))
    imagined.evaluate(match.seat)  # Its answer is checked as it is given.
    if (advice := imagined.advise()) is not None and len(advice) != len(match.moves):
        problem = f"The advise hook rated {len(advice)} of {len(match.moves)} moves."
        raise Fault("advice", problem, "Return a number for each move, in their order.")
    is_the_games = match.phase not in match.rules.house_phases
    for answer in match.rules.hooks["standing_answers"](match, match.seat) if is_the_games else ():
        if (choice := answer.choose(match, match.seat, match.moves)) is not None and choice not in match.moves:
            raise Fault(
                "advice", f"The standing answer {answer.name} chose {choice}.", "Choose a listed move, or None."
            )
    if json.dumps(save_match(match)) != saved:
        raise Fault("impure", "Looking at the match changed it.", "Change the state only in play(), run() and setup.")


def _check_shown(match: HostMatch, seat: int | None) -> None:
    shown = visible(match, seat, with_tabletop=True)
    try:
        json.dumps(shown, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Fault("view", f"A view is not JSON: {error}", "Use dicts, lists, text, numbers and None.") from None
    table, board = shown["tabletop"], shown["board"]
    for problem in chain(tabletop_problems(table) if table else (), pick_problems(table, shown["picks"])):
        cause, _, remedy = problem.partition(". ")
        raise Fault(
            "tabletop", f"{cause.removesuffix('.')}.", remedy or "Mend the tabletop hook, or the phase's touches()."
        )
    if board["width"] > MAX_WIDTH or any(part["tone"] not in TONES for part in board["marks"] + board["panels"]):
        raise Fault("view", "The board can't be drawn.", f"Keep to {MAX_WIDTH} columns and to {', '.join(TONES)}.")
    for mark in board["marks"]:
        if mark.get("text", "").strip() and not 0 <= mark["y"] < board["height"]:
            problem = (
                f"{mark['text']!r} is drawn on row {mark['y']} of a board {board['height']} high, so nobody sees it."
            )
            raise Fault("view", problem, "Rows count from 0. Move it, or make the tw.Board(width, height) taller.")


def check_end(match: HostMatch) -> None:
    for seat in (None, *range(match.seats)):
        _check_shown(match, seat)
    assert match.outcome is not None
    ranks, reason = match.outcome
    if min(ranks, default=0) == 2 and not match.rules.game.everyone_can_lose:
        remedy = "Declare everyone_can_lose=True on the tw.Game, or give ranks from 1: tw.ranks_by(scores)."
        raise Fault("outcome", f"{match.outcome} is malformed: it has no winner.", remedy)
    if len(ranks) != len(match.roles) or min(ranks) not in (1, 2) or not reason:
        raise Fault(
            "outcome", f"{match.outcome} is malformed.", "Give a reason, and ranks from 1: tw.ranks_by(scores)."
        )


def check_simultaneous(match: HostMatch, stream: Random) -> None:
    """Every seat chooses from the same position, so no seat's move may rule out another's."""
    twin = match.copy(FastChance(stream))
    twin.guess_choices(set(twin.waiting))
    for choice in twin.choices:
        if choice.move not in twin.take_up(choice):
            problem = f"The {match.phase} phase is simultaneous, but one seat's move made {str(choice.move)!r} illegal."
            remedy = "Let play() only note the choice, and settle clashes in an Automatic. Or take `simultaneous` off."
            raise Fault("simultaneous", problem, remedy)
        twin.apply(choice.move)


def check_score_order(rules: Rules, seed: int) -> None:
    """Whether the winners of random matches have the scores that the game says should win."""
    lowest_wins = rules.game.lowest_wins
    if not lowest_wins and rules.supplies("evaluate"):
        return  # Its bots never read the scores.
    stream, against = Random(seed), 0
    for _ in range(MATCHES_FOR_SCORE_ORDER):
        match = HostMatch(rules, FastChance(stream)).begin()
        play_out(match, [choose_at_random] * rules.seats, stream)
        merits = rules.merits(match.scores)
        winners = [merit for seat, merit in enumerate(merits) if match.evaluate(seat)]
        if not winners or min(merits) == max(merits):
            continue
        if max(winners) > min(merits):
            return
        against += 1
    if against >= MATCHES_FOR_SCORE_ORDER / 3:
        said, seen = ("lowest", "highest") if lowest_wins else ("highest", "lowest")
        problem = f"The game is declared to be won by the {said} score, but the {seen} won all of {against} matches."
        raise Fault("score order", problem, f"Declare lowest_wins={not lowest_wins} on the tw.Game, or mend outcome.")


def _difference(one: Any, other: Any) -> str:
    """The path to the first place where two pieces of JSON differ."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one:
            if one[key] != other.get(key):
                return f"{key}.{_difference(one[key], other.get(key))}".rstrip(".")
    return ""
