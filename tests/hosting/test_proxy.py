"""The real server behind Caddy, set up as the manual says, with a certificate from Caddy's own authority."""

import os
import re
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.processes import Server, eventually, free_port

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
ONLY_HERE = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="No reverse proxy: install Caddy")


@contextmanager
def caddy(folder, url, server):
    """Gives a TLS context that trusts it."""
    site = re.search(r"^league\.example\.org \{.*?^\}", MANUAL, re.S | re.M)[0]
    config = folder / "Caddyfile"
    config.write_text(ONLY_HERE + site.replace("league.example.org", url).replace("8000", str(server.port)))
    env = {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}

    def trusting_context():
        with suppress(OSError, httpx.TransportError):
            context = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            return httpx.get(f"{url}/static/public/site.css", verify=context, trust_env=False) and context

    with subprocess.Popen(["caddy", "run", "--config", config], env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield eventually(trusting_context)
        finally:
            process.kill()


def test_behind_https_an_organiser_signs_in_and_limits_hold_across_processes_and_forged_headers(cli, tmp_path):
    url = f"https://localhost:{free_port()}"
    cli.env |= {"TURNWRIGHT_PUBLIC_URL": url, "TURNWRIGHT_REQUESTS_PER_MINUTE": "1"}
    with (
        Server(cli, "--processes", "2") as server,
        caddy(tmp_path, url, server) as trust,
        httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=60, headers={"Origin": url}) as browser,
    ):
        assert httpx.get(f"{server.url}/admin/", trust_env=False).headers["Location"] == f"{url}/admin/"
        link = re.search(rf"{url}/admin/welcome/\S+", server.output)[0]
        form = browser.get(link)
        assert "Secure" in form.headers["Set-Cookie"] and "max-age" in form.headers["Strict-Transport-Security"]
        password = "a long enough phrase"
        typed = {"name": "Olive", "password": password, "again": password}
        typed["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        assert "Welcome, Olive" in browser.post(link, data=typed, follow_redirects=True).text

        def visit(number):
            claim = f"192.0.2.{number}"
            forged = {"X-Forwarded-For": claim, "X_Forwarded_For": claim, "Connection": "close"}
            return browser.get("/", headers=forged).status_code

        with ThreadPoolExecutor(8) as pool:
            assert (visit(0), set(pool.map(visit, range(1, 60)))) == (200, {429})
