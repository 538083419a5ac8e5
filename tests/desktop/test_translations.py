import importlib.util
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication

from mnemo_desktop.translating import apply_language
from mnemo_desktop.wording import ago

_spec = importlib.util.spec_from_file_location(
    "translations", Path(__file__).parents[2] / "packaging/translations.py"
)
script = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(script)


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}|%L?n", text))


def test_every_string_is_translated_and_compiled(tmp_path):
    folder = shutil.copytree(script.TRANSLATIONS, tmp_path / "translations")
    script.update(folder)
    for language in script.LANGUAGES:
        name = f"mnemo_{language}"
        for message in ElementTree.parse(folder / f"{name}.ts").iter("message"):
            source, translation = message.findtext("source"), message.find("translation")
            forms = [form.text for form in list(translation) or [translation]]
            assert translation.get("type") is None and all(forms), f"{name}: {source}"
            assert placeholders(forms[-1]) == placeholders(source), f"{name}: {source}"
        compiled = f"{name}.qm"
        assert (folder / compiled).read_bytes() == (script.TRANSLATIONS / compiled).read_bytes()


def test_plurals_and_qts_own_words_follow_the_language(screen):
    assert (ago(0, 3_600), ago(0, 7_200)) == ("1 hour ago", "2 hours ago")
    apply_language("zh_CN")
    assert ago(0, 7_200) == "2 小时前"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
