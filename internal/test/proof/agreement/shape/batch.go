package shape

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Module is the path of the module that a batch is compiled in. It lies here so that it may import its neighbours.
const Module = "github.com/toolgen/toolgen/internal/test/proof/trial"

const agreement = "github.com/toolgen/toolgen/internal/test/proof/agreement"

// Batch is many tools, for one compile.
type Batch struct {
	Tools        []Tool
	Files        map[string]string // by their paths in Module
	Declarations int
}

// Tool is one random tool.
type Tool struct {
	Name         string
	Args, Result *Type

	// These are set only in a guarded batch.
	Parameters bool // the fields of Args are its parameters
	Previewed  bool
	Judged     bool // it has an approvalWhen of its own
}

type builder struct {
	*rand.Rand
	source       *strings.Builder // of the package being written
	qualifier    string           // what the tools put before that package's names
	names        int
	declarations int

	reach
	reflected []string // the types that the oracle cannot reach from a field

	guarded, secrets bool   // give types guards; secret among them
	codecs           string // directives for the package clause
	injectedTypes    []*Injection
	foreignInjected  []*Type
}

// reach is what the type that is being made may hold.
type reach struct {
	plain      bool    // keep to what encoding/json reads and writes in the same way
	open       []*Type // the named structs and unions that are being made
	reusable   []*Type
	embeddable []*Type
	generics   []func(*Type) *Type
}

// New returns the batch that a seed gives.
func New(seed uint64, tools int) *Batch { return newBatch(seed, tools, false) }

// NewGuarded is New with guards on the types, and tools that call fixture.Watcher.
func NewGuarded(seed uint64, tools int) *Batch { return newBatch(seed, tools, true) }

func newBatch(seed uint64, tools int, guarded bool) *Batch {
	var other, own strings.Builder
	b := &builder{Rand: rand.New(rand.NewPCG(seed, 0)), source: &other, qualifier: "other.", guarded: guarded}
	var foreign, foreignStructs []*Type
	for i := range 2 + tools/4 {
		b.plain, b.reusable, b.embeddable, b.generics = i%2 == 0, nil, nil, nil
		b.secrets = guarded && b.chance(30)
		foreign = append(foreign, b.name(b.anyType(2)))
		foreignStructs = append(foreignStructs, b.embeddedStruct(1))
		if guarded && i%2 == 1 {
			b.foreignInjected = append(b.foreignInjected, b.injectedInto(1))
		}
	}
	batch := &Batch{}
	b.source, b.qualifier = &own, ""
	for i := range tools {
		b.plain, b.generics = b.chance(40), nil
		b.reusable, b.embeddable = []*Type{pick(b.Rand, foreign...)}, []*Type{pick(b.Rand, foreignStructs...)}
		add := b.tool
		if guarded {
			add, b.plain, b.secrets = b.guardedTool, false, b.chance(60)
		}
		batch.Tools = append(batch.Tools, add("t"+strconv.Itoa(i)))
	}
	entry := map[bool]string{false: "Main", true: "Guards"}[guarded]
	var registry strings.Builder
	for _, name := range slices.Compact(slices.Sorted(slices.Values(b.reflected))) {
		fmt.Fprintf(&registry, "\t%q: new(%s),\n", name, name)
	}
	batch.Declarations = b.declarations
	batch.Files = map[string]string{
		"other/other.go": "package other\n" + imports + strings.ReplaceAll(other.String(), "other.", ""),
		"tools/tools.go": b.codecs + toolsHead + imports + anchor + own.String() + "\nvar Types = map[string]any{\n" + registry.String() + "}\n",
		"main.go":        fmt.Sprintf(mainFile, entry, seed, tools),
	}
	batch.Files["other/other.go"] += "\ntype Anchor int\n"
	return batch
}

const (
	toolsHead = `//tool:codec fixture.DecodeToken fixture.EncodeToken
//tool:codec fixture.DecodeSeries fixture.EncodeSeries
package tools

import "` + Module + `/other"
`
	anchor  = "\ntype _ other.Anchor\n" // uses the import, and ends the head of the file
	imports = `
import (
	"context"
	"database/sql"
	"encoding/json"
	"math/big"
	"net/netip"
	"net/url"
	"time"

	"` + agreement + `/fixture"
)

var _ func(context.Context, sql.NullBool, json.Number, *big.Int, netip.Addr, url.URL, time.Time, fixture.Pair)
`
	mainFile = `package main

import (
	"` + agreement + `/oracle"
	"` + Module + `/tools"
)

func main() { oracle.%s(%d, %d, tools.NewTools(), tools.Types) }
`
)

func (b *builder) tool(name string) Tool {
	var args *Type
	var params, value string
	switch n := b.IntN(100); {
	case n < 10:
		args, params, value = b.plainParameters()
	case n < 11:
		args = b.repetitive()
	case n < 12:
		args = b.wide()
	default:
		args = b.namedStruct(3, nil)
	}
	if params == "" {
		params, value = "a "+args.Go, "&a"
		if b.chance(20) {
			params, value = "a *"+args.Go, "a"
		}
	}
	result := args
	if b.chance(35) {
		result = b.name(b.anyType(2))
	}
	b.reflected = append(b.reflected, args.Go, result.Go)
	fmt.Fprintf(b.source, "\n// Reports its arguments to the probe.\n//\n//tool:name %s\nfunc %s(ctx context.Context, %s) %s { return fixture.Run[%[4]s](ctx, %s) }\n",
		name, strings.ToUpper(name), params, result.Go, value)
	return Tool{Name: name, Args: args, Result: result}
}

// plainParameters returns a list of parameters, and a struct that the tool gathers them into for the probe.
func (b *builder) plainParameters() (args *Type, params, value string) {
	var fields []*field
	var list []string
	names := []string{"first", "second", "third"}[:2+b.IntN(2)]
	for _, name := range names {
		t := b.settle(b.anyType(1))
		fields, list = append(fields, &field{goName: strings.ToUpper(name), name: name, t: t}), append(list, name+" "+t.Go)
	}
	args = b.define(structOf(fields))
	return args, strings.Join(list, ", "), "&" + args.Go + "{" + strings.Join(names, ", ") + "}"
}

func (b *builder) chance(percent int) bool { return b.IntN(100) < percent }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (b *builder) fresh(prefix string) string {
	b.names++
	return prefix + strconv.Itoa(b.names)
}

func comments(directives []directive) (lines string) {
	for _, d := range directives {
		lines += strings.TrimSpace("//tool:"+d.name+" "+d.argument) + "\n"
	}
	return lines
}

func (b *builder) declare(name, spec string, directives []directive) {
	b.declarations++
	fmt.Fprintf(b.source, "\n%stype %s %s\n", comments(directives), name, spec)
}

// declareAs writes t's directives on a declaration, and returns the declared type.
func (b *builder) declareAs(t *Type, name, equals string) *Type {
	kind := withMethods
	if equals != "" || t.Kind == Pointer || t.Kind == Any {
		kind = withoutMethods
	}
	guards, directives := b.guard(name, kind)
	b.declare(name, equals+t.Go, slices.Concat(t.pending, directives))
	named := *t
	named.Guards = slices.Concat(t.Guards, guards)
	named.Go, named.Schema, named.pending, named.literal = b.qualifier+name, maps.Clone(t.Schema), nil, false
	named.quotable = t.quotable && (t.Kind != Pointer || equals != "")
	return &named
}

func (b *builder) define(t *Type) *Type { return b.declareAs(t, b.fresh("T"), "") }

// name declares t as a defined type or an alias.
func (b *builder) name(t *Type) *Type {
	if t.literal && b.chance(75) {
		return b.define(t)
	}
	return b.declareAs(t, b.fresh("T"), "= ")
}

// settle returns t with no directives left for a field to carry.
func (b *builder) settle(t *Type) *Type {
	if len(t.pending) == 0 {
		return t
	}
	return b.name(t)
}

// decoys are values for a declaration to give, and its use to replace. Any mix of them can be satisfied.
var decoys = map[string]string{"minimum": "3", "maximum": "3", "minLength": "3", "maxLength": "3", "maxItems": "0", "pattern": "^abc$"}

// override shares t's keywords between a declaration and its use, or declares one wrong for the use to replace.
func (b *builder) override(t *Type) *Type {
	all, i := t.pending, b.IntN(len(t.pending))
	switch name := all[i].name; {
	case slices.ContainsFunc(all, func(d directive) bool { return d.name == "type" }): // The others depend on it.
		return t
	case t.Elem == nil && b.chance(50):
		t.pending, all = all[:i], all[i:]
	case decoys[name] != "" && (t.Elem == nil || name == "maxItems"): // An element may have declared bounds that a decoy would cross.
		t.pending, t.decoyed = []directive{{name, decoys[name]}}, true
	default:
		return t
	}
	t = b.name(t)
	t.pending = all
	return t
}

// anyType returns a type that nests up to depth levels.
func (b *builder) anyType(depth int) *Type {
	var t *Type
	switch n := b.IntN(100); {
	case n < 7 && len(b.reusable) > 0:
		return pick(b.Rand, b.reusable...)
	case depth <= 0, n < 52 && (!b.guarded || n < 30):
		t = b.leaf()
	case n < 80:
		t = b.container(depth - 1)
	case n < 86 && !b.plain:
		t = b.union(depth - 1)
	default:
		t = b.anyStruct(depth - 1)
	}
	switch n := b.IntN(100); {
	case n < 20, b.guarded && n > 65: // Only a declared type can have a guard.
		t = b.name(t)
	case n < 30 && len(t.pending) > 0:
		t = b.override(t)
	}
	if len(t.pending) == 0 {
		b.reusable = append(b.reusable, t)
	}
	return t
}
