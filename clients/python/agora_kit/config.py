"""The private configuration: a lease, the path of its state and an optional bridge."""

import os
from dataclasses import asdict, dataclass
from typing import Optional

from .bridge_settings import parse_bridge
from .errors import AgoraError
from .json_values import JsonObject
from .lease import Lease, parse_lease
from .private_files import AnyPath, absolute, check_directory, read_private, sibling, write_private
from .state import State


@dataclass(frozen=True)
class Config:
    lease: Lease
    state_path: str
    # Checked only by run, so that a broken bridge never stands in the way of a recovery.
    bridge: object


def load_config(path: str) -> Config:
    fields = read_private(path)
    state_path, bridge = fields.pop("state_path", None), fields.pop("bridge", None)
    if not isinstance(state_path, str) or not os.path.isabs(state_path):
        raise AgoraError("INVALID_CONFIG", f"{path}: state_path must be an absolute path")
    return Config(parse_lease(fields, path), state_path, bridge)


def configure(
    lease: AnyPath, config: AnyPath, state: AnyPath, bridge: Optional[AnyPath] = None
) -> JsonObject:
    """Creates the configuration, and the state unless this lease has one there. Uses no network."""
    lease_path, config_path, state_path = absolute(lease), absolute(config), absolute(state)
    if len({os.path.realpath(path) for path in (lease_path, config_path, state_path)}) < 3:
        raise AgoraError("USAGE", "the lease, configuration and state must be three different files")
    granted = parse_lease(read_private(lease_path), lease_path)
    settings = None if bridge is None else asdict(parse_bridge(read_private(absolute(bridge))))
    check_directory(os.path.dirname(config_path))
    if os.path.lexists(config_path):
        raise AgoraError("CONFIG_EXISTS", config_path)
    # The state comes first, so that a configuration without one always means the state was lost.
    State(state_path, granted, create=True).close()
    fields = {**asdict(granted), "state_path": state_path, "bridge": settings}
    write_private(config_path, fields, sibling(config_path, f"staging-{os.getpid()}"), replace=False)
    return {"configured": True, **granted.identity(), "config": config_path, "state": state_path}
