#!/usr/bin/env python3
"""The Mouseion client: a command and a library for Python 3.7+ on POSIX, with no dependencies.

Start with agora-client-guide.txt, or `python3 agora_client.py --help`.
"""

import sys

from agora_kit.cli import main
from agora_kit.client import AgoraClient
from agora_kit.config import configure
from agora_kit.errors import AgoraError

__all__ = ["AgoraClient", "AgoraError", "configure", "main"]

if __name__ == "__main__":
    sys.exit(main())
