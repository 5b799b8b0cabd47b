"""The HTTP client for a league's server. It turns every failure into a one-line refusal."""

import json
import time
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from turnwright import shell
from turnwright.cli.proxies import Proxy, proxy_for
from turnwright.core import errors
from turnwright.core.errors import Refusal, Unreachable
from turnwright.core.values import Json

if TYPE_CHECKING:
    import httpx

CONNECT_SECONDS, REPLY_SECONDS = 5, 60
PAUSES_BEFORE_RETRIES = (0.3, 1.0, 2.0)
LONGEST_WAIT_WHEN_TOO_FAST = 10
_REFUSALS: dict[str, type[Refusal]] = {
    kind.code: kind for kind in vars(errors).values() if isinstance(kind, type) and issubclass(kind, Refusal)
}


class Client:
    def __init__(self, server: str, token: str | None = None) -> None:
        self.server, self.token = server, token

    @cached_property
    def _proxy(self) -> Proxy | None:
        return proxy_for(self.server)

    @cached_property
    def _http(self) -> "httpx.Client":
        import httpx

        try:
            transport = httpx.HTTPTransport(proxy=self._proxy.url if self._proxy else None)
        except (ImportError, ValueError, httpx.InvalidURL):
            if self._proxy is None:
                raise
            raise Refusal(self._proxy_problem("is not an http:// or https:// proxy that Turnwright can use")) from None
        return httpx.Client(
            headers={"Accept": "application/json"} | ({"Authorization": f"Bearer {self.token}"} if self.token else {}),
            timeout=httpx.Timeout(REPLY_SECONDS, connect=CONNECT_SECONDS),
            transport=transport,
        )

    def get(self, path: str, query: Json | None = None) -> Json:
        return self.send("GET", path, query)

    def send(
        self, method: str, path: str, query: Json | None = None, body: Json | None = None, retry_key: str | None = None
    ) -> Json:
        """Send a request. It is retried after a lost reply if it only reads or has an idempotency key."""
        import httpx

        headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": retry_key} if retry_key else {})
        params = {name: value for name, value in (query or {}).items() if value is not None}
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
        pauses, perhaps_done = list(PAUSES_BEFORE_RETRIES), False
        while True:
            try:
                url = f"{self.server}/api/v1/{path}"
                reply = self._http.request(method, url, params=params, content=content, headers=headers)
            except (httpx.InvalidURL, UnicodeError):
                raise Refusal(f"Can't ask {self.server} that: the address is malformed or too long.") from None
            except (httpx.HTTPError, OSError) as error:
                unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError | OSError)
                repeatable = (method == "GET" or retry_key) and not isinstance(error, httpx.TimeoutException)
                perhaps_done = perhaps_done or (not unsent and method != "GET")
                if not (pauses and repeatable and (perhaps_done or not unsent)):
                    raise self._unreachable(error, perhaps_done) from None
                time.sleep(pauses.pop(0))
                continue
            wait = reply.headers.get("Retry-After", "")
            if reply.status_code == 429 and pauses and wait in map(str, range(LONGEST_WAIT_WHEN_TOO_FAST + 1)):
                time.sleep(int(wait) + pauses.pop(0))
                continue
            return self._read(reply)

    def _unreachable(self, error: Exception, perhaps_done: bool) -> Refusal:
        import httpx

        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return Refusal(f"The certificate of {self.server} isn't trusted, so nothing was sent. Tell its organiser.")
        if "SSL" in str(error) and "WRONG_VERSION_NUMBER" in str(error):
            return Refusal(f"{self.server} doesn't speak HTTPS. Check whether its address begins with http://.")
        if perhaps_done:
            return Unreachable(f"{self.server} didn't answer. It may have done this, so look before you repeat it.")
        if isinstance(error, httpx.ProxyError):
            return Unreachable(self._proxy_problem(f"didn't connect to it ({str(error)[:80]})"))
        if self._proxy:
            return Unreachable(self._proxy_problem("gave no answer"))
        return Unreachable(f"Can't reach {self.server}. Check the address, and that the server is running.")

    def _proxy_problem(self, problem: str) -> str:
        go_direct = shell.set_variable("NO_PROXY", urlsplit(self.server).hostname)
        return (
            f"Can't reach {self.server}: the proxy {self._proxy} {problem}. It is set by HTTPS_PROXY, HTTP_PROXY, "
            f"ALL_PROXY or the system's network settings. To go without it, first run: {go_direct}"
        )

    def _read(self, reply: "httpx.Response") -> Json:
        if reply.status_code == 204:
            return {}
        try:
            document = dict(reply.json())
            if reply.is_success:
                return document
            code, message = str(document["error"]["code"]), str(document["error"]["message"])
        except (ValueError, TypeError, LookupError, RecursionError):
            raise self._not_the_api(reply) from None
        refusal = _REFUSALS.get(code, Refusal)(message)
        refusal.remedy = reply.headers.get("Turnwright-Remedy", "")
        raise refusal

    def _not_the_api(self, reply: "httpx.Response") -> Refusal:
        """The refusal for a reply that comes from a proxy or from some other site."""
        if self._proxy and reply.status_code == 407:
            return Refusal(self._proxy_problem("wants a user name and password"))
        # Only without HTTPS can the reply be the proxy's own.
        if self._proxy and self.server.startswith("http:") and reply.status_code in (403, 502, 503, 504):
            return Unreachable(self._proxy_problem(f"or the server behind it answered {reply.status_code}"))
        if reply.status_code in (502, 503, 504):
            return Unreachable(f"The server behind {self.server} is down ({reply.status_code}). Try again shortly.")
        if "Location" in reply.headers:
            moved = reply.headers["Location"].partition("/api/v1/")[0][:200]
            return Refusal(f"{self.server} sends visitors on to {moved}. If that is your league, log in there.")
        return Refusal(f"{self.server} doesn't answer as a Turnwright server ({reply.status_code}). Check the address.")
