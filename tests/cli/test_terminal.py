"""What only a terminal gets: colour, progress and line editing."""

import os
import pty
import select
import signal
import termios
import time
from contextlib import contextmanager, suppress

from cli.client import same
from harness import program

CONTROL_A, CONTROL_C, CONTROL_D, UP = "\x01", "\x03", "\x04", "\x1b[A"
LOCAL_MODES = 3
PATIENCE_S = 30


class Terminal:
    def __init__(self, arguments, environment):
        self.unread = b""
        self.pid, self.descriptor = pty.fork()
        if self.pid == 0:
            os.execve(program.KRIPKE, ["kripke", *arguments], environment)

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def read(self):
        assert select.select([self.descriptor], [], [], PATIENCE_S)[0], self.unread
        self.unread += os.read(self.descriptor, 4096)

    def wait_for(self, text):
        """Returns what came before the text."""
        while text.encode() not in self.unread:
            self.read()
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def wait_for_editor(self):
        """The prompt comes a moment before the terminal stops handling keys itself."""
        self.wait_for("kripke> ")
        deadline = time.monotonic() + PATIENCE_S
        while termios.tcgetattr(self.descriptor)[LOCAL_MODES] & termios.ICANON:
            assert time.monotonic() < deadline
            time.sleep(0.001)

    def exit_code(self):
        with suppress(OSError):  # the terminal closes with the program
            while True:
                self.read()
        status, self.pid = os.waitpid(self.pid, 0)[1], None
        return os.waitstatus_to_exitcode(status)


@contextmanager
def terminal(*arguments, **environment):
    opened = Terminal(arguments, {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
    try:
        yield opened
    finally:
        if opened.pid:
            os.kill(opened.pid, signal.SIGKILL)
            opened.exit_code()
        os.close(opened.descriptor)


def test_colour():
    for no_color in ("", "1"):
        with terminal("check", "counter.smv", NO_COLOR=no_color) as screen:
            same("\x1b[" in screen.wait_for("5 properties"), not no_color)


def test_progress_and_control_c():
    with terminal("check", "endless.smv", "--only", "2") as screen:
        screen.wait_for("0/1 decided")
        screen.type(CONTROL_C)
        screen.wait_for("the run was interrupted")
        same(screen.exit_code(), 3)


def test_line_editing_and_history():
    with terminal("simulate", "counter.smv", NO_COLOR="1") as screen:
        for keys, answer in [
            ("1\n", "2 enabled steps"),
            ("nonsense\n", "no command"),
            (f"press{CONTROL_A}random 1 \n", "state 1     level = 1"),
            (f"{UP}\n", "state 2     level = 2"),
        ]:
            screen.wait_for_editor()
            screen.type(keys)
            screen.wait_for(answer)
        screen.wait_for_editor()
        screen.type(CONTROL_D)
        same(screen.exit_code(), 0)
