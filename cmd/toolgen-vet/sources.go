package main

import (
	"crypto/sha256"
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis"
)

// sources keeps go vet's cached findings fresh. The go command reuses a package's findings until the
// export data or the facts of its imports change, and export data has neither comments nor unexported constants.
var sources = &analysis.Analyzer{
	Name:             "toolgensources",
	Doc:              "make go vet check a package again when a comment changes in a package that it imports",
	FactTypes:        []analysis.Fact{new(digest)},
	RunDespiteErrors: true,
	Run: func(pass *analysis.Pass) (any, error) {
		hash := sha256.New()
		for _, file := range pass.Files {
			content, err := os.ReadFile(pass.Fset.File(file.FileStart).Name())
			if err != nil {
				return nil, err
			}
			hash.Write(content)
		}
		// A package's fact reaches only those that import it directly.
		for _, imported := range pass.Pkg.Imports() {
			var theirs digest
			pass.ImportPackageFact(imported, &theirs)
			hash.Write(theirs.Sum)
		}
		pass.ExportPackageFact(&digest{hash.Sum(nil)})
		return nil, nil
	},
}

// digest is of the source of a package, and of all that it imports.
type digest struct{ Sum []byte }

func (*digest) AFact() {}

func (d *digest) String() string { return fmt.Sprintf("source %x", d.Sum) }
