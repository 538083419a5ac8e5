from mnemo.project import project_of


def test_worktrees_and_subfolders_share_a_project_and_namesakes_do_not(tmp_path):
    first, namesake, worktree = tmp_path / "a/api", tmp_path / "b/api", tmp_path / "fix"
    private = first / ".git/worktrees/fix"
    for folder in (private, namesake / ".git", worktree / "src", first / "src"):
        folder.mkdir(parents=True)
    (private / "commondir").write_text("../..\n")
    (worktree / ".git").write_text(f"gitdir: {private.as_posix()}\n")
    assert project_of(worktree / "src") == project_of(first / "src") == str(first.resolve())
    assert project_of(namesake) == str(namesake.resolve())


def test_a_submodule_and_a_plain_folder_are_their_own_projects(tmp_path):
    submodule, plain = tmp_path / "api/vendor", tmp_path / "notes"
    for folder in (tmp_path / "api/.git/modules/vendor", submodule, plain):
        folder.mkdir(parents=True)
    (submodule / ".git").write_text("gitdir: ../.git/modules/vendor\n")
    assert [project_of(submodule), project_of(plain)] == [
        str(submodule.resolve()),
        str(plain.resolve()),
    ]
