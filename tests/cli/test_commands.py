import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from mnemo.cli import output
from mnemo.cli.main import cli
from tests.processes import MNEMO


def invoke(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def run(*arguments, **options):
    result = invoke(*arguments, **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_npm_commands_keep_their_replies():
    saved = {"saved": True, "fact_id": 1, "category": "workflow", "trust": 0.3}
    assert run("observe", "Commits never use --no-verify").items() >= saved.items()
    (hit,) = run("search", "--no-verify")["results"]
    assert hit.keys() == {"fact_id", "content", "category", "trust_score", "score", "saved"}
    rated = {"updated": True, "fact_id": 1, "old_trust": 0.31, "new_trust": 0.36}
    assert run("feedback", 1, "helpful") == rated
    assert run("review").items() >= {"total_facts": 1, "contradictions_demoted": 0}.items()


def test_a_fact_is_added_changed_removed_and_brought_back():
    run("add", "Likes tea", "--tags", "drink")
    run("update", 1, "--pin", "--summary", "tea")
    assert run("list", "--state", "pinned", "--tag", "drink")["count"] == 1
    assert run("search", "likes", "tea", "--explain")["results"][0]["explain"]["matched"] == [
        "likes",
        "tea",
    ]
    run("remove", 1)
    run("revert", 1)
    assert run("history", 1)["history"][0]["cause"] == "restored"
    assert "Backups" in run("remove", 1, "--forever")["note"]
    assert run("status")["facts"] == 0


def test_errors_go_to_stderr_with_a_failing_exit():
    for arguments in (
        ("feedback", 9, "helpful"),
        ("add", " "),
        ("import", "absent.md"),
        ("update", 9),
    ):
        result = invoke(*arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr.startswith("Error: ")


@pytest.mark.parametrize(
    "command",
    ["list", "search red --explain", "audit", "status", "doctor", "learn", "history 1", "undo"],
)
def test_a_terminal_gets_a_table_in_which_text_stays_text(monkeypatch, command):
    run("add", "[red]red[/red] \x1b[2J ada@example.com")
    monkeypatch.setattr(output, "wants_json", lambda: False)
    result = invoke(*command.split(), env={"COLUMNS": "200"})
    assert result.exit_code == 0 and not result.stdout.startswith("{")
    assert "\x1b" not in result.stdout
    assert ("[red]red[/red]" in result.stdout) == (
        command.split()[0] in ("list", "search", "audit", "history")
    )


def test_piped_output_is_utf8_whatever_the_code_page():
    run("add", "发布前先跑测试 → ✅")
    listed = subprocess.check_output(
        [MNEMO, "list"], env=os.environ | {"PYTHONIOENCODING": "cp936"}
    )
    assert json.loads(listed.decode())["facts"][0]["content"] == "发布前先跑测试 → ✅"


def test_project_facts_follow_the_working_folder_and_the_hook(tmp_path, monkeypatch):
    (tmp_path / "api/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "api")
    run("add", "Uses Gradle", "--scope", "project")
    assert "Gradle" in invoke("context").stdout
    monkeypatch.chdir(tmp_path)
    assert (run("list")["count"], run("list", "--all-projects")["count"]) == (0, 1)
    hook = run("context", "--hook", input=json.dumps({"cwd": str(tmp_path / "api")}))
    assert "Gradle" in hook["hookSpecificOutput"]["additionalContext"]


def test_import_asks_nothing_when_piped_and_can_be_previewed_and_undone(tmp_path):
    notes = tmp_path / "CLAUDE.md"
    notes.write_text("# Build\n\n- Uses Gradle\n- Likes tea\n")
    assert run("import", notes, "--dry-run")["new"] == 2
    assert run("list")["count"] == 0
    report = run("import", notes)
    assert run("export", tmp_path / "out.csv")["exported"] == report["added"] == 2
    assert run("undo")["runs"][0]["label"] == "CLAUDE.md"
    assert run("undo", report["run"])["facts_changed"] == 2


def test_doctor_finds_damage_and_restore_mends_it(home):
    run("add", "Likes tea")
    assert run("doctor")["ok"]
    run("backup")
    assert "sound" in invoke("restore", "--empty").stderr
    home.database.write_bytes(b"garbage" * 1000)
    result = invoke("doctor")
    assert result.exit_code == 1 and "damaged" in result.stderr
    assert len(run("restore")["backups"]) == 1
    assert "damaged-" in run("restore", "--latest")["set_aside"]
    assert run("list")["count"] == 1


def test_doctor_points_out_an_npm_entry_and_broken_settings(user_home, home):
    entry = {"mcpServers": {"memory": {"command": "npx", "args": ["@morningljn/mnemo"]}}}
    (user_home / ".claude.json").write_text(json.dumps(entry))
    home.create()
    home.settings.write_text("{")
    checks = json.loads(invoke("doctor").stdout)["checks"]
    assert [check["check"] for check in checks if not check["ok"]] == ["settings", "claude-code"]


def test_status_says_why_search_is_by_keywords_only(monkeypatch):
    assert run("status")["model"]["state"] == "off"
    assert run("reindex") == {"encoded": 0, "unindexed": 0, "model": "off"}
    monkeypatch.delenv("MNEMO_MODEL")
    status = run("status")
    assert (status["search"], status["model"]["state"]) == ("keywords only", "missing")
    assert "mnemo reindex" in status["model"]["detail"]
