"""Owner-only files: checked before they are read, and written whole or not at all."""

import fcntl
import json
import os
import stat
from contextlib import contextmanager, suppress
from typing import BinaryIO, Iterator, Union

from .errors import AgoraError
from .json_values import JsonObject, parse_object

MAX_FILE_BYTES = 128 * 1024
AnyPath = Union[str, "os.PathLike[str]"]


def absolute(path: AnyPath) -> str:
    return os.path.abspath(os.path.expanduser(path))


def sibling(path: str, suffix: str) -> str:
    directory, name = os.path.split(path)
    return os.path.join(directory, f".{name}.{suffix}")


@contextmanager
def storage_errors(path: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise AgoraError("FILE_MISSING", path) from None
    except OSError as error:
        raise AgoraError("STORAGE_ERROR", f"{path}: {error.strerror}") from None


def _is_owned(info: os.stat_result, kind: int, mode: int) -> bool:
    # Permission bits only: a directory can inherit setgid from its parent.
    return stat.S_IFMT(info.st_mode) == kind and info.st_mode & 0o777 == mode and info.st_uid == os.geteuid()


def check_directory(path: str) -> None:
    with storage_errors(path):
        if not _is_owned(os.lstat(path), stat.S_IFDIR, 0o700):
            raise AgoraError("DIRECTORY_NOT_PRIVATE", path)


def _open_private(path: str, flags: int) -> BinaryIO:
    check_directory(os.path.dirname(path))
    if os.path.islink(path):
        raise AgoraError("FILE_NOT_PRIVATE", path)
    # O_NONBLOCK keeps a named pipe from hanging the open.
    descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)
    if not _is_owned(os.fstat(descriptor), stat.S_IFREG, 0o600):
        os.close(descriptor)
        raise AgoraError("FILE_NOT_PRIVATE", path)
    return open(descriptor, "rb")


def _read_bounded(file: BinaryIO, path: str, reason: str) -> JsonObject:
    raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise AgoraError("FILE_TOO_LARGE", path)
    return parse_object(raw, path, reason)


def read_private(path: str, reason: str = "INVALID_JSON") -> JsonObject:
    with storage_errors(path), _open_private(path, os.O_RDONLY) as file:
        return _read_bounded(file, path, reason)


def read_input(path: str) -> JsonObject:
    """A message or an operation's payload holds no credential, so any mode will do."""
    with storage_errors(path), open(path, "rb") as file:
        return _read_bounded(file, path, "INVALID_JSON")


def sync_path(path: str) -> None:
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_private(path: str, value: JsonObject, staging: str, replace: bool) -> None:
    """Publishes by way of `staging`, a name that only the caller uses. Without `replace`, only creates."""
    raw = (json.dumps(value, indent=2) + "\n").encode("ascii")
    if len(raw) > MAX_FILE_BYTES:
        raise AgoraError("FILE_TOO_LARGE", path)
    check_directory(os.path.dirname(path))
    with storage_errors(path):
        # What a crash left here may be a second name for an archive: unlink it, never truncate it.
        with suppress(FileNotFoundError):
            os.unlink(staging)
        try:
            with open(os.open(staging, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
            if replace:
                os.replace(staging, path)
            else:
                os.link(staging, path)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(staging)
        sync_path(os.path.dirname(path))


def lock_beside(path: str) -> BinaryIO:
    """Held until closed, or until the process dies. It is its own file because saves replace `path`."""
    with storage_errors(path):
        lock = _open_private(sibling(path, "lock"), os.O_RDWR | os.O_CREAT)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.close()
            raise AgoraError("STATE_LOCKED", path) from None
        return lock
