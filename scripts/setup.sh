# Sourced by the other scripts. Moves to the project's root and activates .venv, which it
# makes on first use and brings up to date whenever the requirements change.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

wanted=$(pwd; cat pyproject.toml envs/constraints.txt)
if [[ ! -f .venv/installed || $(<.venv/installed) != "$wanted" ]]; then
  python=${PYTHON:-python3}
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "partiforce needs Python 3.11 or later; name one with PYTHON=/path/to/python" >&2
    exit 1
  }
  echo "Setting up .venv; this takes a few minutes the first time." >&2
  "$python" -m venv .venv
  .venv/bin/python -m pip install --quiet --constraint envs/constraints.txt --editable '.[dev]'
  printf '%s\n' "$wanted" >.venv/installed
fi
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH"
