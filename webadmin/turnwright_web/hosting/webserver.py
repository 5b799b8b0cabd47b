"""Waitress, which reads a whole request before it gives it a thread, and buffers the answer."""

import socket
import time
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

# With many more, the threads that read starve the one that holds SQLite's write lock.
THREADS = 4
# In each process. macOS lets a process open 256 files, and Windows lets it wait on 512 sockets.
MOST_CONNECTIONS = 200
MOST_BODY_MEGABYTES = 100
QUIET_SECONDS = 1
OLD_SECONDS = 30


class WebServer(TcpWSGIServer):
    """When it is full, it drops a slow or idle connection for each new one. Waitress would make the new one wait."""

    active_channels: dict[int, HTTPChannel]  # type: ignore[assignment]  # The stubs leave out the dict.

    def __init__(self, application: Any, listener: socket.socket) -> None:
        settings: dict[str, Any] = {
            "threads": THREADS,
            "connection_limit": 2 * MOST_CONNECTIONS,  # Never reached.
            "max_request_body_size": MOST_BODY_MEGABYTES * 2**20,
            "outbuf_high_watermark": 2**40,  # Or else a thread would wait for a slow reader.
            "clear_untrusted_proxy_headers": False,  # Django believes them only behind HTTPS.
            "log_socket_errors": False,
        }
        where = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(application, _sock=listener, sockinfo=where, bind_socket=False, **settings)

    def readable(self) -> bool:
        has_room = len(self.active_channels) < MOST_CONNECTIONS
        return super().readable() and (has_room or any(map(_may_drop, self.active_channels.values())))

    def handle_accept(self) -> None:
        super().handle_accept()
        if len(self.active_channels) > MOST_CONNECTIONS:
            droppable = filter(_may_drop, self.active_channels.values())
            if channel := min(droppable, key=lambda each: (_is_in_use(each), each.last_activity), default=None):
                channel.handle_close()

    def finish_requests(self) -> None:
        """Takes no more connections, and gives the requests in hand a few seconds."""
        self.accepting = False
        self.task_dispatcher.shutdown(timeout=3)


def _may_drop(channel: HTTPChannel) -> bool:
    """Never while a thread has its request, so that a change is answered."""
    now = time.time()
    is_slow = now - channel.last_activity > QUIET_SECONDS or now - channel.creation_time > OLD_SECONDS
    return is_slow and not channel.requests


def _is_in_use(channel: HTTPChannel) -> bool:
    """Whether a request or an answer is on its way. A browser reopens any other connection without a word."""
    return channel.request is not None or channel.total_outbufs_len > 0
