"""`croupier play` in a pseudo-terminal."""

import re
import signal
import sys
from contextlib import contextmanager

import pexpect
import psutil

from croupier import Client
from tests.kit import ROOT, clean_environment, until

ENTER_SEPARATE, LEAVE_SEPARATE = "\x1b[?1049h", "\x1b[?1049l"
_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def plain(output):
    """Without colours, and with each run of spaces as one."""
    return re.sub(" +", " ", _CODES.sub("", output))


class Terminal:
    def __init__(self, child):
        self.child = child
        self.output = ""

    def sees(self, text):
        """All that was shown, up to and with `text`."""
        self.child.expect_exact(text)
        self.output += self.child.before + text
        return plain(self.child.before + text)

    def answer(self, question, answer=""):
        shown = self.sees(question)
        self.child.sendline(answer)
        return shown

    def ends(self):
        """The last that was shown by a game that ended well."""
        self.child.expect(pexpect.EOF)
        last = self.child.before
        self.output += last
        assert self.child.wait() == 0, last
        assert "Traceback" not in self.output, self.output
        return plain(last)

    def own_server(self):
        """The process of the game's throwaway server."""

        def found():
            family = psutil.Process(self.child.pid).children(recursive=True)
            return next((each for each in family if each.cmdline()[2:5] == ["-m", "croupier", "serve"]), None)

        return until(found)

    def sandbox(self):
        """A client of that server, to fix the cards and dice."""
        [port] = {each.laddr.port for each in self.own_server().net_connections() if each.status == psutil.CONN_LISTEN}
        return Client(f"127.0.0.1:{port}")


@contextmanager
def playing(*arguments, variables=None, **settings):
    environment = clean_environment(**settings) | {"TERM": "xterm-256color", "COLUMNS": "120", "PYTHONUTF8": "1"}
    environment |= variables or {}
    child = pexpect.spawn(
        sys.executable,
        ["-m", "croupier", "play", *arguments],
        cwd=ROOT,
        env=environment,
        encoding="utf-8",
        # The echo of an answer can fall between the bytes of a character that is being drawn.
        codec_errors="replace",
        timeout=30,
        # Tests started in the background of a shell inherit an ignored Ctrl-C, which a user's terminal does not have.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.delaybeforesend = None
    try:
        yield Terminal(child)
    finally:
        child.close(force=True)
