package cli

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/toolgen/toolgen/gen"
)

// temporaryPrefix starts with a dot, so that the go command ignores the file.
const temporaryPrefix = ".toolgen-"

var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[A-Z2-7]{26,}$`)

// writeFiles puts the files in place. It stages them all first, so that a failure
// to write changes nothing, and a reader never sees half a file.
func writeFiles(files []gen.File) error {
	var updates []*update
	for _, file := range files {
		path, err := followLinks(file.Path)
		if err != nil {
			return err
		}
		removeTemporaryFiles(filepath.Dir(path))
		// An untouched file wakes no watcher.
		if existing, err := os.ReadFile(path); file.Content != nil && (err != nil || !bytes.Equal(existing, file.Content)) {
			updates = append(updates, &update{path: path, content: file.Content})
		}
	}
	defer func() {
		for _, u := range updates {
			_ = os.Remove(u.temporary) // Most have been renamed by now.
		}
	}()
	for _, u := range updates {
		if err := u.stage(); err != nil {
			return err
		}
	}
	for _, u := range updates {
		if err := u.commit(); err != nil {
			return err
		}
	}
	for _, file := range files {
		if file.Content == nil {
			if err := os.Remove(file.Path); err != nil {
				return err
			}
		}
	}
	return nil
}

// update is new content for a file.
type update struct {
	path, temporary string
	content         []byte
}

func (u *update) stage() error {
	u.temporary = filepath.Join(filepath.Dir(u.path), temporaryPrefix+rand.Text())
	return os.WriteFile(u.temporary, u.content, 0o666)
}

func (u *update) commit() error {
	for {
		err := os.Rename(u.temporary, u.path)
		if _, staged := os.Lstat(u.temporary); err == nil || staged == nil {
			return err
		}
		// Another run has taken it for a leftover. Each does so once, so this ends.
		if err := u.stage(); err != nil {
			return err
		}
	}
}

// removeTemporaryFiles removes what a killed run left in a directory. Failing to is no reason to stop.
func removeTemporaryFiles(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if temporaryName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// followLinks returns the file that a path leads to, which need not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		// Split, unlike Dir, leaves a ".." that follows a link for the system to resolve.
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		if info, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path
		}
	}
	return "", fmt.Errorf("%s: too many symbolic links", path)
}
