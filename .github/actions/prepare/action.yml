name: Prepare
description: Install uv, the pinned packages, what Qt needs on Linux, and the model.

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@v7
      with:
        python-version: "3.11"
    - if: runner.os == 'Linux'
      shell: bash
      run: >
        sudo apt-get update &&
        sudo DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends
        xvfb xauth fonts-dejavu-core fonts-noto-cjk libdbus-1-3 libegl1 libfontconfig1 libgl1
        libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0
        libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0
    - shell: bash
      run: |
        uv venv
        uv pip install --constraints packaging/constraints.txt --editable . --group dev
        echo UV_NO_SYNC=1 >> "$GITHUB_ENV"
    - uses: actions/cache@v5
      with:
        key: model-${{ runner.os }}-${{ hashFiles('core/mnemo/model/*.py') }}
        path: |
          ~/.cache/mnemo/models
          ~/Library/Caches/mnemo/models
          ~/AppData/Local/mnemo/Cache/models
    - shell: bash
      run: uv run mnemo reindex
