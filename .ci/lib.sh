# What the scripts in this folder share. Sourcing it moves to the checkout's root, and makes the temporary folder $work.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export GOWORK=off
checkout=$PWD
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

die() {
	echo "${0##*/}: $*" >&2
	exit 2
}

# published prints the folder of each module that a release tags.
published() { printf '%s\n' . runtime/adapter/*/go.mod | sed 's|/go.mod$||'; }

# copy_tree FOLDER [MODULE] copies the working tree, with its uncommitted files, and gives the copy that module path.
copy_tree() {
	mkdir -p "$1"
	git -C "$checkout" ls-files -z --cached --others --exclude-standard |
		while IFS= read -r -d '' file; do [[ ! -e $checkout/$file ]] || printf '%s\0' "$file"; done |
		tar -C "$checkout" --null -T - -cf - | tar -C "$1" -xf -
	[[ ${2-$module} == "$module" ]] || go -C "$checkout" run ./internal/release/cmd/rename "$1" "$2"
}
