# shellcheck shell=bash
# For the scripts beside it, on Debian: installs tools, and builds for other systems.

# Each argument is a program and the package that provides it, as in `cc:gcc`.
need_programs() {
    local pair missing=()
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    [ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}"
}

install_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "$@"
}

# The arguments are pip's. The programs end up in `target/python/bin`.
need_python_tools() {
    need_programs python3:python3
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    python3 -m venv target/python
    target/python/bin/pip install --quiet "$@"
}

# Installs conda-forge's packages in a folder, unless that exists. Further arguments are micromamba's.
need_conda_packages() {
    local folder=$1
    shift
    [ -d "$folder" ] || micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >&2
}

# Runs a command that takes `--target`, as in `for_target aarch64-apple-darwin cargo check`. Where
# rustup cannot fetch the target's standard library, cargo builds that from its source.
for_target() {
    local target=$1 program=$2 action=$3
    shift 3
    if rustup target add "$target" >/dev/null 2>&1; then
        "$program" "$action" --target "$target" "$@"
        return
    fi
    local version source
    version=$(rustc --version | cut -d ' ' -f 2)
    source=$PWD/target/rust-src-$version
    need_conda_packages "$source" --no-deps "rust-src=$version"
    RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std \
        __CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library \
        "$program" "$action" --target "$target" "$@"
}
