import subprocess
import sys
import tarfile

import linux
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The archive is for Linux")


@pytest.fixture
def unpacked(tmp_path):
    (tmp_path / "Mnemo").mkdir()
    for name in (linux.ICON, "Mnemo/mnemo", "Mnemo/mnemo-app"):
        (tmp_path / name).touch(0o755)
    with tarfile.open(linux.package(tmp_path, tmp_path)) as archive:
        archive.extractall(tmp_path / 'my "程序" 100% $x', filter="data")
    return tmp_path / 'my "程序" 100% $x/Mnemo'


def add_to_menu(folder, *arguments):
    return subprocess.run([folder / "add-to-menu.sh", *arguments], capture_output=True, text=True)


def test_the_menu_entry_names_the_folder_and_can_be_taken_back(unpacked, user_home, tmp_path):
    assert add_to_menu(unpacked).returncode == add_to_menu(unpacked).returncode == 0
    entry = (user_home / ".local/share/applications/mnemo.desktop").read_text("utf-8")
    commands = [line for line in entry.splitlines() if line.startswith("Exec=")]
    assert commands == [rf'Exec="{tmp_path}/my \\"程序\\" 100%% \\$x/Mnemo/mnemo-app"']
    assert (user_home / ".local/bin/mnemo").readlink() == unpacked / "mnemo"
    add_to_menu(unpacked, "--remove")
    assert all(path.is_dir() for path in user_home.rglob("*"))


def test_another_mnemo_command_is_left_alone(unpacked, user_home):
    other = user_home / ".local/bin/mnemo"
    other.parent.mkdir(parents=True)
    other.write_text("other")
    assert "another program" in add_to_menu(unpacked).stderr
    add_to_menu(unpacked, "--remove")
    assert other.read_text() == "other"


def test_an_unknown_option_changes_nothing(unpacked, user_home):
    assert add_to_menu(unpacked, "--purge").returncode == 2
    assert not list(user_home.iterdir())
