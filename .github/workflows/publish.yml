name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Install the toolchain
        run: |
          rustup update stable
          rustup target add wasm32-unknown-unknown
          cargo install wasm-bindgen-cli --version "$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' web/Cargo.toml)"
      - run: web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist
      - id: deployment
        uses: actions/deploy-pages@v5

  # The C runtime is linked in on Linux and Windows, so the program does not need the one that built it.
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, name: ekd-linux-x86_64, target: x86_64-unknown-linux-musl, file: ekd }
          - { runner: macos-latest, name: ekd-macos-arm64, target: aarch64-apple-darwin, file: ekd }
          - { runner: windows-latest, name: ekd-windows-x86_64, target: x86_64-pc-windows-msvc, file: ekd.exe }
    runs-on: ${{ matrix.runner }}
    env:
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      BUILT: target/${{ matrix.target }}/dist
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup update --no-self-update stable && rustup target add ${{ matrix.target }}
      - run: cargo build --locked --profile dist --target ${{ matrix.target }}
      - run: '"$BUILT/${{ matrix.file }}" --replay sessions/fortune.ekds'
      - run: tar -czf ${{ matrix.name }}.tar.gz LICENSE sessions themes -C "$BUILT" ${{ matrix.file }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}.tar.gz

  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: PyO3/maturin-action@v1
        with:
          args: --manifest-path python/Cargo.toml --profile python --out wheels
          manylinux: "2_28"
          rust-toolchain: stable
      - run: python -m pip install --no-deps wheels/*.whl && python -m ekd --replay sessions/fortune.ekds
      - uses: actions/upload-artifact@v7
        with:
          name: ekd-wheel-${{ matrix.runner }}
          path: wheels/*.whl

  release:
    if: github.ref_type == 'tag'
    needs: [program, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: ekd-*
          merge-multiple: true
      # A tag that was made on the site has its release already.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" --clobber ekd-*.tar.gz ekd-*.whl
