"""Runs the readers that come through the `file_readers` hook."""

from itertools import islice

from turnwright.host import Refusal, plugins
from turnwright.league import FileReader, FileResult
from turnwright_web.competition import registry

from . import limits, values
from .contests import Contest, Finisher, attempt, member, settle
from .dates import DateColumn
from .plays import Choices, Reading, Unusable, quoted

_OURS = plugins.Plugin("turnwright", "turnwright_web.importers.reading.chess")


def read_with_hook(text: str, choices: Choices, reading: Reading) -> bool:
    """Whether any reader knew the file. Ours are asked first."""
    for reader in (*_OURS.offers("file_readers", FileReader), *registry.file_readers().values()):
        try:
            if not reader.recognises(text[:10_000]):
                continue
            reading.facts["Format"] = reader.label
            found = list(islice(reader.read(text), limits.MOST_ROWS + 1))
            limits.check(len(found), limits.MOST_ROWS, "results")
            dates = DateColumn((one.played for one in found if isinstance(one.played, str)), choices.date_order)
            settle([attempt(one.where, _contest, one, dates) for one in found], choices, reading)
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(f"The reader {quoted(reader.name)} failed: {error!r}. Tell its plugin's author.") from error
        return True
    return False


def _contest(where: str, result: FileResult, dates: DateColumn) -> Contest:
    if result.skipped:
        raise Unusable(result.skipped)
    if not all(side.names and abs(side.score or 0) <= values.LARGEST_SCORE for side in result.sides):
        raise Unusable("a side has no players, or an impossible score")
    finishers = [Finisher(tuple(map(member, s.names)), s.score, s.place, forfeit=s.forfeit) for s in result.sides]
    played = dates.read(result.played) if isinstance(result.played, str) else result.played
    return Contest(where, played, result.game, finishers)
