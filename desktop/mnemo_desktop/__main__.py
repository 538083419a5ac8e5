"""`pythonw -m mnemo_desktop`: how Windows starts a source install without a console."""

from mnemo_desktop.main import main

main()
