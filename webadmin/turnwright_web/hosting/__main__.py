"""The worker process that `turnwright serve` starts. Its arguments are a queue's name and the server's process id."""

import os
import signal
import sys

from turnwright.host import Refusal
from turnwright_web import boot


def main(queue: str, parent: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if queue == "slow" and hasattr(os, "nice"):
        os.nice(10)
    boot.start()

    from turnwright_web.hosting.supervisor import follow_parent
    from turnwright_web.hosting.worker import work

    follow_parent(int(parent))
    work(queue)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Refusal as refusal:
        sys.exit(str(refusal))
