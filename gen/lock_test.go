package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

// edit is a package before and after a change, which its source marks as «before¦after». The tool is named TOOL.
// Each direction expects a break that says the text, or no break if the text is empty.
type edit struct{ source, forward, back string }

var marks = regexp.MustCompile(`(?s)«(.*?)¦(.*?)»`)

const prelude = `package app

import (
	"context"
	"encoding/json"
	"net/netip"
	"time"
)

var _ func(context.Context, json.Number, netip.Addr, time.Time)

type Email string

func (*Email) UnmarshalText([]byte) error { return nil }
func (Email) MarshalText() ([]byte, error) { return nil, nil }
func User(context.Context) string { return "" }
func Admin(context.Context) string { return "" }
`

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
}

// writeSide makes a module with a package for each edit, so that the go command runs once for them all.
func writeSide(t *testing.T, edits []edit, side string) gen.Config {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), "module example.test/app\n\ngo 1.26.0\n")
	for i, e := range edits {
		source := strings.NewReplacer("TOOL", fmt.Sprintf("t%d_", i), "'", "`", ";;", "\n").Replace(marks.ReplaceAllString(e.source, side))
		head, body, found := strings.Cut(source, "PACKAGE")
		if !found {
			head, body = "", source
		}
		writeFile(t, filepath.Join(dir, fmt.Sprint("p", i), "tools.go"), head+prelude+body+"\n")
	}
	return gen.Config{Dir: dir}
}

func checkEdits(t *testing.T, edits []edit) {
	t.Setenv("GOWORK", "off")
	sides := []gen.Config{writeSide(t, edits, "$1"), writeSide(t, edits, "$2")}
	for from, config := range sides {
		locked, findings, err := gen.Lock(t.Context(), config, "./...")
		require.NoError(t, err)
		require.NoError(t, findings.Err())
		assert.NotContains(t, string(locked), config.Dir)
		base := filepath.Join(config.Dir, "tools.lock.json")
		writeFile(t, base, string(locked))

		findings, err = gen.Diff(t.Context(), sides[1-from], base, "./...")
		require.NoError(t, err)
		for i, e := range edits {
			var breaks []string
			for _, f := range findings {
				if f.Severity == gen.Error && strings.Contains(f.Message, fmt.Sprintf("t%d_", i)) {
					breaks = append(breaks, f.Message)
				}
			}
			if want := []string{e.forward, e.back}[from]; want == "" {
				assert.Empty(t, breaks, "from side %d of\n%s", from, e.source)
			} else {
				assert.Contains(t, strings.Join(breaks, "\n"), want, "from side %d of\n%s", from, e.source)
			}
		}
	}
}

func directives(text string) string { return "//tool:name TOOL;;" + text + ";;func F() {}" }
func argument(field string) string {
	return "type A struct {;;" + field + ";;};;//tool:name TOOL;;func F(A) {};;"
}

func result(field string) string {
	return "type R struct {;;" + field + ";;};;//tool:name TOOL;;func F() (r R) { return };;"
}

func TestLockHoldsGuards(t *testing.T) {
	checkEdits(t, []edit{
		{directives("«//tool:approval¦//»"), "approval removed", ""},
		{directives("//tool:scope a «¦b»"), "scope b added", "scope b removed"},
		{directives("//tool:scope «a b¦b a»"), "", ""},
		{directives("//tool:alias TOOLa «TOOLb¦»"), "_b removed", ""},
		{"//tool:name «TOOLa¦TOOLb»;;//tool:alias «TOOLb¦TOOLa»;;func F() {}", "", ""},
		{"//tool:name «TOOL;;//tool:approval¦TOOLb;;//tool:alias TOOL»;;func F() {}", "approval removed", "removed without an alias"},
		{directives("«//tool:alias TOOLa¦//»") + ";;//tool:name TOOLb;;«//¦//tool:alias TOOLa»;;func G() {}", "_a removed", "_a removed"},
		{directives("//tool:timeout «5s¦1s»"), "", ""},
		{directives("//tool:«readOnly¦destructive»"), "hint readOnly true removed", "turns on retries"},
		{directives("//tool:«destructive false¦readOnly»"), "", "hint readOnly"},
		{directives("«//¦//tool:destructive»"), "hint destructive true added", ""},
		{directives("«//¦//tool:readOnly false»"), "", ""},
		{directives("//tool:idempotent «true¦false»"), "hint idempotent", ""},
		{directives("«//tool:openWorld false¦//»"), "hint openWorld", ""},

		{argument("«//tool:inject User¦//»;;Who string 'json:\"who,omitempty\"'"), "input who: inject User removed", "property removed"},
		{argument("«//tool:inject User¦//»;;Who string 'json:\"-\"'"), "inject User removed", ""},
		{argument("//tool:inject «User¦Admin»;;Who string"), "inject changed from User to Admin", "inject changed"},
		{argument("//tool:«inject User¦omit»;;Who string"), "inject User removed", ""},
		{argument("//tool:inject User;;«Who¦Customer» string"), "", ""},
		{argument("//tool:inject «Old¦New»;;Who string") + `func «Old¦New»(context.Context) string { return "" }`, "", ""},
		{argument("In struct {;;«//tool:inject User¦//»;;Who string 'json:\"-\"';;}"), "input In.Who: inject User removed", ""},
		{"//tool:name TOOL;;//tool:inject who «User¦Admin»;;func F(who string, n int) {}", "inject changed", "inject changed"},
		{argument("«//tool:omit¦//»;;Cost *int"), "input Cost: omit removed", "property removed"},
		{result("Lines []struct {;;«//tool:omit¦//»;;Cost int;;}"), "output Lines[].Cost: omit removed", "property removed"},
		{result("«//tool:omit¦//»;;Cost int «¦'json:\"cost\"'»"), "now the property cost", "property removed"},
		{result("«//tool:omit¦//»;;Secret") + "type Secret struct{ Key string }", "omit removed", "property removed"},
		{result("«//tool:omit;;Cost int¦»"), "", ""},

		{argument("N int") + "«¦func (A) Validate() error { return nil }»", "validate (A).Validate added", "validate (A).Validate removed"},
		{argument("E") + "type E struct{ N int };;«¦func (*E) Validate() error { return nil }»", "(E).Validate added", "(E).Validate removed"},
		{"type «A¦B» struct{ N int };;func («A¦B») Validate() error { return nil };;//tool:name TOOL;;func F(*«A¦B») {}", "", ""},
		{"type ID string;;«¦func (ID) Validate() error { return nil }»;;//tool:name TOOL;;func F(id ID, n int) {}", "input id: validate", "input id: validate"},
	})
}

func TestLockHoldsWhatACallMeans(t *testing.T) {
	const text = "func (*%[1]s) UnmarshalText([]byte) error { return nil };;"
	checkEdits(t, []edit{
		{argument("//tool:default «1¦2»;;N int"), "default changed from 1 to 2", "default changed"},
		{argument("//tool:default «1¦1.0»;;N float64"), "", ""},
		{argument("//tool:«optional¦default 2»;;N int"), "default 2 added", "default 2 removed"},
		{argument("«//¦//tool:default 2»;;N int"), "", "optional to required"},
		{argument("«¦//tool:default 2;;N int»"), "", "property removed"},
		{argument("«¦//tool:nullable;;»//tool:default 2;;N *int"), "null no longer gives the default", "null now gives the default"},
		{argument("V «struct{ N *int }¦map[string]int»"), "null, which meant absent", "no longer allowed"},

		{argument("V «int¦int64»"), "", ""},
		{argument("V «int32¦int64»"), "", "maximum"},
		{argument("//tool:minimum 0;;V «uint64¦int64»"), "from uint64 to int64, which accepts less", ""},
		{argument("//tool:minimum 0;;//tool:maximum 9;;V «uint64¦int64»"), "", ""},
		{argument("V «int64¦float64»"), "", "type changed"},
		{argument("//tool:exclusiveMinimum 0;;V «int64¦float64»"), "", "type changed"},
		{argument("//tool:exclusiveMaximum 9223372036854775807;;V «int64¦float64»"), "accepts less", "type changed"},
		{argument("V «json.Number¦float64»"), "accepts less", ""},
		{argument("V «int64¦int16» 'json:\",string\"'"), "accepts less", ""},
		{argument("V «float64¦float32» 'json:\",string\"'"), "accepts less", ""},
		{argument("V map[«int32¦int8»]bool"), "input V (keys): Go type", ""},
		{argument("V map[«string¦Email»]bool"), "input V (keys): decoder", ""},
		{argument("V «json.RawMessage¦any»"), "accepts less", ""},
		{argument("V «[]struct{ N int; S *string }¦any»"), "", "type changed"},
		{argument("V «[]json.Number¦any»"), "accepts less", "type changed"},
		{argument("V «any¦J»") + "type J struct{};;func (*J) UnmarshalJSON([]byte) error { return nil }", "(J).UnmarshalJSON added", "accepts less"},
		{argument("«//tool:format date-time;;V string¦V time.Time»"), "Go type changed to time.Time", ""},
		{argument("V netip.«Addr¦Prefix»"), "(net/netip.Prefix).UnmarshalText added", "(net/netip.Addr).UnmarshalText added"},
		{argument("V W") + "type W struct{ netip.«Addr¦Prefix» }", "netip.Prefix", "netip.Addr"},
		{argument("V «Old¦New»") + "type «Old¦New» string;;" + fmt.Sprintf(text, "«Old¦New»"), "", ""},
		{argument("V Old") + "type «Old¦Old = New;;type New» string;;" + fmt.Sprintf(text, "«Old¦New»"), "", ""},
		{argument("V «Email¦Phone»") + "type Phone string;;" + fmt.Sprintf(text, "Phone"), "(Phone).UnmarshalText added", "(Email).UnmarshalText added"},
		{argument("V «Old¦Email»;;W Email") + "«type Old string;;" + fmt.Sprintf(text, "Old") + "¦»", "(Email).UnmarshalText added", "(Old).UnmarshalText added"},
		{argument("V G[«int¦string»]") + "type G[T any] string;;" + fmt.Sprintf(text, "G[T]"), "(G[string])", "(G[int])"},
		{"«¦//tool:codec parse format;;»PACKAGE" + argument("V C") + `type C string;;func parse(string) (c C, err error) { return };;func format(C) string { return "" }`,
			"decoder parse added", ""},

		{result("S S") + `//tool:enum;;type S string;;const X S = «"paid"¦"settled"»`, `"paid" removed from the enum`, `"settled" removed`},
		{result("S []*S") + "//tool:enum;;type S int;;const (;;SLow S = iota;;«¦SHigh»;;)", "", `"high" removed`},
		{result("M map[S]int") + "//tool:enum;;type S int;;const «SLow¦SLeast» S = 1", `(keys): "low" removed`, `"least" removed`},
		{result("V «time.Duration¦string»"), "encoding changed from time.Duration", "encoding changed"},
		{result("V «string¦Email»"), "encoder (Email).MarshalText added", "encoder (Email).MarshalText removed"},
		{result("V «int32¦int64»"), "", ""},
		{"//tool:name TOOL;;func F() (r «string¦int») { return }", "type changed", "type changed"},
		{"type R struct{ N int };;//tool:name TOOL;;func F() (r «*¦»R) { return }", "an MCP client gets the object itself", "nullable"},
	})
}

func TestLockHoldsWhatLargeServersDeclare(t *testing.T) {
	const sources = "func Mine(context.Context) ([]string, error) { return nil, nil };;func All(context.Context) ([]string, error) { return nil, nil }"
	checkEdits(t, []edit{
		{directives("//tool:group a «b¦»"), "group b removed", ""},
		{"«//tool:group a;;¦»PACKAGE" + directives("//"), "group a removed", ""},
		{directives(`//tool:meta {"a":«1¦2»}`), "", ""},
		{argument("«//tool:enumFrom Mine¦//»;;V []string") + sources, "input V[]: enumFrom Mine removed", "enumFrom Mine added"},
		{argument("//tool:enumFrom «Mine¦All»;;V *string") + sources, "enumFrom All added", "enumFrom Mine added"},
		{"type R struct{ A, B struct{ X, Y int } };;//tool:name TOOL;;//tool:resultFields A.X «B¦B.X»;;func F() (r []R) { return }", "B.Y: property removed", "B.Y: no longer left out"},
		{"type R struct{ A, B int };;//tool:name TOOL;;«//tool:resultFields A¦//»;;func F() (r *R) { return }", "B: no longer left out", "B: property removed"},
		{"type R struct{ A, B«¦, C» int };;//tool:name TOOL;;//tool:resultFields A;;func F() (r R) { return }", "", ""},
		{"//tool:schema TOOL;;type S struct{ V «float64¦float32» }", "schema:", ""},
		{"«//tool:schema TOOL¦//»;;type S struct{ V int }", "_ removed", ""},
		{"//tool:schema TOOL;;type S struct{ V int };;«¦func (S) Validate() error { return nil }»", "(S).Validate added", "(S).Validate removed"},
	})
}

func TestLockHoldsWhatATagHides(t *testing.T) {
	checkEdits(t, []edit{
		{argument(`V int 'json:"«-¦v,omitempty»"'`), "omit removed", "v: property removed"},
		{argument(`W int«;;V int 'json:"-"'¦»`), "", ""},
		{`type E struct{ V int 'json:"«-¦v»"' };;type R struct{ *E };;//tool:name TOOL;;func F() (r R) { return }`, "omit removed", "v: property removed"},
	})
}

func TestLockHoldsOneofs(t *testing.T) {
	// message has b in a oneof, and a in the same one or outside it.
	message := func(oneof, signature string, moved bool) string {
		outside, inside := `A *string 'protobuf:"bytes,1,opt,name=a"'`, "//"
		if moved {
			outside, inside = "«"+outside+"¦»", "«//¦func (*M_A) isM_Choice() {}»"
		}
		return "//tool:protobuf;;PACKAGE" + `type M struct{ ` + outside + `;;Choice isM_Choice 'protobuf_oneof:"` + oneof + `"' }
			func (*M) ProtoReflect() {}
			type isM_Choice interface{ isM_Choice() }
			type M_A struct{ A string 'protobuf:"bytes,1,opt,name=a,oneof"' }
			type M_B struct{ B string 'protobuf:"bytes,2,opt,name=b,oneof"' }
			func (*M_B) isM_Choice() {};;` + inside + ";;//tool:name TOOL;;func F" + signature
	}
	checkEdits(t, []edit{
		{message("choice", "(*M) {}", true), "input b: now in a oneof with a", ""},
		{message("choice", "() (m *M) { return }", true), "", "output b: no longer in a oneof with a"},
		{message("«choice¦kind»", "(*M) {}", false), "", ""},
	})
}

func TestLockSeesEveryDepth(t *testing.T) {
	var edits []edit
	for _, around := range []string{
		argument("V *[2][]map[string]*LEAF"),
		argument("V struct{ E }") + "type E struct{ X LEAF }",
		argument("//tool:nullable;;V *A;;X []LEAF"),
		argument("V Box[[]LEAF]") + "type Box[T any] struct{ X T }",
		argument("//tool:nullable;;V U") + "//tool:oneOf P Q;;type U any;;type P struct{ P []U };;type Q struct{ Q LEAF }",
		argument("//tool:nullable;;V U") + "//tool:oneOf P Q;;//tool:discriminator kind;;type U any;;type P struct{ X *int };;type Q struct{ X *LEAF }",
		argument("V T") + "type T []struct{ Next T; X LEAF }",
		"//tool:name TOOL;;//tool:approval;;func F(a int, b ...LEAF) {}",
	} {
		for leaf, want := range map[string]string{"«float64¦float32»": "accepts less", "«string¦Email»": "decoder (Email).UnmarshalText added"} {
			edits = append(edits, edit{strings.ReplaceAll(around, "LEAF", leaf), want, ""})
		}
	}
	checkEdits(t, edits)
}
