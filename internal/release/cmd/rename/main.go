// Command rename gives a copy of the repository another module path, so that CI can compare it with an earlier release.
package main

import (
	"log"
	"os"

	"github.com/toolgen/toolgen/internal/release"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: rename FOLDER MODULE")
	}
	if err := release.Rename(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
