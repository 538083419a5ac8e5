"""Connecting assistants by editing their configuration files."""

from mnemo.clients.connecting import Options, Plan, connect, disconnect, entry_text, hook_text, plan
from mnemo.clients.handshake import check
from mnemo.clients.hook_states import Obstacle, briefed_by_hook
from mnemo.clients.launcher import home_environment, lasting_program
from mnemo.clients.rules import RULES
from mnemo.clients.states import NpmEntry, State, Status, status, statuses
from mnemo.clients.table import Client, all_clients, client_named

__all__ = [
    "RULES",
    "Client",
    "NpmEntry",
    "Obstacle",
    "Options",
    "Plan",
    "State",
    "Status",
    "all_clients",
    "briefed_by_hook",
    "check",
    "client_named",
    "connect",
    "disconnect",
    "entry_text",
    "home_environment",
    "hook_text",
    "lasting_program",
    "plan",
    "status",
    "statuses",
]
