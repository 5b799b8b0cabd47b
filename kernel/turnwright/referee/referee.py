"""The referee of a real match. A store makes one from a snapshot, asks for a change, and saves what it appended.

After a refusal the referee is as it was before.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any, Self

from turnwright.core import records
from turnwright.core.bots import Decision
from turnwright.core.chance import FastChance, keyed_number, new_seed, seed_hash
from turnwright.core.errors import GameFault, OutOfTurn, Refusal, Unplayable
from turnwright.core.records import digest
from turnwright.core.rules import Rules, rules_from
from turnwright.core.values import Json, Role, teams_of, who
from turnwright.kit.words import listing
from turnwright.referee import naming, typed, watch
from turnwright.referee.instructions import Instructions, load_instructions, read_plan, save_instructions
from turnwright.referee.position import Position, fingerprint, guarded, replay
from turnwright.referee.results import abandoned_result
from turnwright.referee.seats import STAND_IN, chooser_for
from turnwright.referee.views import named, visible

MAX_MOVES_UNATTENDED = 200_000
TEAM_REDEALS = 20


class Referee:
    def __init__(self, rules: Rules, header: Json, seed: str, position: Position, subject: str = "") -> None:
        self.rules, self.header, self.seed, self.position = rules, header, seed, position
        self.subject = subject or _unsaved(header)  # What a server calls this match, should it have to stop it.
        self.version, self.last_hash = -1, ""
        self.appended: list[Json] = []  # For the store to save.
        self.instructions = [Instructions() for _ in header["seats"]]
        self.choices_held = 0  # How many of the latest entries only held a choice in a simultaneous phase.
        self._undo_points: list[list[int]] = []  # (seat, version before its command), since the last roll or reveal.

    @classmethod
    def deal(cls, rules: Rules, bots: Sequence[str | None], seed: int | str | None = None) -> Self:
        """A match that is set up, and no more. `bots` has `bot:NAME` for a bot's seat and None for a person's."""
        seats = [{"bot": bot and bot.strip().lower()} for bot in bots]
        for bot in filter(None, bots):
            chooser_for(bot)
        key = new_seed() if seed is None else str(seed)
        header = {"format": records.FORMAT, **rules.describe(), "seats": seats, "seed_hash": seed_hash(key)}
        referee = cls(rules, header, key, Position.blank(rules, key))
        referee.last_hash = digest(header)
        with referee.running_plugin():
            referee._append({"kind": "start"})
        return referee

    @classmethod
    def start(
        cls, rules: Rules, bots: Sequence[str | None], seed: int | str | None = None, routine_answers: bool = False
    ) -> Self:
        """A match that is dealt, and has had its first standing answers."""
        referee = cls.deal(rules, bots, seed)
        with referee.running_plugin():
            if routine_answers:
                referee.instructions = [
                    Instructions.routine(referee.position.match, seat) for seat in range(rules.seats)
                ]
            referee._give_standing_answers()
        return referee

    @classmethod
    def resume(
        cls, header: Json, seed: str, snapshot: str, entries: Callable[[], Sequence[Json]], subject: str = ""
    ) -> Self:
        """From the snapshot, or from the log if the snapshot is empty, damaged or made by other code."""
        saved = _read_snapshot(snapshot)
        with watch.watcher.plugin(subject or _unsaved(header)):
            rules = _playable_rules(header)
            try:
                fresh = saved["code"] == fingerprint(rules)
                position = Position.load(rules, seed, saved["position"]) if fresh else None
            except Exception:
                position = None
        if position is None:
            return cls.rebuild(header, seed, entries(), subject=subject, snapshot=snapshot)
        referee = cls(rules, header, seed, position, subject)
        referee.version, referee.last_hash, referee._undo_points = saved["version"], saved["hash"], saved["undo"]
        referee.instructions, referee.choices_held = load_instructions(saved, rules.seats), saved.get("held", 0)
        return referee

    @classmethod
    def rebuild(
        cls,
        header: Json,
        seed: str,
        entries: Sequence[Json],
        rewind_to: int | None = None,
        subject: str = "",
        snapshot: str = "",
    ) -> Self:
        """From the log. With `rewind_to`, an organiser's rewind is appended, and what it drops needn't replay.

        Only the players' instructions are taken from the snapshot.
        """
        with watch.watcher.plugin(subject or _unsaved(header)):
            rules, last = _playable_rules(header), entries[-1]
            referee = cls(rules, header, seed, Position.blank(rules, seed), subject)
            referee.version, referee.last_hash = last["version"], last["hash"]
            referee.instructions = load_instructions(_read_snapshot(snapshot), rules.seats)
            if rewind_to is None:
                *_, (_, referee.position) = replay(rules, seed, entries)
            else:
                referee._rewind(entries, rewind_to, {}, f"An organiser rewinds the match to version {rewind_to}.")
        return referee

    @contextmanager
    def running_plugin(self) -> Iterator[None]:
        """The plugin's errors become refusals, and a server limits its time and memory."""
        with watch.watcher.plugin(self.subject), guarded(self.rules):
            yield

    def snapshot(self) -> str:
        """Store it as text: the order of its keys matters."""
        with self.running_plugin():
            saved: Json = {"code": fingerprint(self.rules), "position": self.position.save()}
        saved |= {"version": self.version, "hash": self.last_hash, "undo": self._undo_points, "held": self.choices_held}
        return json.dumps({**saved, **save_instructions(self.instructions)})

    @property
    def result(self) -> Json | None:
        return self.position.result

    @property
    def waiting(self) -> list[int]:
        """The seats that may move now. There are several only in a simultaneous phase."""
        return [] if self.result else self.position.match.waiting

    @property
    def to_act(self) -> int | None:
        """The first of them. Bots come first, as they keep nobody waiting."""
        return min(self.waiting, key=lambda seat: self.bot_in(seat) is None, default=None)

    def bot_in(self, seat: int) -> str | None:
        left = seat in self.position.resigned or seat in self.position.stood_in
        bot: str | None = self.header["seats"][seat]["bot"]
        return bot or (STAND_IN if left else None)

    @property
    def bot_to_act(self) -> bool:
        return self.to_act is not None and self.bot_in(self.to_act) is not None

    def roles(self) -> Sequence[Role]:
        """Each seat's faction and team, which a game may keep secret until it ends."""
        with self.running_plugin():
            return self.position.match.roles

    def teams_are_public(self) -> bool:
        """Whether they come out the same however a spectator imagines the match."""
        with self.running_plugin():
            twins = (self.position.match.imagine(None, FastChance(Random(seed))) for seed in range(TEAM_REDEALS))
            return all(teams_of(twin.roles) == teams_of(self.roles()) for twin in twins)

    def command(self, seat: int, text: str) -> str | None:
        """Play a person's move or typed command. If only part of it could be played, say where it stopped."""
        self.require_turn(seat)
        with self._all_or_nothing():
            self._instruct(seat, note="")
            stopped = self._play_command(seat, text, by="player")
            self._follow_instructions()
        return stopped

    def plan(self, seat: int, texts: Sequence[str]) -> None:
        """Replace the seat's moves in advance. They start at once if it is the seat's turn."""
        self._require_playing(seat)
        with self._all_or_nothing():
            commands = read_plan(texts, typed.one_word_moves(self.position.match, seat))
            self._instruct(seat, plan=commands, note="")
            self._follow_instructions()

    def is_irreversible(self, seat: int, text: str) -> bool:
        """Whether undo would stop at this listed move, so that a client may ask first."""
        self.require_turn(seat)
        with self.running_plugin():
            return typed.is_irreversible(self.position.match, seat, text)

    def decision(self, seat: int) -> Decision:
        """A waiting seat's decision. Its random stream is the bots' own, and is fixed by the seed and the version."""
        self.position.match.turn_to(seat)
        return Decision(self.position.match, seat, Random(keyed_number(self.seed, f"bot:{self.version}")))

    def play_bots(self, most: int = MAX_MOVES_UNATTENDED) -> None:
        """Let bots move until a person must, or `most` moves have been made."""
        with self._all_or_nothing():
            self._follow_instructions()
            for _ in range(most):
                if (seat := self.to_act) is None or (bot := self.bot_in(seat)) is None:
                    return
                move = chooser_for(bot)(self.decision(seat))
                if move not in self.position.match.moves:
                    raise GameFault(f"{bot} chose a move that isn't legal. Tell the author of that bot.")
                self.record_move(move, by="bot")
                self._follow_instructions()

    def record_move(self, move: Any, by: str) -> None:
        """Play a listed move for the seat in hand, unchecked, and nothing else."""
        self._append({"kind": "move", "seat": self.position.match.seat, "move": str(move), "by": by}, move)

    def resign(self, seat: int) -> None:
        self._leave({"kind": "resign", "seat": seat, "reason": "resignation"})

    def forfeit(self, *seats: int) -> None:
        """For a missed deadline. Seats that missed the same one leave together, so that none wins by it."""
        for seat in seats:
            with_next = {} if seat == seats[-1] else {"with_next": True}
            self._leave({"kind": "resign", "seat": seat, "reason": "forfeit", **with_next})

    def stand_in(self, *seats: int) -> None:
        """A bot takes each seat over, and its result still counts for the player."""
        for seat in seats:
            self._leave({"kind": "stand-in", "seat": seat})

    def end_if_abandoned(self) -> None:
        """Once every person has resigned or forfeited, nobody is waiting for the bots to play it out."""
        people = {seat for seat, facts in enumerate(self.header["seats"]) if not facts["bot"]}
        if people and people <= set(self.position.resigned) and not self.result:
            with self._all_or_nothing():
                result = abandoned_result(self.position.match, self.position.resigned)
                self._append({"kind": "ruling", "result": result})

    def undo_target(self, seat: int) -> int:
        """The version that an undo would go back to, or the reason why there is none."""
        self._require_playing(seat)
        if not any(mover == seat for mover, _ in self._undo_points):
            raise Refusal("You have no move to take back. Undo stops at a roll, a draw or a reveal.")
        mover, version = self._undo_points[-1]
        if mover != seat:
            raise Refusal(f"{who(mover)} has moved since, and must undo first.")
        return version

    def undo(self, seat: int, entries: Sequence[Json]) -> None:
        """`entries` is the whole log, with anything that this referee has appended."""
        with self.running_plugin():
            self._rewind(entries, self.undo_target(seat), {"seat": seat}, f"{who(seat)} takes back their last move.")
        self._undo_points.pop()

    def set_standing_answers(self, seat: int, changes: dict[str, bool]) -> None:
        self._require_playing(seat)
        with self._all_or_nothing():
            self.instructions[seat] = self.instructions[seat].switched(changes, self.position.match, seat)
            self._follow_instructions()

    def show(self, seat: int | None, names: Sequence[str], *, with_tabletop: bool = False) -> Json:
        """The JSON of `turnwright show`, less what only a store knows."""
        with self.running_plugin():
            seen = named(
                visible(self.position.match, seat, self.result is not None, with_tabletop=with_tabletop), names
            )
            answers = [] if seat is None or self.result else self.instructions[seat].listed(self.position.match, seat)
        turn, scores = seen.pop("turn"), seen.pop("scores")
        to_act = seat if seat in self.waiting else self.to_act
        own = Instructions() if seat is None or self.result else self.instructions[seat]
        return {
            "game": self.header["game"],
            "title": self.header["title"],
            "version": self.version,
            "to_act": None if to_act is None else names[to_act],
            "waiting_for": [names[at] for at in self.waiting],
            "turn": None if turn is None else names[turn],
            "you": None if seat is None else names[seat],
            "seats": [
                {"player": name, "bot": self.bot_in(at), "score": scores[at], "resigned": at in self.position.resigned}
                for at, name in enumerate(names)
            ],
            **seen,
            "answers": answers,
            "planned": list(own.plan),
            "messages": [own.note] if own.note else [],
            "seed_hash": self.header["seed_hash"],
            "result": naming.named_result(self.result, names),
        }

    def require_turn(self, seat: int) -> None:
        self._require_playing(seat)
        if seat not in self.waiting:
            raise OutOfTurn(f"It isn't the turn of {who(seat)}: {self._awaited()} must act first.")

    def _require_playing(self, seat: int) -> None:
        if self.result:
            raise Refusal("This match is over.", remedy=f"start-another {self.header['game']}")
        if self.bot_in(seat):
            raise Refusal(f"A bot plays the seat of {who(seat)}.")

    def _awaited(self) -> str:
        return listing(map(who, self.waiting))

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        with self.running_plugin():
            kept = (self.position.copy(), self.version, self.last_hash, self.choices_held)
            lists = (list(self.appended), list(self._undo_points), list(self.instructions))
            try:
                yield
            except BaseException:
                self.position, self.version, self.last_hash, self.choices_held = kept
                self.appended, self._undo_points, self.instructions = lists
                raise

    def _append(self, entry: Json, move: Any = None) -> None:
        is_held = entry["kind"] == "move" and len(self.waiting) > 1
        self.choices_held = self.choices_held + 1 if is_held else 0
        came = self.position.apply(entry, move)
        revealed = {"reveal": True} if self.position.match.revealed else {}
        self._chain({**entry, **came, **revealed})
        if _is_final(self.appended[-1]) or entry["kind"] != "move":
            self._undo_points = []

    def _chain(self, entry: Json) -> None:
        self.version += 1
        self.appended.append(records.chained({"version": self.version, **entry}, self.last_hash))
        self.last_hash = self.appended[-1]["hash"]

    def _play_command(self, seat: int, text: str, by: str) -> str | None:
        self._undo_points.append([seat, self.version])
        match, first, played = self.position.match, len(self.appended), 0
        match.turn_to(seat)
        try:
            for step in typed.steps_of(match, text):
                if seat not in self.waiting:
                    return None if self.result else f"Stopped before '{step}': {self._awaited()} must decide first."
                move = typed.listed_move(match, step)
                if move is None or played == typed.MAX_MOVES_IN_A_COMMAND:
                    raise typed.why_not(match, step)
                self.record_move(move, by)
                self._give_standing_answers()
                if seat in self.waiting:
                    match.turn_to(seat)
                played += 1
        except Refusal as refusal:
            crossed = any(entry.get("seat") != seat or _is_final(entry) for entry in self.appended[first:])
            if not crossed or isinstance(refusal, GameFault):
                raise
            return f"Stopped part of the way, and what was played stays. {refusal}"
        if not played:
            raise typed.why_not(match, text)
        return None

    def _leave(self, entry: Json) -> None:
        self._require_playing(entry["seat"])
        with self._all_or_nothing():
            self._instruct(entry["seat"], plan=(), note="")
            self._append(entry)

    def _rewind(self, entries: Sequence[Json], version: int, whose: Json, text: str) -> None:
        last, standing = entries[-1], records.standing_entries(entries)
        if "result" in last:
            raise Refusal("This match is over. Correct its result instead.")
        if version not in [entry["version"] for entry in standing[:-1]]:
            raise Refusal(f"Version {version} is not an earlier point of this match that still stands. See its log.")
        *_, (_, self.position) = replay(self.rules, self.seed, [e for e in entries if e["version"] <= version])
        self.position.chance.counter = last["counter"] + len(last["chance"])
        came = {"counter": self.position.chance.counter, "chance": [], "events": [{"text": text}]}
        self._chain({"kind": "rewind", "to": version, **whose, **came})
        self.choices_held = 0
        self.instructions = [own.stopped("A move was taken back.") if own.plan else own for own in self.instructions]

    def _instruct(self, seat: int, **changes: Any) -> None:
        self.instructions[seat] = replace(self.instructions[seat], **changes)

    def _follow_instructions(self) -> None:
        """Standing answers come first, so a plan need cover only what its player would be asked."""
        self._give_standing_answers()
        while planners := [seat for seat in self.waiting if self.instructions[seat].plan]:
            self._play_planned(planners[0])

    def _play_planned(self, seat: int) -> None:
        command, *rest = self.instructions[seat].plan
        try:
            with self._all_or_nothing():
                self._instruct(seat, plan=rest)
                stopped = self._play_command(seat, command, by="plan")
        except Refusal as refusal:  # It is the planner's to read, and must not refuse the move that led here.
            stopped = str(refusal)
        if stopped:
            self.instructions[seat] = self.instructions[seat].stopped(stopped)

    def _give_standing_answers(self) -> None:
        for _ in range(MAX_MOVES_UNATTENDED):
            # A bot keeps the game's defaults, also in a seat that it has taken over.
            own = {seat: Instructions() if self.bot_in(seat) else self.instructions[seat] for seat in self.waiting}
            answers = (each.answer(self.position.match, seat) for seat, each in own.items())
            if (move := next((move for move in answers if move is not None), None)) is None:
                return
            self.record_move(move, by="standing answer")


def _unsaved(header: Json) -> str:
    return f"game {header['game']}"


def _is_final(entry: Json) -> bool:
    return bool(entry["chance"] or entry.get("reveal"))


def _read_snapshot(snapshot: str) -> Json:
    try:
        return dict(json.loads(snapshot))
    except (ValueError, TypeError):
        return {}


def _playable_rules(header: Json) -> Rules:
    try:
        return rules_from(header)
    except Exception as error:
        reason = str(error) if isinstance(error, Refusal) else f"Its plugin failed with {type(error).__name__}."
        raise Unplayable(f"The installed plugins can't play this match of {header['title']}. {reason}") from error
