"""One player's moves, while other clients have each sent half a request and then stopped."""

import json
import statistics

from tests.benchmarks.serving.clients import Client, api_headers, connect, pairs_of_tokens
from tests.benchmarks.serving.figures import Figure

UPLOADS, ROUNDS, MOVES_A_ROUND = 30, 3, 40


class StalledUpload:
    """A player's challenge, of which the server has had the first half."""

    def __init__(self, port, tokens, game):
        body = json.dumps({"game": game, "seats": list(tokens)}).encode()
        self.connection, half = connect(port), len(body) // 2
        headers = {**api_headers(tokens[min(tokens)]), "Content-Length": len(body)}
        self.connection.request("POST", "/api/v1/matches/", body[:half], headers)
        self.rest = body[half:]

    def finish(self):
        self.connection.send(self.rest)
        reply = self.connection.getresponse()
        assert reply.status == 201, reply.read()
        self.connection.close()


def waits(client):
    for _ in range(MOVES_A_ROUND):
        client.move()
    return client.seconds[-MOVES_A_ROUND:]


def stalled(server, wanted):
    own, *others = pairs_of_tokens(server.cli, 1 + UPLOADS)
    client, idle, beside = Client(server.port, own, wanted.game), [], []
    waits(client)  # The first requests also load the game.
    for _ in range(ROUNDS):  # In turn, since the machine's speed drifts.
        idle += waits(client)
        uploads = [StalledUpload(server.port, tokens, wanted.game) for tokens in others]
        beside += waits(client)
        for upload in uploads:
            upload.finish()
    client.audit()
    idle_ms, beside_ms = (1000 * statistics.median(seconds) for seconds in (idle, beside))
    yield Figure("Median wait for a move on an idle server, ms", idle_ms)
    yield Figure(f"Beside {UPLOADS} stalled uploads, which all then finish, ms", beside_ms)
    yield Figure("Times the idle wait", beside_ms / idle_ms, most=1.5)
