"""A summary as HTML. It needs no plugin, loads nothing and runs no script."""

from html import escape

from turnwright.core.values import Json
from turnwright.lab import formatting
from turnwright.lab.charts import Rate, length_chart, rate_chart
from turnwright.lab.summary import each_set, judge

_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem }
h2 { font-size: 1.15rem; margin-top: 2rem }
h1, p, caption, summary { overflow-wrap: anywhere }
.verdict { border-left: 4px solid #2f7ed8; padding: .5rem 1rem; background: #2f7ed81a }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums }
caption { text-align: left; padding: .5rem 0 }
th, td { padding: .25rem .5rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
thead th { white-space: normal }
th:first-child { text-align: left; white-space: normal }
tbody th { font-weight: normal }
summary { cursor: pointer }
@media (max-width: 30rem) { table { font-size: .75rem } th, td { padding: .25rem } }
"""
_HOW_TO_READ = (
    "Each line in a chart is a 95% interval: the true rate very likely lies on it. "
    "Bots played these matches, and people may play differently."
)
_HOW_COMPARED = (
    "Both sets played on the same seeds. A change in a rate is in percentage points, with its 95% interval. "
    "“Over noise” allows for the number of measures, so sets that play alike raise a false alarm at most 1 time in 20."
)


def report_page(summary: Json) -> str:
    title = escape(f"Playtest of {summary['title']}")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><main><h1>{title}</h1>\n{report_fragment(summary)}\n</main></body></html>\n"
    )


def report_fragment(summary: Json) -> str:
    """The report as HTML to embed in another page. Every name in it is escaped."""
    summary = _up_to_date(summary)
    sets = each_set(summary)
    bots = ", ".join(row["bot"] for row in summary["seats"])
    parts = [_paragraph(f"{formatting.headline(summary)}. Played by {bots}, with {_settings(summary)}.")]
    if summary["stopped"]:
        parts.append(_paragraph(f"The run was cut short. {summary['stopped']}"))
    if not summary["games"]:
        return "\n".join(parts)
    imbalances = " ".join(summary["imbalances"]) or "No seat or role wins more often than chance explains."
    verdict = summary["comparison"]["verdict"] if len(sets) > 1 else imbalances
    parts.append(f'<p class="verdict"><strong>{escape(verdict)}</strong></p>')
    for results in sets:
        if crash := formatting.crashes_in_words(results):
            parts.append(_paragraph(f"With {results['label']}: {crash}"))
    if len(sets) > 1:
        parts += map(_paragraph, summary["comparison"]["notes"])
        parts += ["<h2>What changed</h2>", _table(formatting.comparison_table(summary, everything=False))]
        parts += map(_table, formatting.unpaired_tables(summary))
        parts += [_folded("Every measure", formatting.comparison_table(summary, everything=True))]
        parts.append(_paragraph(_HOW_COMPARED))
    for noun in ("Role", "Seat", "Bot", "Card"):
        parts += _rates(noun, sets)
    parts += [*_lengths(sets), "<h2>How matches ended</h2>"]
    parts += [_table(formatting.endings_table(results)._replace(title=results["label"])) for results in sets]
    return "\n".join([*parts, _paragraph(_HOW_TO_READ)])


def _up_to_date(summary: Json) -> Json:
    """Upgrade a comparison that an earlier release stored, with fewer keys and unbounded intervals."""
    if "compared" not in summary:
        return summary
    stored = summary["comparison"]
    return {
        **summary,
        "compared": {"options": summary["options"], **summary["compared"]},
        "comparison": {"unpaired": [], "notes": [], **stored, **judge(stored["measures"], summary["games"])},
    }


def _settings(summary: Json) -> str:
    """The options that are set, and the house rules. An option that differs between the sets has both values."""
    settings = []
    for name in summary["options"]:
        before, after = summary["options"][name], each_set(summary)[-1]["options"][name]
        if before != after:
            settings.append(f"{name}={after or '(not set)'} (before: {before or 'not set'})")
        elif after != "":
            settings.append(f"{name}={after}")
    return ", ".join(settings + summary["house_rules"])


def _rates(noun: str, sets: list[Json]) -> list[str]:
    groups = [dict(formatting.named_rates(results).get(noun, ())) for results in sets]
    names = list(dict.fromkeys(name for group in groups for name in group))
    if not names:
        return []
    rows = [(name, [_rate(group.get(name)) for group in groups]) for name in names]
    figures = [formatting.rate_table(noun, list(group.items())) for group in groups]
    labels, title = [results["label"] for results in sets], figures[0].title
    folded = [_folded(f"Figures for {label}", table) for label, table in zip(labels, figures, strict=True)]
    return [f"<h2>{escape(title)}</h2>", rate_chart(title, rows, labels), *folded]


def _rate(row: Json | None) -> Rate | None:
    return None if row is None else Rate(row["win_rate"], *row["interval"])


def _lengths(sets: list[Json]) -> list[str]:
    counts, labels = [results["rounds"]["counts"] for results in sets], [results["label"] for results in sets]
    if not any(counts):
        return []
    words = [_paragraph(f"With {results['label']}. {formatting.length_in_words(results)}") for results in sets]
    return ["<h2>Length of a match</h2>", length_chart("Length of a match", counts, labels), *words]


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _folded(label: str, table: formatting.TextTable) -> str:
    return f"<details><summary>{escape(label)}</summary>{_table(table)}</details>"


def _table(table: formatting.TextTable) -> str:
    head = "".join(f'<th scope="col">{escape(header)}</th>' for header in table.headers)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(f"<td>{escape(str(cell))}</td>" for cell in cells)}</tr>'
        for name, *cells in table.rows
    )
    return (
        f'<div class="scrolls"><table><caption>{escape(table.title)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
