"""A real SMTP server on loopback, which accepts, refuses or hangs as it is told."""

import asyncio
import email.policy
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import free_port

HANG = "hang"
PASSWORD = "sesame"


class Postbox:
    def __init__(self):
        self.delivered = []
        self.messages = []
        self.replies = {}
        """By a stage and an address, what to answer in place of accepting."""
        self.sign_ins = 0

    async def _reply(self, stage, address):
        reply = self.replies.get((stage, address))
        if reply == HANG:
            await asyncio.Event().wait()
        return reply

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return await self._reply("MAIL", address) or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return await self._reply("RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := await self._reply("DATA", *envelope.rcpt_tos):
            return refusal
        self.delivered += envelope.rcpt_tos
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):
        return await self._reply("QUIT", None) or "221 Bye"

    def authenticate(self, server, session, envelope, mechanism, given):
        self.sign_ins += mechanism == "PLAIN"
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)


@contextmanager
def mail_server(settings):
    """Points Django's settings at a new server, and gives its postbox."""
    postbox = Postbox()
    options = {"server_hostname": "localhost", "authenticator": postbox.authenticate, "auth_require_tls": False}
    controller = Controller(postbox, "127.0.0.1", free_port(), ready_timeout=60, **options)
    settings.MAIL_CONFIGURED, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = controller.hostname, controller.port, 60
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "league", PASSWORD
    controller.start()
    try:
        yield postbox
    finally:
        controller.stop()
