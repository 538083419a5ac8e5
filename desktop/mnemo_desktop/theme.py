"""Light and dark: one set of named colours fills the palette, the style sheet and the icons."""

import sys
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from mnemo_assets import FOLDER


@dataclass(frozen=True)
class Colours:
    page: str
    sidebar: str
    card: str
    field: str
    hover: str
    border: str
    text: str
    muted: str
    muted_soft: str
    faint: str
    accent: str
    """For text, icons and lines."""
    accent_fill: str
    """Behind `on_accent`."""
    accent_soft: str
    """Behind a selected row."""
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str
    mark: str
    """Behind matched words."""


LIGHT = Colours(
    page="#ffffff",
    sidebar="#f4f4f7",
    card="#f9f9fb",
    field="#ffffff",
    hover="#ebebf0",
    border="#dfdfe6",
    text="#1d1d24",
    muted="#656572",
    muted_soft="#ebebf0",
    faint="#a0a0ac",
    accent="#5548d9",
    accent_fill="#5b4fe0",
    accent_soft="#eae8fc",
    on_accent="#ffffff",
    good="#187a46",
    good_soft="#e0f4e8",
    warning="#8f5a00",
    warning_soft="#fdf1d8",
    danger="#c22f3a",
    danger_soft="#fde7e8",
    mark="#fdeaa0",
)
DARK = Colours(
    page="#1c1c21",
    sidebar="#16161a",
    card="#232329",
    field="#2a2a31",
    hover="#31313a",
    border="#383842",
    text="#ececf1",
    muted="#a0a0ad",
    muted_soft="#31313a",
    faint="#6a6a77",
    accent="#a59dff",
    accent_fill="#6558e8",
    accent_soft="#2f2c52",
    on_accent="#ffffff",
    good="#63d195",
    good_soft="#1c3528",
    warning="#f0bb5e",
    warning_soft="#3a2f19",
    danger="#ff8a90",
    danger_soft="#432327",
    mark="#5e4f16",
)
SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
TYPE_SCALE = {"title": 1.5, "heading": 1.1, "large": 1.25, "small": 0.9}
CHINESE_FONTS = {"darwin": "PingFang SC", "win32": "Microsoft YaHei UI"}
"""Outside a Chinese locale, Qt's own fallback may draw Japanese forms of the characters."""
_current = LIGHT


def colours() -> Colours:
    """Ask when painting: the theme can change at any time."""
    return _current


def small_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(font.pointSizeF() * TYPE_SCALE["small"])
    return small


def apply_theme(choice: str) -> None:
    """`system`, `light` or `dark`."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    hints = QGuiApplication.styleHints()
    hints.setColorScheme(SCHEMES.get(choice, Qt.ColorScheme.Unknown))  # For the title bar.
    wanted = DARK if SCHEMES.get(choice, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    if app.styleSheet() and wanted is _current:
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        font.setFamilies(
            [QFontInfo(font).family(), CHINESE_FONTS.get(sys.platform, "Noto Sans CJK SC")]
        )
        app.setFont(font)
    _current = wanted
    app.setPalette(_palette(wanted))
    sizes = {name: f"{app.font().pointSizeF() * by:.1f}pt" for name, by in TYPE_SCALE.items()}
    sheet = Template((FOLDER / "style.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(wanted) | sizes, icons=(FOLDER / "icons").as_posix()))


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.field), QColor(c.page))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (c.text, texts),
        (c.page, (role.Base,)),
        (c.card, (role.AlternateBase, role.ToolTipBase)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Link, role.LinkVisited)),
        (c.accent_fill, (role.Highlight, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(c.faint))
    return palette
