"""What `league import` prints: its report, and its questions with the flags that answer them."""

import re
import shlex
import sys
import textwrap

from turnwright.cli.output import console, say, table
from turnwright.host import listing, plural
from turnwright_web.league.services import results

from .reading.grids import letter_of
from .reading.plays import SIDES, Answer, Column, Unclear
from .services.offers import Question
from .services.planning import Plan

_MOST_LISTED = 30


def question(unclear: Unclear) -> str:
    offers = unclear.offers if isinstance(unclear, Question) else []
    lines = [f"{unclear} Nothing was imported."]
    if offers:
        lines.append("These readings work. Check their first results, and add the flags of the right one:")
    elif unclear.choice == "columns":
        lines.append("No other reading that was tried works. If it holds results, see Corrections under --help.")
    else:
        lines.append(f"See --{unclear.choice.replace('_', '-')} under --help.")
    for offer in offers:
        lines += ["", f"  {flags(offer.answer, unclear.reading.columns)}"]
        lines += [f"    {str(play.played or '')[:10]}  {play.summary}" for play in offer.first_plays]
        lines.append(f"    {plural(offer.results, 'result')} in all, {offer.skipped} skipped")
    return "\n".join(lines)


def flags(answer: Answer, columns: list[Column]) -> str:
    """The flags that give an answer, as any shell takes them."""
    words = []
    for role, references in answer.get("columns", {}).items():
        names = [_column_name(reference, columns) for reference in references]
        if role in ("score", "player", *SIDES):
            words += ["--side" if role in SIDES else f"--{role}-columns", ",".join(names)]
        else:
            words += [word for name in names for word in ("--column", f"{name}={role}")]
    for choice, value in answer.items():
        if choice == "lowest_wins":
            words.append("--lowest-wins" if value else "--highest-wins")
        elif choice != "columns":
            words += [f"--{choice.replace('_', '-')}", value]
    return " ".join(map(_shell_word, words))


def _column_name(reference: str, columns: list[Column]) -> str:
    """Its heading, or else its letter, unless another column has that for a heading."""
    index, headings = int(reference[1:]) - 1, [column.heading.casefold() for column in columns]
    if index < len(columns) and headings[index].isalnum() and headings.count(headings[index]) == 1:
        return columns[index].heading
    return reference if not columns or letter_of(index).lower() in headings else letter_of(index)


def _shell_word(word: str) -> str:
    """Windows' shells take only double quotes."""
    if re.fullmatch(r"[\w,=.-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def skips(plan: Plan) -> list[str]:
    """Each reason once."""
    return [
        f"Skipped {first.where}{f' and {count - 1} more like it' if count > 1 else ''}: {first.why}."
        for first, count in plan.reasons
    ]


def report(plan: Plan, dry_run: bool) -> None:
    summary = plan.summary
    for fact, value in plan.reading.facts.items():
        _paragraph(f"{fact}: {value}")
    say()
    if dry_run and plan.plays:
        first = [(play.number, str(play.played)[:10], play.game, play.summary) for play in plan.plays[:10]]
        table(["Row", "Date", "Game", "Places"], first, title="The first new results")
        say()
    for line in *skips(plan), *plan.reading.notes:
        _paragraph(line)
    if plan.is_recalled:
        _paragraph("To read it without what is remembered, add --afresh.")
    for page, words in plan.reading.code_pages.items():
        _paragraph(f"With --encoding {page}: {words}")
    _report_offers(plan)
    for label in "players", "games", "seasons":
        if summary[f"new_{label}"]:
            _paragraph(f"New {label}: {_some(summary[f'new_{label}'])}.")
    if similar := [f"{name} ({listing(others, 'or')}?)" for name, others in plan.similar.items()]:
        way_out = "Join them with --match NAME=PLAYER" if dry_run else "You can merge players in the admin"
        _paragraph(f"These may be other spellings: {_some(similar)}. {way_out}.")


def _report_offers(plan: Plan) -> None:
    changed, movable = plan.offered("changed"), plan.offered("movable")
    for row in changed[:_MOST_LISTED]:
        stored = results.get(row.stored or 0)
        day = stored.played_at.astimezone(results.zone_of(stored.season)).date()
        now = f"{str(row.play.played or day)[:10]}, {row.play.game}, {row.play.summary}"
        _paragraph(f"Changed, {row.play.where}: {now}. The league has {day}, {stored.game}, {stored.summary}.")
    if changed:
        number = changed[0].play.number
        _paragraph(
            f"{plural(len(changed), 'changed row')} left out. Add --accept-changes to correct the league, "
            f"or --row {number}=correct for one row, or --row {number}=add if it is another game."
        )
    if movable:
        _paragraph(f"Here without a season: {plural(len(movable), 'result')}. Add --move to put them in {plan.season}.")


def _paragraph(text: str) -> None:
    width = min(console().width, 100)
    say(textwrap.fill(text, width, subsequent_indent="  ", break_on_hyphens=False) if sys.stdout.isatty() else text)


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_LISTED} more"] * (len(names) > _MOST_LISTED)
    return listing([*names[:_MOST_LISTED], *more])
