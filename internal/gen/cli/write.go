package cli

import (
	"bytes"
	"crypto/rand"
	"os"
	"path/filepath"

	"github.com/toolgen/toolgen/gen"
)

// writeFiles puts the files in place. It stages them all first, so that a fault
// in writing changes nothing, and a reader never sees half a file.
func writeFiles(files []gen.File) error {
	staged := map[string]string{}
	defer func() {
		for _, temporary := range staged {
			_ = os.Remove(temporary) // Most have been renamed by now.
		}
	}()
	for _, file := range files {
		if file.Content == nil {
			continue
		}
		// An untouched file wakes no watcher.
		if existing, err := os.ReadFile(file.Path); err == nil && bytes.Equal(existing, file.Content) {
			continue
		}
		// The go command ignores a name that starts with a dot.
		staged[file.Path] = filepath.Join(filepath.Dir(file.Path), ".toolgen-"+rand.Text())
		if err := os.WriteFile(staged[file.Path], file.Content, 0o666); err != nil {
			return err
		}
	}
	for _, file := range files {
		var err error
		if temporary := staged[file.Path]; temporary != "" {
			err = os.Rename(temporary, file.Path)
		} else if file.Content == nil {
			err = os.Remove(file.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
