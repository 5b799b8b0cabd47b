"""A command in a real pseudo-terminal, and the screen that its output makes."""

import time

import pexpect
import pyte

UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
ENTERS_FULL_SCREEN, LEAVES_FULL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"


class Terminal:
    def __init__(self, cli, *words, columns=80, rows=24, **env):
        env = {**cli.env, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "", **env}
        env.pop("COLUMNS")
        self.screen, self.output = pyte.Screen(columns, rows), ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(cli.command, list(words), env=env, encoding="utf-8", dimensions=(rows, columns))
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        """pyte's own `display` measures every character, which takes longer than the program under test."""
        columns, rows = range(self.screen.columns), range(self.screen.lines)
        return "\n".join("".join([self.screen.buffer[y][x].data for x in columns]).rstrip() for y in rows)

    def send(self, *keys):
        self.child.send("".join(keys))

    def click(self, words):
        """On the first place where the screen has these words."""
        row, line = next((row, line) for row, line in enumerate(self.text.splitlines(), 1) if words in line)
        place = f"\x1b[<0;{line.index(words) + 1};{row}"
        self.send(f"{place}M{place}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def wait_for(self, *wanted, seconds=90):
        """Until the screen has all these words, and these functions of its text are true. Returns its text."""
        deadline = time.monotonic() + seconds
        while True:
            text = self.text
            if not (lacking := [each for each in wanted if not (each(text) if callable(each) else each in text)]):
                return text
            assert time.monotonic() < deadline and self._read(), f"{lacking} not on the screen:\n{text}"

    def _read(self):
        """False once the command has ended."""
        try:
            more = self.child.read_nonblocking(65536, timeout=1)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += more
        self._stream.feed(more)
        return True
