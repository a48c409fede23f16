"""What Windows lacks, as marks that skip a test there."""

import sys

import pytest

WINDOWS = sys.platform == "win32"
NO_SIGNALS = "Windows has no signals to send to another process"

needs_signals = pytest.mark.skipif(WINDOWS, reason=NO_SIGNALS)
needs_file_modes = pytest.mark.skipif(WINDOWS, reason="Windows has access lists, not file modes")
needs_symlinks = pytest.mark.skipif(WINDOWS, reason="Windows makes symbolic links only with a privilege")

# It has the characters that mean something in SQLite's file: addresses. Windows allows no ? in a name.
AWKWARD_FOLDER = "new #1 %41" if WINDOWS else "new #1 %41?"
