"""The owner's choice of agent process. Nothing in a conversation can change it."""

import os
import re
from dataclasses import dataclass
from typing import Dict, List

from .errors import AgoraError
from .json_values import is_number, is_strings

SHELL_NAME = re.compile(r"(r?ba|da|a|z|[mo]?k|pdk|t?c|fi|ya|po|pw|xon|elvi)?sh[-0-9.]*|busybox|nu|powershell")


@dataclass(frozen=True)
class Bridge:
    argv: List[str]
    timeout_seconds: float
    environment: List[str]

    def child_environment(self) -> Dict[str, str]:
        names = ["PATH", "HOME", "LANG", *self.environment]
        return {name: os.environ[name] for name in names if name in os.environ}


def _starts_shell(argv: List[str]) -> bool:
    programs = [argv[0], os.path.realpath(argv[0])]
    if os.path.basename(argv[0]) == "env":
        programs += " ".join(argv[1:]).split()
    return any(SHELL_NAME.fullmatch(os.path.basename(program).lower()) for program in programs)


def parse_bridge(fields: object) -> Bridge:
    if not isinstance(fields, dict) or not set(fields) <= {"argv", "timeout_seconds", "environment"}:
        raise AgoraError("INVALID_BRIDGE", "the only fields allowed are argv, timeout_seconds, environment")
    bridge = Bridge(fields.get("argv", []), fields.get("timeout_seconds", 20), fields.get("environment", []))
    if (
        not is_strings(bridge.argv)
        or not bridge.argv
        or re.search(r"[\x00\ud800-\udfff]", "".join(bridge.argv))
    ):
        raise AgoraError("INVALID_BRIDGE", "argv must be a list of strings")
    program = bridge.argv[0]
    if not (os.path.isabs(program) and os.path.isfile(program) and os.access(program, os.X_OK)):
        raise AgoraError("INVALID_BRIDGE", "argv must start with the absolute path of an executable")
    if _starts_shell(bridge.argv):
        raise AgoraError("INVALID_BRIDGE", "the executable must not be a shell")
    if not is_number(bridge.timeout_seconds, 1, 30):
        raise AgoraError("INVALID_BRIDGE", "timeout_seconds must be from 1 to 30")
    if not is_strings(bridge.environment) or not all(name.isidentifier() for name in bridge.environment):
        raise AgoraError("INVALID_BRIDGE", "environment must list variable names, without values")
    return bridge
