"""Repositories as git lays them out, without running it."""


def repository(folder, url=None, remote="origin"):
    (folder / ".git").mkdir(parents=True, exist_ok=True)
    listed = f'[remote "{remote}"]\n\turl = {url}\n' if url else ""
    (folder / ".git/config").write_text(f"[core]\n\tbare = false\n{listed}", encoding="utf-8")
    return folder.resolve()


def submodule(parent, name, url):
    private = parent / ".git/modules" / name
    for folder in (private, parent / name):
        folder.mkdir(parents=True)
    (private / "config").write_text(f'[remote "origin"]\n\turl = {url}\n')
    (parent / name / ".git").write_text(f"gitdir: ../.git/modules/{name}\n")
    return parent / name
