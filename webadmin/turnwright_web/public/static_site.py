"""Writes the public pages as files that work from any folder or host, by following their links as a stranger would."""

import html
import inspect
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import Http404
from django.test import RequestFactory
from django.urls import resolve
from django.utils.text import slugify

from turnwright.host import NotFound, Refusal, digest
from turnwright_web.common.models import Site
from turnwright_web.league.services import ratings

from . import views

# It lists the files that are ours to replace or remove.
MANIFEST = ".turnwright-site"
# Whatever people typed is escaped, so it can't hold the quotation marks that this needs.
_LINK = re.compile(r'(?<= )(href|src|action)="([^"#][^"]*)"')
_FILE_NAME = re.compile(r"[a-z0-9_-]+\.[a-z]+")
_LONGEST_STEM = 80


def publish(folder: Path) -> int:
    """Replaces what an earlier run wrote there, and nothing else. Returns the number of pages."""
    if not Site.current().public_pages:
        raise Refusal("The public pages are switched off. Switch them on under Settings in the admin, then publish.")
    ratings.catch_up()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
            for name, contents in _files():
                Path(draft, name).write_bytes(contents)
            written = {file.name for file in Path(draft).iterdir()}
            _move_in(written, Path(draft), folder)
    except OSError as error:
        raise Refusal(f"Can't write the site in {folder} ({error.strerror}). Name a folder that has room.") from error
    except (Http404, NotFound) as error:
        raise Refusal("Nothing was written, since the league changed meanwhile. Publish again.") from error
    return sum(name.endswith(".html") for name in written)


def _move_in(names: set[str], draft: Path, folder: Path) -> None:
    manifest = folder / MANIFEST
    listed = manifest.read_text(encoding="ascii", errors="ignore").split() if manifest.exists() else []
    earlier = set(filter(_FILE_NAME.fullmatch, listed))
    if theirs := sorted(name for name in names - earlier if (folder / name).exists()):
        raise Refusal(f"Nothing was written, since {folder / theirs[0]} would be lost. Name another folder.")
    # Both sets at first, so that the next run can clear up after one that was cut short.
    _write_manifest(earlier | names, draft, folder)
    for name in names:
        (draft / name).replace(folder / name)
    for name in earlier - names:
        (folder / name).unlink(missing_ok=True)
    _write_manifest(names, draft, folder)


def _write_manifest(names: set[str], draft: Path, folder: Path) -> None:
    (draft / MANIFEST).write_text("\n".join(sorted(names)), encoding="ascii")
    (draft / MANIFEST).replace(folder / MANIFEST)


def _files() -> Iterator[tuple[str, bytes]]:
    waiting, seen = ["/"], {"/"}

    def to_file(link: re.Match[str]) -> str:
        target, fragment = urldefrag(urljoin(urlsplit(address).path, html.unescape(link[2])))
        if target not in seen:
            seen.add(target)
            waiting.append(target)
        return f'{link[1]}="{_file_name(target)}{"#" * bool(fragment)}{fragment}"'

    while waiting:
        address = waiting.pop()
        if address.startswith(settings.STATIC_URL):
            source = finders.find(address.removeprefix(settings.STATIC_URL))
            yield _file_name(address), Path(str(source)).read_bytes()
        else:
            yield _file_name(address), _LINK.sub(to_file, _render(address)).encode()


def _render(address: str) -> str:
    request = RequestFactory().get(address)
    request.user, request.META[views.STATIC_SITE] = AnonymousUser(), True
    route = resolve(request.path)
    assert route.namespace == "public", f"A static site can't link to {address}"
    view = inspect.unwrap(route.func)  # Without the rate limit and the cache.
    return str(view(request, *route.args).content.decode())


def _file_name(address: str) -> str:
    """All files are in one folder, so that a link to one is the same on every page."""
    if address.startswith(settings.STATIC_URL):
        return address.removeprefix(settings.STATIC_URL).replace("/", "-")
    stem = slugify(re.sub(r"[/?=&]", " ", address))[:_LONGEST_STEM] or "index"
    is_distinct = len(address) < _LONGEST_STEM and re.fullmatch(r"[a-z0-9/?=&]+", address)
    return f"{stem}.html" if is_distinct else f"{stem}-{digest(address)[:8]}.html"
