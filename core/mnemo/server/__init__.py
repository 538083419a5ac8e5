"""MCP: the tools, the HTTP endpoint and the stdio bridge."""
