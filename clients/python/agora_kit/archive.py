"""Keeps each retired draft beside the state. No archive is ever replaced or deleted."""

import hashlib
import os
from contextlib import suppress

from .errors import AgoraError
from .json_values import JsonObject, digest
from .lease import Lease
from .private_files import check_directory, read_private, storage_errors, sync_path, write_private
from .state import State

MAX_ARCHIVE_ENTRIES = 256


def archive_draft(state: State, lease: Lease, resolution: JsonObject) -> str:
    """Returns the archive's path once it is durable."""
    pending = state["pending"]
    key = pending["payload"]["idempotency_key"]
    parent = os.path.dirname(state.path)
    directory = os.path.join(parent, "agora-failed-" + hashlib.sha256(os.fsencode(state.path)).hexdigest())
    path = os.path.join(directory, digest([lease.origin, lease.fellow_id, lease.lease_id, key]) + ".json")
    invariant = {
        **lease.identity(),
        "idempotency_key": key,
        "payload": pending["payload"],
        "payload_sha256": pending["payload_sha256"],
        "resolution": resolution,
    }
    with storage_errors(directory):
        with suppress(FileExistsError):
            os.mkdir(directory, 0o700)
        check_directory(directory)
        if len({os.path.basename(path), *os.listdir(directory)}) > MAX_ARCHIVE_ENTRIES:
            raise AgoraError("ARCHIVE_FULL", directory)
        if os.path.lexists(path):
            # Left by a crash before the state was cleared. Its failure history stands as written.
            existing = read_private(path, "ARCHIVE_MISMATCH")
            if any(existing.get(name) != value for name, value in invariant.items()):
                raise AgoraError("ARCHIVE_MISMATCH", path)
        else:
            history = {name: pending[name] for name in ("first_failure", "latest_failure")}
            # Staged outside the directory, so that a crash cannot take it past its bound.
            write_private(path, {**invariant, **history}, state.staging, replace=False)
        for written in (path, directory, parent):
            sync_path(written)
    return path
