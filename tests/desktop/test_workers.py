import threading

import pytest
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from mnemo.errors import MnemoError
from mnemo.memory import Memory
from mnemo_desktop.widgets.toast import Toast


def test_work_runs_elsewhere_and_answers_on_the_gui_thread(context, settle):
    threads = []
    context.workers.read(
        context,
        "a",
        threading.current_thread,
        lambda t: threads.extend([t, threading.current_thread()]),
    )
    settle()
    assert threads[0] is not threads[1] is threading.main_thread()


def test_only_the_newest_read_answers(context, settle):
    gate, answers = threading.Event(), []
    for work in (gate.wait, lambda: "middle", lambda: "newest"):
        context.workers.read(context, "a", work, answers.append)
    gate.set()
    settle()
    assert answers == ["newest"]


@pytest.mark.parametrize(
    ("middle_is_patient", "expected"), [(True, [True, "newest"]), (False, ["newest"])]
)
def test_refreshes_never_starve_a_slow_read(context, settle, middle_is_patient, expected):
    gate, answers = threading.Event(), []
    context.workers.read(context, "a", gate.wait, answers.append)
    context.workers.read(context, "a", lambda: "middle", answers.append, patient=middle_is_patient)
    context.workers.read(context, "a", lambda: "newest", answers.append, patient=True)
    gate.set()
    settle()
    assert answers == expected


def test_quitting_loses_no_write(context, memory):
    for number in range(5):
        context.workers.write(context, lambda n=number: memory.add(f"Queue {n} has {n} workers"))
    context.close()
    assert len(memory.facts()) == 5


@pytest.mark.parametrize("error", [MnemoError("<b>full</b>"), ValueError("<b>full</b>")])
def test_an_error_shows_in_its_owners_window(window, context, settle, error):
    def fail():
        raise error

    context.workers.write(window, fail)
    settle()
    assert window.findChild(Toast).message.text().endswith("<b>full</b>")


def test_a_closed_window_gets_no_answer_but_its_failure_is_told(context, memory, settle):
    owner, answers, told = QWidget(), [], []
    context.failed_unseen.connect(told.append)
    context.workers.write(owner, lambda: 1, answers.append)
    context.workers.write(owner, lambda: memory.get(7), answers.append, answers.append)
    delete(owner)
    settle()
    assert answers == [] and "7" in told[0]


def test_a_shown_window_follows_another_process_unasked(qtbot, window, context, home, settle):
    settle()
    with qtbot.waitSignal(context.watcher.changed), Memory(home.path) as other:
        other.add("Deploys go out on Tuesdays")
    assert context.watcher.status.facts == 1
