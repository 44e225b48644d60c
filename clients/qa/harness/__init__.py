"""Servers, fixtures and fault machinery for the client's tests. Everything listens on loopback."""

import sys
from pathlib import Path

CLIENT_SOURCE = Path(__file__).resolve().parents[2] / "python"
sys.path.insert(0, str(CLIENT_SOURCE))
