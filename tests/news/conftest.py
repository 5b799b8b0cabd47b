import json
import threading
from contextlib import ExitStack

import pytest

from tests.support.mock_server import listening, reply


class Chat:
    """A Mattermost webhook on loopback. With no `status` it hangs."""

    def __init__(self):
        self.posts, self.status, self.asked = [], 200, 0
        self.closing = threading.Event()

    def answer(self, request):
        body = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        self.asked += 1
        if self.status is None:
            self.closing.wait()
            return
        if self.status == 200:
            self.posts.append(body["text"].strip())
        reply(request, self.status, b"{}")


@pytest.fixture
def add_chat(settings):
    settings.CHAT_URLS = []
    with ExitStack() as servers:

        def add():
            chat = Chat()
            url = servers.enter_context(listening(lambda request: chat.answer(request)))
            servers.callback(chat.closing.set)
            settings.CHAT_URLS.append(url.replace("http", "mmost") + "/secrettoken")
            return chat

        yield add
