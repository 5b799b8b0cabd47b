"""Reading the admin's pages and sending its forms, through Django's test client."""

import html
import re

from django.forms import MultiWidget


def text(response):
    return " ".join(html.unescape(response.content.decode()).split())


def words(response):
    """Only what a reader sees."""
    return " ".join(
        html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?(a|bdi|wbr)\b[^>]*>", "", response.text))).split()
    )


def result_data(*people, **facts):
    rows = {f"people-{n}-{key}": value for n, row in enumerate(people) for key, value in row.items()}
    return {"people-TOTAL_FORMS": len(people), "people-INITIAL_FORMS": 0, **rows, **facts}


def scores(**typed):
    return [{"name": name, "score": score} for name, score in typed.items()]


def agreement(asked, answer=None):
    """What a browser adds when the page's question is answered with yes."""
    page = asked.content.decode()
    usual = re.search(r'name="answer" value="(\w+)" checked', page)
    chosen = {"answer": answer or usual[1]} if usual else {}
    return {"agreed": re.search(r'name="agreed" value="(\w+)"', page)[1], **chosen}


def correction_data(client, url, **changes):
    """A correction form as it opens, with some fields changed."""
    form = client.get(url).context["form"]
    fields = [*form, *form.people.management_form, *(field for row in form.people for field in row)]
    data = {field.html_name: field.value() for field in fields if field.value() is not None}
    return data | {"reason": "Typed wrongly"} | changes


def form_data(client, url):
    """What a browser would send if the page's form were saved as it opens."""
    data = {}
    for field in client.get(url).context["form"]:
        widget = field.field.widget
        if isinstance(widget, MultiWidget):
            values = field.value() if isinstance(field.value(), list) else widget.decompress(field.value())
            data |= {field.html_name + name: value for name, value in zip(widget.widgets_names, values, strict=False)}
        elif field.value() is not None and field.value() is not False:
            data[field.html_name] = field.value()
    return data
