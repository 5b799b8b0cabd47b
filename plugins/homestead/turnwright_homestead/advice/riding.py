"""What getting on a mount is worth, on either map."""

from turnwright_homestead.advice.survey import Survey
from turnwright_homestead.moves import MountUp


def power_aboard(survey: Survey, move: MountUp) -> float:
    """What the rider adds to its mount's power."""
    mount = survey.army.mount_named(move.mount.name)
    return survey.power[move.piece.name] + survey.tables.attack_per_rider[mount.kind]


def boarding(survey: Survey, move: MountUp, room_ahead: int) -> float:
    """The rider's walk to the mount, and the steps that it then saves in the room ahead of the mount."""
    kind, origin = move.piece
    if survey.hangs_back(kind):
        return -1.0
    speeds, power = survey.tables.speeds, power_aboard(survey, move)
    steps_saved = min(speeds[move.mount.name], room_ahead) if speeds[move.mount.name] > speeds[kind] else 0
    ride = survey.weights.boarding * power * (1 + steps_saved)
    return survey.progress(kind, origin, move.mount.space) + ride + power - survey.power[kind]


def board_before_riding(survey: Survey, merits: list[float]) -> list[float]:
    """The merits, with a worthwhile boarding put ahead of its mount's own move, or mounts would leave half empty."""
    if survey.state.moves_left < 2:
        return merits
    best = max(range(len(merits)), key=merits.__getitem__)
    leaving = getattr(survey.moves[best], "piece", None)
    for at, move in enumerate(survey.moves):
        if type(move) is MountUp and move.mount == leaving and merits[at] > survey.weights.move:
            merits[at] += merits[best]
    return merits
