"""Serializers for the match routes. Services build the replies, so those serializers only describe the schema."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField

from turnwright.host import MAX_CARD_FILE_BYTES
from turnwright_web.api.bodies import Body, name_list, whole_number

LONGEST_MOVE = 2000
MOST_ITEMS = 50


class NewMatchBody(Body):
    game = CharField(max_length=200)
    seats = name_list(
        MOST_ITEMS, help_text="Players' names or bots such as bot:greedy, with you among them. None: you and bots."
    )
    options = DictField(child=serializers.JSONField(), default=dict)
    house_rules = name_list(MOST_ITEMS)
    card_set = CharField(max_length=1000, allow_null=True, default=None, help_text="A published set's name.")
    card_text = CharField(
        max_length=MAX_CARD_FILE_BYTES, allow_null=True, allow_blank=True, default=None, help_text="A card file."
    )
    season = CharField(max_length=200, allow_null=True, default=None, help_text="A season's name.")
    seed = IntegerField(allow_null=True, default=None, help_text="Always refused: it would tell you the dice.")

    def validate_options(self, options: dict[str, Any]) -> dict[str, str]:
        if len(options) > MOST_ITEMS or not all(isinstance(value, str | int) for value in options.values()):
            raise serializers.ValidationError(f"Give {MOST_ITEMS} at most, each as text, a whole number or a flag.")
        return {name: str(value) for name, value in options.items()}


class MoveBody(Body):
    move = CharField(max_length=LONGEST_MOVE, help_text="One of the view's moves, or a typed command of the game.")
    version = whole_number(min_value=-1, help_text="That of the view in which the move was chosen.")


class PlanBody(Body):
    moves = ListField(
        child=CharField(max_length=LONGEST_MOVE), help_text="In order. They replace your plan, so none clears it."
    )


class AnswersBody(Body):
    answers = DictField(child=BooleanField(), help_text="Standing answers by name: true to give, false to be asked.")


class EventsQuery(serializers.Serializer[Any]):
    since = whole_number(min_value=-1, default=-1, help_text="Only the events of later versions.")


class FinalSeat(serializers.Serializer[Any]):
    player = CharField()
    rank = IntegerField()
    score = IntegerField(allow_null=True)
    side = IntegerField()
    role = CharField()


class Outcome(serializers.Serializer[Any]):
    reason = CharField()
    seats = FinalSeat(many=True)


class _MatchFacts(serializers.Serializer[Any]):
    match = CharField()
    game = CharField()
    title = CharField()
    status = CharField(help_text="challenge, running, finished or void.")
    version = IntegerField(help_text="-1 until a challenge is accepted.")
    to_act = CharField(allow_null=True)
    season = CharField(allow_null=True)
    deadline = serializers.DateTimeField(allow_null=True)
    problem = CharField(allow_null=True, help_text="Why the server's plugins can't continue the match.")
    result = Outcome(allow_null=True, help_text="How the game ended.")
    result_note = CharField(
        allow_null=True, help_text="Says so if the league has corrected or voided that, or lacks it."
    )


class MatchSummary(_MatchFacts):
    players = ListField(child=CharField())


class YourMatches(serializers.Serializer[Any]):
    matches = MatchSummary(many=True)


class MatchSeat(serializers.Serializer[Any]):
    player = CharField()
    bot = CharField(allow_null=True)
    score = IntegerField(allow_null=True)
    resigned = BooleanField()
    left = CharField(allow_null=True, help_text="resignation; or after a missed deadline, forfeit or stand-in.")


class UndoRequest(serializers.Serializer[Any]):
    by = CharField()
    waiting_for = ListField(child=CharField())


class MatchView(_MatchFacts):
    you = CharField(allow_null=True, help_text="Null for a spectator.")
    seats = MatchSeat(many=True)
    round = IntegerField()
    round_limit = IntegerField()
    phase = CharField(allow_null=True)
    turn = CharField(allow_null=True)
    view = DictField(help_text="What you may know, in the game's own terms.")
    board = DictField(help_text="The picture, as marks and panels.")
    moves = ListField(child=CharField(), help_text="Empty unless you must act.")
    prompt = CharField()
    notes = DictField(child=CharField())
    usage = ListField(child=ListField(child=CharField()))
    answers = ListField(child=DictField())
    planned = ListField(child=CharField(), help_text="Your moves in advance that have yet to be played.")
    waiting_for = ListField(child=CharField(), help_text="Who may move now: several in a simultaneous phase.")
    bot_to_act = BooleanField(help_text="A bot is thinking. Ask again shortly.")
    undo_request = UndoRequest(allow_null=True)
    revision = IntegerField(help_text="Rises with any change, also one that adds no version.")
    seed_hash = CharField()
    messages = ListField(child=CharField())


class TabletopView(MatchView):
    tabletop = DictField(allow_null=True, help_text="Spaces, pieces, cards and stats, if the game describes them.")
    picks = DictField(child=ListField(child=CharField()), help_text="For each move, the keys of what it touches.")


class Event(serializers.Serializer[Any]):
    version = IntegerField()
    text = CharField()
    undone = BooleanField(help_text="An undo or a rewind has taken it back.")


class Events(serializers.Serializer[Any]):
    match = CharField()
    version = IntegerField()
    events = Event(many=True)


class Hint(serializers.Serializer[Any]):
    move = CharField()
    chance = serializers.FloatField()


class Hints(serializers.Serializer[Any]):
    match = CharField()
    hints = Hint(many=True)
