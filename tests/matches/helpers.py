"""Short ways to start and finish matches of the toy game, and to stand in for the task worker."""

from datetime import timedelta

from django.db.models import F
from django.utils.module_loading import import_string
from django_tasks_db.models import DBTaskResult

from turnwright.referee.stores import NewMatch
from turnwright_web.league.services import players
from turnwright_web.matches import tasks
from turnwright_web.matches.models import Match
from turnwright_web.matches.services import clocks, playing, reading, starting


def start(seats="Ada Bo", *, by=None, game="toy", **request):
    """The new match's id. With `by`, that player starts it from another machine."""
    return starting.new(NewMatch(game=game, seats=seats.split(), **request), by, local=by is None)["match"]


def stored(match):
    return Match.objects.get(pk=match)


def finish(match):
    """Whoever must act rolls until they have won."""
    state = reading.show(match)
    while state["result"] is None:
        state = playing.move(match, players.get(state["to_act"]), "roll", local=True)
    return state


def texts(log):
    return [event["text"] for event in log["events"]]


def work():
    """Sweeps, and then runs the queue until it is empty."""
    clocks.beat()
    tasks.sweep()
    while queued := DBTaskResult.objects.order_by("enqueued_at").first():
        queued.delete()
        import_string(queued.task_path).call(*queued.args_kwargs["args"])


def wait(**duration):
    """Moves every match's clocks back, as if a server had run for that long."""
    clocks.beat()
    times = ("moved_at", "deadline_at", "remind_at", "mail_at")
    Match.objects.update(**{time: F(time) - timedelta(**duration) for time in times})
