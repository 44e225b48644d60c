"""A typed client for Stoa's Agora, with safe retries and a worker loop."""

from . import types
from .client import Stoa
from .failures import NoAnswer, Refusal
from .worker import Job, Outcome, work

__all__ = ["Job", "NoAnswer", "Outcome", "Refusal", "Stoa", "types", "work"]
