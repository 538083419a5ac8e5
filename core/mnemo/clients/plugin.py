"""OpenCode has no hook settings. A plugin of its own kind runs the same two commands."""

import json

from mnemo.clients.hook import Kind, arguments
from mnemo.clients.launcher import home_environment, lasting_program
from mnemo.clients.table import Client
from mnemo.home import Home

MARK = "// Written by `mnemo connect opencode --hook`; `mnemo disconnect opencode` removes it."

_CODE = """
import { execFile } from "node:child_process"

const run = (args, event) =>
  new Promise((resolve) => {
    const options = { env: { ...process.env, ...ENVIRONMENT }, timeout: 15000, windowsHide: true }
    const child = execFile(PROGRAM, args, options, (_, printed) => resolve(printed))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })
    .then((printed) => JSON.parse(printed).hookSpecificOutput.additionalContext)
    .catch(() => "")

export const Mnemo = async ({ directory }) => {
  // How each session starts at its next message: null once it has been briefed.
  const starts = new Map()
  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") starts.set(event.properties.sessionID, "compact")
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length) return
      const event = { session_id: sessionID, cwd: directory }
      const source = starts.has(sessionID) ? starts.get(sessionID) : "resume"
      starts.set(sessionID, null)
      const briefing = source && (await run(START, { ...event, source }))
      const prompt = typed.map((part) => part.text).join("\\n")
      const facts = await run(PROMPT, { ...event, prompt })
      const text = [briefing, facts].filter(Boolean).join("\\n\\n")
      if (!text) return
      const id = `prt_${message.id.slice(4)}mnemo`
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
  }
}
"""


def has_plugin(text: str) -> bool:
    return text.startswith(MARK)


def add_plugin(client: Client, home: Home, text: str) -> str:
    if text.strip() and not has_plugin(text):
        raise ValueError("it is another plugin; rename or remove it")
    constants = {
        "PROGRAM": str(lasting_program()),
        "ENVIRONMENT": home_environment(home),
        **{kind.name: arguments(client, kind) for kind in Kind},
    }
    lines = [f"const {name} = {json.dumps(value)}" for name, value in constants.items()]
    return "\n".join([MARK, *lines, _CODE])


def remove_plugin(text: str, _: str) -> str:
    return "" if has_plugin(text) else text
