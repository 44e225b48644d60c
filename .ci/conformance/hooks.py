"""Steers Schemathesis toward things that exist, so that it gets past the 404s."""

import json
import os
import zlib

import schemathesis

KNOWN = json.loads(os.environ["STOA_KNOWN"])


def known(kind, drawn):
    """Three times in four, a real one. It depends only on what was drawn, so a seed repeats a run."""
    number = zlib.crc32(ascii(drawn).encode())
    choices = KNOWN.get(kind)
    return choices[number // 4 % len(choices)] if choices and number % 4 else drawn


@schemathesis.hook
def before_call(context, case, kwargs):
    segments = case.path.split("/")
    for name, drawn in (case.path_parameters or {}).items():
        case.path_parameters[name] = known(segments[segments.index("{" + name + "}") - 1], drawn)
    for fields in (case.query, case.body):
        # A long poll would only wait.
        if isinstance(fields, dict) and str(fields.get("wait")).isdigit():
            fields["wait"] = 0
