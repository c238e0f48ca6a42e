package release

import (
	"bytes"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

// rewrite passes each text file under dir through edit. Names are from dir, and have slashes.
func rewrite(dir string, edit func(name string, text []byte) ([]byte, error)) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() || name == ".git" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || bytes.IndexByte(text, 0) >= 0 {
			return err
		}
		edited, err := edit(name, text)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		case bytes.Equal(edited, text):
			return nil
		}
		return os.WriteFile(filepath.Join(dir, name), edited, 0o666)
	})
}

func readModule(dir string) (*modfile.File, error) {
	name := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(name, text, nil)
	if err == nil && file.Module == nil {
		return nil, fmt.Errorf("%s names no module", name)
	}
	return file, err
}

// Rename changes the module path throughout the files in dir, which is a copy of the repository.
// It leaves binary files, and the API baselines, which are compared under the path that they were saved with.
func Rename(dir, to string) error {
	root, err := readModule(dir)
	if err != nil {
		return err
	}
	from := root.Module.Mod.Path
	return rewrite(dir, func(name string, text []byte) ([]byte, error) {
		renamed := []byte(replacePath(string(text), from, to))
		switch {
		case strings.HasSuffix(name, ".pb.go") && descriptorHas(text, from):
			return nil, fmt.Errorf("its descriptor holds %s after its length; give protoc the import path with M, and not in go_package", from)
		case bytes.Equal(renamed, text) || strings.HasPrefix(name, "testdata/api/"):
			return text, nil
		case path.Ext(name) == ".go" && !strings.Contains("/"+name, "/testdata/"):
			return format.Source(renamed) // The imports may sort differently now.
		}
		return renamed, nil
	})
}

func descriptorHas(source []byte, modulePath string) bool {
	return regexp.MustCompile(`[^"]` + regexp.QuoteMeta(modulePath)).Match(source)
}

// The text next to a path that shows it to be part of a longer name.
var (
	longerBefore = regexp.MustCompile(`(^|[^\\])[\w.~-]$`) // but not the n of \n
	longerAfter  = regexp.MustCompile(`^\.?[\w~-]`)
)

// replacePath replaces a module's path where it stands alone, or starts the path of a package.
func replacePath(text, from, to string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, from)
		b.WriteString(before)
		switch {
		case !found:
			return b.String()
		case longerBefore.MatchString(before[max(0, len(before)-2):]) || longerAfter.MatchString(after):
			b.WriteString(from)
		default:
			b.WriteString(to)
		}
		text = after
	}
}

// requireVersion makes each module require this version of the repository's others. Their replace
// lines stay: go get ignores those of a dependency, and in a clone they keep the modules together.
func requireVersion(dir, modulePath, version string) error {
	return rewrite(dir, func(name string, text []byte) ([]byte, error) {
		if path.Base(name) != "go.mod" {
			return text, nil
		}
		file, err := modfile.Parse(name, text, nil)
		if err != nil {
			return nil, err
		}
		for _, r := range file.Require {
			if r.Mod.Path == modulePath || strings.HasPrefix(r.Mod.Path, modulePath+"/runtime/adapter/") {
				if err := file.AddRequire(r.Mod.Path, version); err != nil {
					return nil, err
				}
			}
		}
		file.SortBlocks()
		file.Cleanup()
		return file.Format()
	})
}

// A page has the text for after the first release in a comment, below the text that it replaces.
var unpublished = regexp.MustCompile(`(?s)<!-- Until the first release: -->\n.*?<!-- From the first release:\n(.*?)-->\n`)

func publishDocs(dir, modulePath string) error {
	return rewrite(dir, func(name string, text []byte) ([]byte, error) {
		if path.Ext(name) != ".md" {
			return text, nil
		}
		text = unpublished.ReplaceAll(text, []byte("$1"))
		switch command := "go get -tool " + modulePath + "/cmd/toolgen@latest"; {
		case bytes.Contains(text, []byte("<!-- Until the first")) || bytes.Contains(text, []byte("<!-- From the first")):
			return nil, fmt.Errorf("its comments do not match %s", unpublished)
		case (name == "README.md" || name == "docs/install.md") && !bytes.Contains(text, []byte(command)):
			return nil, fmt.Errorf("it would not say to run %s", command)
		}
		return text, nil
	})
}
