"""Turn a tally into the summary: the JSON that `simulate` prints and that reports are drawn from."""

from bisect import bisect
from collections import Counter, defaultdict
from itertools import accumulate

from turnwright.core.values import Json
from turnwright.kit.words import listing, plural
from turnwright.lab.plan import Plan
from turnwright.lab.statistics import FALSE_ALARMS, holm, paired_difference, wilson
from turnwright.lab.tally import CRASHED, Measure, Reading, Tally

WIN_RATES = ("role", "position", "bot")
PER_MATCH = ("ending", "uses")  # A match that doesn't mention one of these counts as a try that gave 0.
KINDS = (*WIN_RATES, "draws", "length", "ending", "uses", "card")
AVERAGES = ("length", "uses")  # Every other kind of measure is a rate.
TOO_WIDE_TO_QUOTE = 0.5


def summarise(plan: Plan, tally: Tally, stopped: str | None = None) -> Json:
    summary = {
        "game": plan.game,
        "title": plan.rules().game.title,
        "seed": plan.seed,
        "house_rules": list(plan.house_rules),
        "games_asked": plan.games,
        "stopped": stopped,
        **_one_set(plan, tally, 0),
    }
    if len(plan.card_sets) == 2:
        summary["compared"] = _one_set(plan, tally, 1)
        summary["comparison"] = {
            **judge(_measures(plan, tally), tally.games),
            "unpaired": _unpaired(plan, *each_set(summary)),
            "notes": [*_option_notes(plan), *_entry_notes(plan)],
        }
    return summary


def each_set(summary: Json) -> list[Json]:
    """The results of each card set. The first set's stand at the top of the summary."""
    return [summary, summary["compared"]] if "compared" in summary else [summary]


def _one_set(plan: Plan, tally: Tally, card_set: int) -> Json:
    amounts: Counter[Measure] = Counter()
    tries: Counter[Measure] = Counter()
    rounds: Counter[int] = Counter()
    for (its_set, measure, (amount, attempts)), matches in tally.readings.items():
        if its_set == card_set:
            amounts[measure] += amount * matches
            tries[measure] += attempts * matches
            if measure[0] == "length":
                rounds[amount] += matches

    def names(kind: str) -> list[str]:
        return sorted(name for its_kind, name in tries if its_kind == kind)

    def rate(kind: str, name: object) -> Json:
        wins, played = amounts[kind, str(name)], tries[kind, str(name)]
        interval = [round(end, 4) for end in wilson(wins, played)]
        return {"played": played, "wins": wins, "win_rate": wins / played if played else 0.0, "interval": interval}

    positions = [{"position": at + 1, **rate("position", at + 1)} for at in range(len(plan.bots))]
    roles = [{"role": role, **rate("role", role)} for role in names("role")]
    endings = sorted(names("ending"), key=lambda reason: -amounts["ending", reason])
    return {
        "label": plan.labels[card_set],
        "options": plan.rules(card_set).options,
        "games": tally.games,
        "decisions": tally.decisions[card_set],
        "forced": tally.forced[card_set],
        "cpu_seconds": tally.cpu_seconds.get(card_set, 0.0),
        "seats": [{"bot": bot, **rate("bot", at)} for at, bot in enumerate(plan.bots)],
        "endings": {reason: amounts["ending", reason] for reason in endings},
        "draws": amounts["draws", "draws"],
        "crashes": amounts["ending", CRASHED],
        "positions": positions,
        "roles": roles,
        "rounds": _lengths(rounds),
        "cards": [{"card": card, "uses": amounts["uses", card], **rate("card", card)} for card in names("card")],
        "imbalances": _imbalances(positions, roles),
        "troubles": [
            {"number": trouble.number, "ending": trouble.ending, "error": trouble.error or None}
            for trouble in tally.troubles
            if trouble.card_set == card_set
        ],
    }


def _lengths(rounds: Counter[int]) -> Json:
    counted, total = sorted(rounds.items()), rounds.total()
    seen = list(accumulate(matches for _, matches in counted))
    middle = [counted[bisect(seen, at)][0] for at in ((total - 1) // 2, total // 2) if total]
    return {
        "mean": round(sum(length * matches for length, matches in counted) / (total or 1), 2),
        "median": sum(middle) / 2,
        "least": min(rounds, default=0),
        "most": max(rounds, default=0),
        "counts": [list(row) for row in counted],
    }


def _imbalances(positions: list[Json], roles: list[Json]) -> list[str]:
    """Seats and roles whose win rates differ significantly from their group's, allowing for multiple tests."""
    found = []
    for rows in (roles, positions):
        even = sum(row["wins"] for row in rows) / (sum(row["played"] for row in rows) or 1)
        for row in rows:
            low, high = wilson(row["wins"], row["played"], FALSE_ALARMS / (len(positions) + len(roles)))
            if not low - 1e-9 <= even <= high + 1e-9:
                name = row.get("role") or f"Seat {row['position']}"
                found.append(f"{name} wins {row['win_rate']:.0%}, where an even share is {even:.0%}.")
    return found


def _measures(plan: Plan, tally: Tally) -> list[Json]:
    pairs: dict[Measure, Counter[tuple[Reading, Reading]]] = defaultdict(Counter)
    for (measure, first, second), seeds in tally.pairs.items():
        if measure[0] in PER_MATCH:
            first, second = (first[0], 1), (second[0], 1)
        pairs[measure][first, second] += seeds
    rows: list[Json] = []
    for kind, name in sorted(pairs, key=lambda measure: (KINDS.index(measure[0]), measure[1])):
        counted = pairs[kind, name]
        if kind in PER_MATCH:
            counted[(0, 1), (0, 1)] += tally.games - counted.total()
        if (kind != "bot" or len(set(plan.bots)) > 1) and (found := paired_difference(counted)):
            change, margin = found.after - found.before, found.margin
            if not margin and kind not in AVERAGES:  # No seed differed, which among a few seeds proves little.
                _, margin = wilson(0, counted.total())
            rows.append(
                {
                    "kind": kind,
                    "name": _measure_name(plan, kind, name),
                    "before": round(found.before, 4),
                    "after": round(found.after, 4),
                    "change": round(change, 4),
                    "interval": [round(change - margin, 4), round(change + margin, 4)],
                    "p_value": found.p_value,
                }
            )
    # Who wins matters most, so it has half the allowance for false alarms, however many cards there are.
    for about_winning in (True, False):
        family = [row for row in rows if (row["kind"] in WIN_RATES) == about_winning]
        for row, stands in zip(family, holm([row["p_value"] for row in family], FALSE_ALARMS / 2), strict=True):
            row["significant"] = stands
    return rows


def judge(measures: list[Json], games: int) -> Json:
    """The verdict on some measures, and the measures with each interval cut to what is possible."""
    rows = [{**row, "interval": _possible_interval(row)} for row in measures]
    changed = [row for row in rows if row["significant"]]
    return {"different": bool(changed), "verdict": _verdict(rows, changed, games), "measures": rows}


def _possible_interval(row: Json) -> list[float]:
    """Clip an interval to the possible change. With few matches, the normal approximation can pass 100 points."""
    low, high = row["interval"]
    return [low, high] if row["kind"] in AVERAGES else [max(low, -1.0), min(high, 1.0)]


def _unpaired(plan: Plan, before: Json, after: Json) -> list[Json]:
    """The rates of roles and cards that were played with only one of the sets, and so have no change."""
    rows = []
    for side, own, other in (("after", after, before), ("before", before, after)):
        for kind, group in (("role", "roles"), ("card", "cards")):
            shared = {row[kind] for row in other[group]}
            for row in own[group]:
                if row[kind] not in shared:
                    figures = {key: value for key, value in row.items() if key != kind}
                    rows.append({"kind": kind, "name": _measure_name(plan, kind, row[kind]), "set": side, **figures})
    return rows


def _option_notes(plan: Plan) -> list[str]:
    """Says where a set lacked an entry that the options name, and what it played instead."""
    notes = []
    for name, value in plan.options[0].items():
        if value != plan.options[1][name]:
            played = [
                f"{plan.rules(at).options[name] or 'not set'} with {label}" for at, label in enumerate(plan.labels)
            ]
            notes.append(
                f"The option {name} names an entry that only one set has, so the other played without it: "
                f"{name} is {listing(played)}. The changes include that difference."
            )
    return notes


def _entry_notes(plan: Plan) -> list[str]:
    """Names the new entries, so that one which never came into play isn't taken as tested."""
    before, after = (card_set or {} for card_set in plan.card_sets)
    added = [f"{section}.{name}" for section in after for name in after[section] if name not in before[section]]
    if not added:
        return []
    return [f"New in {plan.labels[1]}: {listing(added)}. An entry counts only where an option or a bot brought it in."]


def _measure_name(plan: Plan, kind: str, name: str) -> str:
    if kind == "bot":
        return f"{plan.bots[int(name)]} #{int(name) + 1} wins"
    patterns = {
        "role": "{} wins",
        "position": "Seat {} wins",
        "draws": "Draws",
        "length": "Rounds a match",
        "ending": "Ends by: {}",
        "uses": "Uses of {} a match",
        "card": "Users of {} win",
    }
    return patterns[kind].format(name)


def figure(row: Json, key: str) -> str:
    """One of a compared measure's numbers, in that measure's unit."""
    return f"{row[key]:.2f}" if row["kind"] in AVERAGES else f"{row[key]:.1%}"


def _undetected_change(rows: list[Json]) -> str:
    """A sentence on how large a change in a win rate the intervals still allow."""
    largest = max((abs(end) for row in rows if row["kind"] in WIN_RATES for end in row["interval"]), default=0)
    if largest >= TOO_WIDE_TO_QUOTE:
        return " That is too few to rule out even a large change in a win rate; play more matches."
    points = round(100 * largest)
    return (
        f" A win rate could move by about {plural(points, 'point')} unseen; more matches narrow that." if points else ""
    )


def _verdict(rows: list[Json], changed: list[Json], games: int) -> str:
    on = f"On {plural(games, 'pair')} of matches"
    if not changed:
        return f"{on}, no difference is more than noise.{_undetected_change(rows)}"
    top = min(changed, key=lambda row: (row["kind"] not in WIN_RATES, row["p_value"], -row["change"]))
    winners = "" if top["kind"] in WIN_RATES else " Who wins shows no clear change."
    change = f"{top['name']}: {figure(top, 'before')} before, {figure(top, 'after')} after."
    return f"{on}, the difference is more than noise. {change}{winners}"
