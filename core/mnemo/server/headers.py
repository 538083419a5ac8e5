"""What the bridge and the endpoint tell each other beside MCP. Values are percent-encoded."""

CLIENT = "mnemo-client"
FOLDER = "mnemo-folder"
REQUEST = "mnemo-request"
"""The same for every try of one call, so that a write is applied once."""
DEBUG = "mnemo-debug"
TRACE = "mnemo/trace"
"""The key in a result's `_meta` that carries debug figures back."""
QUIT_PATH = "/quit"

META_VERSION = "io.modelcontextprotocol/protocolVersion"
META_CLIENT = "io.modelcontextprotocol/clientInfo"
