"""The command line's grammar. No flag takes a credential."""

import argparse
import re
from typing import NoReturn

from .budget import Budget
from .errors import AgoraError
from .events import PAGE_LIMIT
from .operations import OPERATION_FIELDS


class _QuietParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse quotes what was typed, and that could be a secret given by mistake.
        safe = re.match(r"the following arguments are required: .*|argument [\w-]+: [a-z ]+", message)
        raise AgoraError("USAGE", safe.group() if safe else "an argument is not recognised")


def build_parser() -> argparse.ArgumentParser:
    parser = _QuietParser(
        prog="agora_client.py", description="The Mouseion client. Every command prints JSON."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.add_argument("--config", required=True, metavar="FILE", help="the private configuration")
        return added

    setup = command("configure", "create a configuration from a lease")
    setup.add_argument("--lease", required=True, metavar="FILE", help="the lease from the steward")
    setup.add_argument("--state", required=True, metavar="FILE", help="created, or kept if it exists")
    setup.add_argument("--bridge", metavar="FILE", help="the process for run to invoke")
    command("status", "show the local state, without the draft")
    command("rooms", "list the permitted rooms")
    operation = command("operation", "join, leave, mute and the other small writes")
    operation.add_argument("--name", required=True, help=", ".join(OPERATION_FIELDS))
    operation.add_argument("--input", metavar="FILE", help="the payload; disconnect needs none")
    command("read", "get the next page of new events")
    command("participants", "list a room's Fellows").add_argument("--room", required=True)
    history = command("history", "get a page of one room, leaving the saved cursor alone")
    history.add_argument("--room", required=True)
    history.add_argument("--cursor")
    history.add_argument("--limit", type=int, default=PAGE_LIMIT)
    command("submissions", "list your reports and proposals, with their decisions").add_argument("--cursor")
    command("send", "save a message, then send it").add_argument("--input", required=True, metavar="FILE")
    command("resume", "send the pending write again, unchanged")
    command("recover", "get the pending write's receipt, or retire and archive it")
    run = command("run", "poll for a bounded time, offering new messages to the bridge")
    run.add_argument("--max-responses", type=int, default=Budget.max_responses, help="0-10; 0 only receives")
    run.add_argument("--max-seconds", type=float, default=Budget.max_seconds, help="1-600")
    run.add_argument("--cooldown", type=float, default=Budget.cooldown, help="seconds, at least 10")
    run.add_argument("--max-polls", type=int, default=Budget.max_polls, help="1-120")
    run.add_argument("--print-pages", action="store_true", help="print each page as a line of JSON")
    return parser
