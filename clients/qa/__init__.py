"""Lets one file run from the repository's root too: python3 -m unittest clients.qa.test_outbox"""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
