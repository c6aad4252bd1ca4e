# shellcheck shell=bash disable=SC2034
# What the scripts of this folder share. They source it from the top of the checkout. It suits macOS's Bash 3.2.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/quartobase
# conda-forge does not match the versions of Rust's compiler and its libraries itself.
conda_rust=1.94.0

case $(uname) in
Darwin) system=macos ;;
MINGW* | MSYS* | CYGWIN*) system=windows ;;
*) system=linux ;;
esac
conda_platform=linux-$(uname -m | sed s/x86_64/64/)

say() { echo "${0##*/}: $*" >&2; }
fail() { echo "error: $*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }

# Prints Cargo's build folder in full.
target_folder() { mkdir -p "${CARGO_TARGET_DIR:-target}" && (cd "${CARGO_TARGET_DIR:-target}" && pwd); }

# Installs Debian packages, after asking if that takes sudo and a person is there.
install_packages() {
    local sudo=() answer
    if ! has apt-get; then
        say "please install the equivalents of these Debian packages, then run this again: $*"
        exit 1
    fi
    if ((EUID != 0)); then
        [[ -n ${CI:-} ]] || read -r -p "${0##*/}: install $* with sudo apt-get? [y/N] " answer || answer=n
        if [[ ${answer-y} != [yY]* ]]; then
            say "nothing was installed; to do it yourself: sudo apt-get install $*"
            exit 1
        fi
        sudo=(sudo)
    fi
    say "installing $*"
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_conda FOLDER PACKAGE...
from_conda() {
    local conda folder=$1
    shift
    [[ ! -e $folder/installed ]] || return 0
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    say "installing $* from conda-forge into $folder"
    rm -rf "$folder"
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 &&
        touch "$folder/installed"
}

# The oldest glibc that a release runs on, and a folder with it and with compilers for it. That is as old as numpy's wheels
# go, and 2.17 runs some of RocksDB's destructors twice at exit.
glibc=2.28
glibc_folder=$cache/glibc-$glibc
install_old_glibc() {
    from_conda "$glibc_folder" "gxx_impl_$conda_platform" "sysroot_$conda_platform=$glibc" || fail "this needs micromamba"
}

# on_old_glibc PROGRAM ARGUMENT...
on_old_glibc() {
    local libraries
    libraries=$(echo "$glibc_folder"/*/sysroot/lib64)
    "$libraries/ld-$glibc.so" --library-path "$libraries:$glibc_folder/lib" "$@"
}

# Prints the folder of a virtual environment's programs.
programs_of() { if [[ $system == windows ]]; then echo "$1/Scripts"; else echo "$1/bin"; fi; }

# Prints PATH less its folders that hold Rust.
path_without_rust() {
    local folder kept='' IFS=:
    for folder in $PATH; do
        [[ -x $folder/cargo || -x $folder/rustc ]] || kept+=:$folder
    done
    echo "${kept#:}"
}

# Prints the browser for the page's tests.
find_chromium() {
    local name
    [[ -z ${CHROMIUM:-} ]] || { command -v "$CHROMIUM" || fail "CHROMIUM is $CHROMIUM, which is not a program"; return; }
    for name in chromium chromium-browser google-chrome google-chrome-stable \
        {,"$HOME"}/Applications/{Chromium.app/Contents/MacOS/Chromium,"Google Chrome.app/Contents/MacOS/Google Chrome"}; do
        command -v "$name" && return
    done
    return 1
}
