"""The language of the windows. English has a catalogue too, for its plurals."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from mnemo_assets import FOLDER

_installed: list[QTranslator] = []


def system_language() -> str:
    """The first of the user's languages that we have."""
    for name in QLocale.system().uiLanguages():
        if language := {"en": "en", "zh": "zh_CN"}.get(name[:2]):
            return language
    return "en"


def apply_language(choice: str) -> None:
    """`system`, `en` or `zh_CN`; it holds for the windows built from now on."""
    language = system_language() if choice == "system" else choice
    QLocale.setDefault(QLocale(language))
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    qts_own = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("mnemo", str(FOLDER / "translations")), ("qtbase", qts_own)):
        translator = QTranslator()
        if translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
