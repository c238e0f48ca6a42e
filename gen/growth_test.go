package gen_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

func emptyModule(t *testing.T) string {
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), "module example.test/app\n\ngo 1.26.0\n")
	return dir
}

// sharedTypes are alike in name or in content, and sharingTools use them in several ways each.
const sharedTypes = `package app

import (
	"context"

	"example.test/app/shop"
)

var _ shop.Item

type Page struct {
	// The number of the page to return, of which the first is number one.
	//tool:minimum 1
	Number int
	// The most results that the page is to have, if there are that many.
	//tool:minimum 1
	Size int
}
type Sheet Page
type Item struct{ Name string; Price Money }
type item struct{ Code int }
type Box[T any] struct{ V T }
type BoxItem struct{ Other bool }

//tool:approvalWhen large
type Cents int
type Money struct{ Amount Cents; Parts []Part }
type Part struct{ N int }

func (Part) Validate() error { return nil }
func large(context.Context, Cents) bool { return true }

//tool:enum
type Level int
const Low, Middle, High Level = 0, 1, 2
type Narrow struct {
	//tool:enum low high
	Level Level
}

//tool:oneOf Part Words
type Either any
type Words []string
`

var sharingTools = []string{
	"func F(Page) (p Page) { return }", "func F(Sheet) (p []Page) { return }", "func F(Page) {}", "func F(p Page, s Sheet) {}",
	"func F(Item) (i Item) { return }", "func F(item) (i item) { return }", "func F(shop.Item) (i shop.Item) { return }",
	"func F(Box[Item]) {}", "func F(Box[shop.Item]) {}", "func F(BoxItem) {}", "func F(Money) {}", "func F(a, b Money) {}",
	"func F(l Level) Level { return l }", "func F(Narrow) {}", "func F(e Either, n int) {}",
	"//tool:resultFields Name\nfunc F() (i Item) { return }", "//tool:resultFields Price\nfunc F() (i Item) { return }",
}

func TestAddingAToolRenamesNothing(t *testing.T) {
	const histories = 4
	dir, random := emptyModule(t), rand.New(rand.NewPCG(1, 2))
	writeFile(t, filepath.Join(dir, "shop", "shop.go"), "package shop\n\ntype Item struct{ SKU string }\n")
	for history := range histories {
		var tools []string
		for step, n := range random.Perm(len(sharingTools)) {
			tool := fmt.Sprintf("\n//tool:name tool_%d\n%s\n", n, strings.Replace(sharingTools[n], "F(", fmt.Sprintf("F%d(", n), 1))
			tools = slices.Insert(tools, random.IntN(step+1), tool)
			writeFile(t, filepath.Join(dir, fmt.Sprint(history, "_", step), "tools.go"), sharedTypes+strings.Join(tools, ""))
		}
	}
	files, findings, err := gen.Generate(t.Context(), gen.Config{Dir: dir}, "./...")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
	declared := map[string]map[string]string{}
	for _, file := range files {
		declared[filepath.Base(filepath.Dir(file.Path))] = declarations(t, file.Content)
	}
	for history := range histories {
		for step := 1; step < len(sharingTools); step++ {
			after := declared[fmt.Sprint(history, "_", step)]
			for name, text := range declared[fmt.Sprint(history, "_", step-1)] {
				require.Equal(t, text, after[name], "%s, at step %d of history %d", name, step, history)
			}
		}
		all := declared[fmt.Sprint(history, "_", len(sharingTools)-1)]
		assert.Greater(t, len(all), 3*len(sharingTools))
		assert.Equal(t, declared[fmt.Sprint("0_", len(sharingTools)-1)], all)
	}
}

// declarations returns the text of each declaration that is not about all the tools, by its name.
func declarations(t *testing.T, source []byte) map[string]string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	require.NoError(t, err)
	found := map[string]string{}
	text := func(node ast.Node) string {
		return string(source[node.Pos()-file.FileStart : node.End()-file.FileStart])
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil && decl.Name.Name != "NewTools" {
				found[decl.Name.Name] = text(decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
					found[value.Names[0].Name] = text(value)
				} else if ok {
					found[value.Names[0].Name] = "a constant" // A part of a schema may have become another one.
				}
			}
		}
	}
	delete(found, "_")
	return found
}

func TestAllocationsGrowInStepWithTheTools(t *testing.T) {
	const each = `
//tool:enum
type Kind# string
const A#, B# Kind# = "a", "b#"
type Request# struct{ Kind Kind# }
func (Request#) Validate() error { return nil }

// Opens a return request for a delivered order at branch #.
//
//tool:name open_#
func Open#(r Request#) Request# { return r }
`
	allocated := func(tools int) float64 {
		config := gen.Config{Dir: emptyModule(t)}
		for i := range tools {
			writeFile(t, filepath.Join(config.Dir, fmt.Sprintf("tool%d.go", i)), "package app\n"+strings.ReplaceAll(each, "#", strconv.Itoa(i)))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := gen.Check(t.Context(), config)
		require.NoError(t, err)
		lock, _, err := gen.Lock(t.Context(), config)
		require.NoError(t, err)
		base := filepath.Join(config.Dir, "tools.lock.json")
		writeFile(t, base, string(lock))
		findings, err := gen.Diff(t.Context(), config, base)
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		require.Empty(t, findings)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	ratio := allocated(500) / allocated(50)
	t.Log(ratio)
	assert.Less(t, ratio, 12.0)
}

// There are 2⁴⁰ ways down to the innermost struct, so this ends only if they are not walked one by one.
func TestADeepDiamondOfEmbeddingIsRefused(t *testing.T) {
	for depth, want := range map[int]string{4: "", 40: "embeds structs along more than"} {
		source := fmt.Sprintf("package app\n\ntype T%d struct{ N int }\n\n//tool:name f\nfunc F(T0) (echo T0) { return }\n", depth)
		for i := range depth {
			source += fmt.Sprintf("type T%[1]d struct{ *L%[1]d; *R%[1]d; N%[1]d int }\ntype L%[1]d struct{ *T%[2]d }\ntype R%[1]d struct{ *T%[2]d }\n", i, i+1)
		}
		dir := emptyModule(t)
		writeFile(t, filepath.Join(dir, "tools.go"), source)
		_, findings, err := gen.Generate(t.Context(), gen.Config{Dir: dir})
		require.NoError(t, err)
		if want == "" {
			assert.NoError(t, findings.Err())
		} else {
			assert.ErrorContains(t, findings.Err(), want)
		}
	}
}
