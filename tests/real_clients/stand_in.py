"""A model server on loopback that records what it is sent and streams one fixed reply.

It speaks as much of each vendor's streaming format as their command-line assistant needs.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REPLY = "Noted."


def _messages():
    usage = {"input_tokens": 1, "output_tokens": 1}
    start = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "usage": usage}
    text = {"type": "text_delta", "text": REPLY}
    return [
        {"type": "message_start", "message": start | {"model": "stand-in"}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": text},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(call):
    text = [{"type": "output_text", "text": REPLY}]
    item = call or {"type": "message", "role": "assistant", "id": "msg_1", "content": text}
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    return [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "resp_1", "usage": usage}},
    ]


def _generated():
    content = {"role": "model", "parts": [{"text": REPLY}]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.split("?")[0]
        if path.endswith("/messages"):
            events = _messages()
        elif path.endswith("/responses"):
            events, self.server.call = _responses(self.server.call), None
        elif path.endswith(":streamGenerateContent"):
            events = _generated()
        else:
            return self.send_error(404)
        self.server.requests.append(request)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return None

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.call = None
        """A tool call to answer the next Responses request with."""
        threading.Thread(target=self.serve_forever, daemon=True).start()
