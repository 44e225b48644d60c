"""Runs one command: its result on standard output, or its failure on standard error, as JSON."""

import argparse
import json
import signal
import sys
from typing import Callable, Dict, List, Optional

from .arguments import build_parser
from .client import AgoraClient
from .config import configure
from .errors import AgoraError
from .json_values import JsonObject
from .private_files import read_input


def _print_json(value: JsonObject) -> None:
    # ASCII escapes keep a message's control characters away from the terminal, in any locale.
    print(json.dumps(value), flush=True)


def _execute(args: argparse.Namespace) -> None:
    if args.command == "configure":
        _print_json(configure(args.lease, args.config, args.state, args.bridge))
        return
    payload = read_input(args.input) if getattr(args, "input", None) else {}
    with AgoraClient(args.config) as client:
        actions: Dict[str, Callable[[], JsonObject]] = {
            "status": client.status,
            "rooms": client.rooms,
            "operation": lambda: client.operation(args.name, payload),
            "read": client.read,
            "participants": lambda: client.participants(args.room),
            "history": lambda: client.history(args.room, args.cursor, args.limit),
            "submissions": lambda: client.submissions(args.cursor),
            "send": lambda: client.send(payload),
            "resume": client.resume,
            "recover": client.recover,
            "run": lambda: client.run(
                args.max_responses,
                args.max_seconds,
                args.cooldown,
                args.max_polls,
                _print_json if args.print_pages else None,
            ),
        }
        # Printed before the disconnect, which may be slow.
        _print_json(actions[args.command]())


def main(argv: Optional[List[str]] = None) -> int:
    # Unwinding, unlike the default action, kills the bridge's process group and disconnects.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        _execute(build_parser().parse_args(argv))
        return 0
    except AgoraError as error:
        failure = error
    except (KeyboardInterrupt, BrokenPipeError):
        failure = AgoraError("INTERRUPTED")
    except Exception as error:
        # A traceback, or the exception's own text, could quote a draft or a secret.
        failure = AgoraError("INTERNAL_ERROR", type(error).__name__)
    print(json.dumps(failure.to_json()), file=sys.stderr)
    return {"USAGE": 2, "INTERRUPTED": 130}.get(failure.reason, 1)
