"""Serves all-MiniLM-L6-v2 as an OpenAI-compatible /embeddings on loopback, for scoring search.

pip install huggingface_hub numpy onnxruntime 'tokenizers<1'
python serve_model.py PORT
"""

from __future__ import annotations

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()
tokenizer.enable_truncation(256)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


def embed(text: str) -> list[float]:
    ids = numpy.array([tokenizer.encode(text).ids])
    given = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": 0 * ids}
    return [float(number) for number in session.run(None, given)[0][0].mean(axis=0)]


class Embeddings(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"data": [{"embedding": embed(text)} for text in texts]}).encode())


HTTPServer(("127.0.0.1", int(sys.argv[1])), Embeddings).serve_forever()
