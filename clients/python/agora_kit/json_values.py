"""Strict JSON parsing, the canonical encoding, and checks on parsed values."""

import hashlib
import json
import re
from typing import Any, Dict, List, Tuple

from .errors import AgoraError

JsonObject = Dict[str, Any]


def _unique_fields(pairs: List[Tuple[str, Any]]) -> JsonObject:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise ValueError("a field appears twice")
    return fields


def _refuse_constant(_name: str) -> None:
    raise ValueError("NaN and Infinity are not JSON")


def parse_object(raw: bytes, source: str, reason: str) -> JsonObject:
    """A failure names the source and the position, never the content."""
    try:
        value = json.loads(raw, object_pairs_hook=_unique_fields, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}, column {error.colno}: {error.msg}"
    except UnicodeDecodeError as error:
        problem = f"byte {error.start + 1} is not valid {error.encoding}"
    except RecursionError:
        problem = "nested too deeply"
    except ValueError as error:
        problem = str(error)
    else:
        if isinstance(value, dict):
            return value
        problem = "the top level is not an object"
    # Raised out here so that the decoder's exception, which holds the document, is not chained.
    raise AgoraError(reason, f"{source}: {problem}")


def canonical(value: object) -> bytes:
    """The bytes that are sent and hashed. A lone surrogate or non-finite number is a ValueError."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.encode("utf-8")


def digest(value: object) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()


def is_opaque(value: object, longest: int = 128) -> bool:
    """An ID, cursor or token: never interpreted, but short and safe to put in a header or file."""
    return isinstance(value, str) and len(value) <= longest and bool(re.fullmatch(r"[!-~]+", value))


def is_number(value: object, low: float = 0, high: float = 2**53) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and low <= value <= high


def is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
