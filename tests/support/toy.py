"""A game that exists to exercise the kernel: secret hands, dice, a pushed decision, typed commands and teams."""

from dataclasses import dataclass, replace

import turnwright as tw

CARDS = range(1, 10)


@dataclass
class State:
    points: list[int]
    hands: list[list[int]]
    steps: int = 0


class Turn(tw.Phase):
    name = "turn"

    def moves(self, match, seat):
        return ["end", "roll", "peek", "challenge", *(["step"] if match.state.steps < 3 else [])]

    def play(self, match, seat, move):
        state, rival = match.state, (seat + 1) % match.seats
        if move == "step":
            state.steps += 1
            match.again()
        elif move == "roll":
            _, toll = match.combat(tw.Force(seat, match.chance.dice(1)), tw.Force(None, (), 3))
            state.points[seat] += toll.losses
            match.tell(f"{tw.who(seat)} rolls for {toll.losses}.")
            match.again()
        elif move == "peek":
            match.reveal()
            match.tell(f"{tw.who(rival)} holds {state.hands[rival]}.", to=[seat])
            match.again()
        elif move == "challenge":
            match.push("answer", rival, ("from", seat))
            match.again()
        else:
            state.steps = 0

    def expand(self, match, seat, words):
        return words[1:] if words[0] == "do" else None

    def explain(self, match, seat, words):
        return "Three steps are all that you have." if words == ["step"] else None


class Answer(tw.Phase):
    name = "answer"
    secret = True
    decline = "pass"

    def moves(self, match, seat):
        return [self.decline, *(f"show {card}" for card in dict.fromkeys(match.state.hands[seat]) if card > 5)]

    def play(self, match, seat, move):
        if move != "pass":
            match.reveal()
            match.state.hands[seat].remove(int(move.split()[1]))
            match.state.points[seat] += 1


class Hooks:
    @tw.hook
    def setup(self, match):
        return State([0] * match.seats, [[match.chance.pick(CARDS) for _ in range(2)] for _ in range(match.seats)])

    @tw.hook
    def turn_phases(self, match):
        return [("turn", seat) for seat in range(match.seats) if seat not in match.eliminated]

    @tw.hook
    def combat(self, attacker, defender):
        total = sum(attacker.dice)
        return tw.Toll(total, 0), tw.Toll(defender.strength, int(total > defender.strength))

    @tw.hook
    def scoring(self, match):
        return match.state.points

    @tw.hook
    def outcome(self, match, scores):
        return tw.Outcome(tw.ranks_by(scores), "target") if max(scores) >= match.options["target"] else None

    @tw.hook
    def roles(self, match):
        return [tw.Role("", seat % 2 if match.options["teams"] else seat) for seat in range(match.seats)]

    @tw.hook
    def view(self, match, seat):
        return {"steps": match.state.steps, "hand": None if seat is None else list(match.state.hands[seat])}

    @tw.hook
    def redeal(self, match, seat):
        for other, hand in enumerate(match.state.hands):
            if other != seat:
                hand[:] = [match.chance.pick(CARDS) for _ in hand]

    @tw.hook
    def standing_answers(self):
        return [
            tw.StandingAnswer("pass", "Never answer.", lambda match, seat, moves: "pass" if "pass" in moves else None)
        ]


TOY = tw.Game(
    id="toy",
    title="Toy",
    min_players=2,
    max_players=4,
    round_limit=5,
    state=State,
    hooks=Hooks(),
    phases=[Turn(), Answer()],
    rules="Roll above three.",
    options=[
        tw.Option("target", 5, "Points that win.", low=1, high=99),
        tw.Option("teams", False, "Odd against even."),
    ],
)


def toy_with(**changes):
    return replace(TOY, **changes)
