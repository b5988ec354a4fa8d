"""The `croupier` command, run in this process to spare a child's second of imports."""

import io
import os
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest import mock

import pytest

from croupier import cli
from tests.kit import clean_environment


def command(*arguments, **settings):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.dict(os.environ, clean_environment(**settings), clear=True),
        mock.patch("sys.argv", ["croupier", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        cli.main()
    return CompletedProcess(arguments, ended.value.code, out.getvalue(), err.getvalue())


def succeeds(*arguments, **settings):
    """What the command has said."""
    result = command(*arguments, **settings)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def complaint(*arguments, status=1, **settings):
    """The one line with which the command fails."""
    result = command(*arguments, **settings)
    assert (result.returncode, result.stdout) == (status, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line
