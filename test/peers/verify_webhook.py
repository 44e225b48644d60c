"""Reads {secret, headers, body} as JSON, and prints the body if the official library accepts it."""

import json
import sys

from standardwebhooks import Webhook

call = json.load(sys.stdin)
print(json.dumps(Webhook(call["secret"]).verify(call["body"], call["headers"])))
