"""Apart from the changes of schema, which PostgreSQL won't mix with changes to rows that have foreign keys."""

import re

from django.db import migrations

_LOGIN_LINE = re.compile(
    r"(Made a password link for |Removed the login of |Set the password of |Gave (?=.* the role of \w+$))"
    r"(.+?)((?: the role of \w+)?)"
)


def rows(apps, schema_editor, model):
    return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)


def split_disputes(apps, schema_editor):
    """The result kept only the latest reason. The log has each one since the result was last settled."""
    results, players = rows(apps, schema_editor, "league.Result"), rows(apps, schema_editor, "league.Player")
    for result in results.exclude(dispute=""):
        objections = {}
        for action in rows(apps, schema_editor, "league.Action").filter(result=result).order_by("pk"):
            if action.verb != "dispute":
                objections = {}
                continue
            player = action.actor or (players.filter(user=action.user_id).first() if action.user_id else None)
            while player and player.merged_into:
                player = player.merged_into
            objections[player or action.user_id] = (player, action.reason)
        for player, reason in objections.values() or [(None, result.dispute)]:
            rows(apps, schema_editor, "league.Dispute").create(result=result, player=player, reason=reason)
    results.exclude(dispute="").update(disputed=True)


def remember_score_order(apps, schema_editor):
    """As the game's latest result with scores had it."""
    scored = rows(apps, schema_editor, "league.Result").filter(online=False, participants__score__isnull=False)
    for game in rows(apps, schema_editor, "league.Game").exclude(name="Unnamed game"):
        if latest := scored.filter(game=game.name).exclude(status="void").order_by("-played_at", "-id").first():
            game.lowest_wins = latest.lowest_wins
            game.save()


def mention_logins_by_id(apps, schema_editor):
    players = rows(apps, schema_editor, "league.Player")
    mentions = {name: f"{{player:{pk}}}" for pk, name in players.values_list("pk", "name")}
    mentions |= {
        name: f"{{login:{pk}}}" for pk, name in rows(apps, schema_editor, "auth.User").values_list("pk", "username")
    }
    mentions |= {
        name: f"{{player:{pk}}}" for pk, name in players.exclude(user=None).values_list("pk", "user__username")
    }
    for action in rows(apps, schema_editor, "league.Action").filter(verb="login"):
        if (line := _LOGIN_LINE.fullmatch(action.text)) and line[2] in mentions:
            action.text = line[1] + mentions[line[2]] + line[3]
            action.save()


class Migration(migrations.Migration):
    dependencies = [("league", "0002_follow_corrections")]

    operations = [
        migrations.RunPython(split_disputes),
        migrations.RunPython(remember_score_order),
        migrations.RunPython(mention_logins_by_id),
    ]
