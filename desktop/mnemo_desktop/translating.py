"""The language of the windows. English has a catalogue too, for its plurals."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from mnemo_assets import FOLDER

CATALOGUES = ("app", "pages")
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
    folders = dict.fromkeys(CATALOGUES, str(FOLDER / "translations"))
    folders["qtbase"] = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in folders.items():
        translator = QTranslator()
        if translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
