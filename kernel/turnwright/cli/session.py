"""The prompt loop of `turnwright play`. The store saves every move as it is made."""

import time
from collections.abc import Callable

from turnwright.cli import screen
from turnwright.cli.catalogue import print_rules, with_rules
from turnwright.cli.keyboard import Keyboard
from turnwright.cli.output import say
from turnwright.cli.remedies import notices, with_remedy
from turnwright.core.errors import Refusal, StaleMove, Unreachable
from turnwright.core.values import Json
from turnwright.referee.stores import Store

FIRST_POLL_SECONDS, LONGEST_POLL_SECONDS = 0.2, 3.0
VERSIONS_RECALLED = 8
MOST_MOVES_ON_REQUEST = 60
PROMPT_COMMANDS = (
    ("moves [WORDS]", "List the legal moves, or those with these words. `moves all` lists all."),
    ("board, log, rules", "Show the board again, what has happened, or how to play."),
    ("plan MOVE, MOVE", "Play these in order, now and on your next turns, while they are legal."),
    ("hint", "Ask the search bot."),
    ("undo", "Take back your last command. It stops at a roll or a reveal."),
    ("answers", "List standing answers. `always NAME` and `ask NAME` switch one."),
    ("resign", "Give up."),
    ("quit", "Leave. The match is saved."),
)


class Session:
    """One run of the prompt, for one player or for several who share the keyboard."""

    def __init__(self, store: Store, shown: Json, player: str | None) -> None:
        self.store, self.shown, self.match = store, shown, shown["match"]
        self.keyboard = Keyboard()
        # With nobody named, everyone in a local match shares this keyboard.
        self.shared = player is None and not store.remote
        self.player = player
        self.secrets_on_screen = False
        self.messages_said: list[str] = []
        self.phases_explained: set[tuple[str | None, str | None]] = set()
        self.told_up_to: dict[str | None, int] = {}
        self.first_version = max(-1, shown["version"] - VERSIONS_RECALLED)

    def run(self, first_notice: str = "") -> None:
        """The notice goes just above the first prompt, where the board can't push it off the screen."""
        self._print_messages()
        say("Type help at any time. Every move is saved as it is made.", "dim")
        try:
            while self._next_decision():
                screen.print_notice(first_notice)
                first_notice = ""
                while not self._handle_line(self.keyboard.read(f"{self.shown['you']}> ", self._completions())):
                    pass
        except (EOFError, KeyboardInterrupt):
            self._say_how_to_go_on()

    def _say_how_to_go_on(self) -> None:
        say(f"\nThe match is saved. Go on with: turnwright play {self.match}")

    def _next_decision(self) -> bool:
        """Wait until someone here must act, and show them the match. False once it is over."""
        pause, drawn = FIRST_POLL_SECONDS, False
        while True:
            self._hand_over_if_due()
            if self.shown["moves"] or self.shown["to_act"] is None:
                self._draw()
                return bool(self.shown["moves"])
            if drawn:
                self._print_new_events()
            elif self.shown["to_act"] in self._people() or pause > 4 * FIRST_POLL_SECONDS:
                self._draw()
                say("You can leave with Ctrl-C and come back later.", "dim")
                drawn = True
            time.sleep(pause)
            version = self.shown["version"]
            self._refresh()
            pause = min(1.5 * pause, LONGEST_POLL_SECONDS) if version == self.shown["version"] else FIRST_POLL_SECONDS

    def _people(self) -> list[str]:
        return [seat["player"] for seat in self.shown["seats"] if not seat["bot"]]

    def _hand_over_if_due(self) -> None:
        """Switch to the next player at this keyboard, clearing the screen if either has secrets."""
        player = self.shown["to_act"]
        if not self.shared or player == self.player or player not in self._people():
            return
        self._print_messages()
        coming, public = self.store.show(self.match, player), self.store.show(self.match)
        private_events = self.store.log(self.match, player)["events"] != self.store.log(self.match)["events"]
        has_secrets = coming["view"] != public["view"] or coming["board"] != public["board"] or private_events
        has_secrets = has_secrets or bool(coming.get("planned")) or len(coming.get("waiting_for", ())) > 1
        if len(self._people()) > 1 and (has_secrets or self.secrets_on_screen):
            since = self.told_up_to.get(self.player, int(coming["version"]))
            self._cover_up(player, self.store.log(self.match, None, since)["events"])
        self.player, self.shown, self.secrets_on_screen = player, coming, has_secrets

    def _cover_up(self, player: str, public_events: list[Json]) -> None:
        self.keyboard.clear()
        screen.print_events(public_events)
        say(self._handing_over(player), "strong")
        if self.keyboard.at_terminal:
            self._ask("Press Enter when ready. ")
        self.keyboard.clear()

    def _handing_over(self, player: str) -> str:
        return f"Pass the keyboard to {player}. The others should look away."

    def _ask(self, question: str) -> str:
        return self.keyboard.read(question)

    def _notice(self, message: str) -> None:
        screen.print_notice(message)

    def _new_events(self) -> list[Json]:
        """The events that this player hasn't been told yet."""
        since, now = self.told_up_to.get(self.player, self.first_version), self.shown["version"]
        self.told_up_to[self.player] = now
        if since == now:
            return []
        events = self._with_retries(lambda: self.store.log(self.match, self.player, since))["events"]
        return [event for event in events if event["version"] <= now]

    def _print_new_events(self) -> None:
        screen.print_events(self._new_events())
        self._print_messages()

    def _draw(self) -> None:
        say()
        screen.print_match(self.shown, self._new_events())
        # The notation is shown once for each kind of decision, and after that on `help`.
        if self.shown["moves"] and (self.player, self.shown["phase"]) not in self.phases_explained:
            self.phases_explained.add((self.player, self.shown["phase"]))
            screen.print_usage(self.shown["usage"])
        self._print_messages()

    def _handle_line(self, line: str) -> bool:
        """Run a typed command or move. Returns whether the match should be shown again."""
        try:
            return self._command(line.lower().split())
        except StaleMove as refusal:
            self._notice(with_remedy(refusal))
            self._refresh()
            return True
        except Refusal as refusal:
            self._notice(with_remedy(refusal))
            return False

    def _command(self, words: list[str]) -> bool:
        store, match, player, text = self.store, self.match, self.player, " ".join(words)
        is_listed = text in (move.lower() for move in self.shown["moves"])
        match [] if is_listed else words or ["moves"]:
            case ["quit" | "exit" | "q"]:
                raise EOFError
            case ["help" | "?"]:
                screen.print_usage([*self.shown["usage"], *PROMPT_COMMANDS])
            case ["moves", *wanted]:
                self._list_moves(wanted)
            case ["board"]:
                self._refresh()
                return True
            case ["log"]:
                screen.print_log(store.log(match, player)["events"])
            case ["rules"]:
                print_rules(with_rules(self.shown["game"]))
            case ["hint"]:
                screen.print_hints(store.hint(match, player))
            case ["answers"]:
                screen.print_answers(self.shown)
            case ["always" | "ask" as verb, name]:
                self._change(store.answer(match, {name: verb == "always"}, player))
                self._notice(f"Noted: {verb} {name}.")
                return bool(self.shown["version"] != self.told_up_to[player])
            case ["plan", _, *_] if "plan" not in self._game_verbs():
                return self._change(store.plan(match, [text.removeprefix("plan ")], player))
            case ["undo"]:
                return self._change(store.undo(match, player))
            case ["resign"]:
                sure = self._ask("Resign, and rank last? Type yes: ").strip().lower() in ("y", "yes")
                return sure and self._change(store.resign(match, player))
            case _:
                version = self.shown["version"]
                return self._change(self._with_retries(lambda: store.move(match, text, player, version)))
        return False

    def _change(self, shown: Json) -> bool:
        self.shown = shown
        return True

    def _print_messages(self) -> None:
        """Print the store's messages, each only once: a store repeats a message for as long as it holds."""
        messages = notices(self.shown)
        for message in messages:
            if message not in self.messages_said:
                self._notice(message)
        self.messages_said = messages

    def _list_moves(self, wanted: list[str]) -> None:
        moves, notes = self.shown["moves"], self.shown["notes"]
        phrase = f" {' '.join(wanted)} "
        in_note = {move for move, note in notes.items() if phrase in f" {note.lower().replace(',', '')} "}
        if wanted == ["all"]:
            screen.print_moves(self.shown, moves, most=len(moves))
        elif found := [move for move in moves if move in in_note or set(wanted) <= set(move.lower().split())]:
            screen.print_moves(self.shown, found, most=MOST_MOVES_ON_REQUEST)
        else:
            self._notice(f"No legal move has the words {' '.join(wanted)!r}.")

    def _game_verbs(self) -> list[str]:
        return [pattern.split()[0] for pattern, _ in self.shown["usage"] if pattern[:1].islower()]

    def _completions(self) -> list[str]:
        switches = [f"{'ask' if answer['on'] else 'always'} {answer['name']}" for answer in self.shown["answers"]]
        own = ["help", "moves all", "board", "log", "rules", "hint", "undo", "answers", "resign", "quit"]
        return [*self.shown["moves"], *self._game_verbs(), *switches, *own]

    def _refresh(self) -> None:
        self.shown = self._with_retries(lambda: self.store.show(self.match, self.player))

    def _with_retries(self, request: Callable[[], Json]) -> Json:
        """Repeat a request until the server answers. A repeated move is harmless, as it carries its version."""
        complained = False
        while True:
            try:
                return request()
            except Unreachable as error:
                if not complained:
                    cause = str(error).partition(". ")[0].rstrip(".")  # Its advice is for those who retry by hand.
                    self._notice(f"{cause}. Trying again; Ctrl-C leaves.")
                complained = True
                time.sleep(1)
