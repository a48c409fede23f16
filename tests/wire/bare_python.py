"""Runs the command in $COMMAND as on python.org's Python for macOS, which has no certificates of its own.

On Linux truststore takes SSL_CERT_FILE for the system's store. Here that is set to $SYSTEM_STORE only now,
after the launcher has imported aiohttp and so has loaded the certificates that Python knows.
"""

import os
import sys

from bot import cli
from bot.hosting import service

service._NEEDS_TRUSTSTORE = True
os.environ["SSL_CERT_FILE"] = os.environ["SYSTEM_STORE"]
sys.exit(cli.main([os.environ["COMMAND"]]))
