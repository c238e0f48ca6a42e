package codec

import "github.com/toolgen/toolgen/internal/wire"

// Failed reports whether err is an error. A nil *tool.Error is none, though it is not nil as an error.
func Failed(err error) bool {
	return err != nil && err != wire.NilError //nolint:errorlint // An error that wraps it is an error.
}
