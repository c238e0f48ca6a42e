package gen_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

func TestLockHoldsTheTypesThatApproveWhenMatches(t *testing.T) {
	const twins = "type A struct{ N int };;type B struct{ N int };;type ID string;;type Key string;;//tool:name TOOL;;"
	checkEdits(t, []edit{
		{twins + "func F(«A¦B») {}", "no longer takes A", "no longer takes B"},
		{twins + "func F(n int, all map[string][]*«A¦B») {}", "no longer takes A", "no longer takes B"},
		{twins + "func F(struct{ «A¦N int» }) {}", "no longer takes A", ""},
		{twins + "func F(id «ID¦Key», n int) {}", "no longer takes ID", "no longer takes Key"},
		{"type G[T any] struct{ N int };;//tool:name TOOL;;func F(G[«int¦bool»]) {}", "no longer takes G[int]", "no longer takes G[bool]"},

		{twins + "func F(«A¦*A») {}", "", ""},
		{twins + "//tool:approval;;func F(«A¦B») {}", "", ""},
		{twins + "func F(struct{ V «A¦B» }) {}", "", ""}, // ApproveWhen does not look at fields.
		// An ApproveWhen for the old name matches the new one, or does not compile.
		{"type «A¦B» struct{ N int };;//tool:name TOOL;;func F(«A¦B») {}", "", ""},
		{"type «A¦A = B;;type B» struct{ N int };;//tool:name TOOL;;func F(A) {}", "", ""},
	})
}

func TestLockHoldsTheZeroThatATagAdmits(t *testing.T) {
	tagged := func(field string) string { return "//tool:tags validate;;PACKAGE" + argument(field) }
	checkEdits(t, []edit{
		{tagged(`V string 'json:",omitempty" validate:"omitempty,email"';;W *string 'validate:"omitempty,email"'`), "", ""},
		{tagged(`//tool:optional;;V string 'validate:"«omitempty,¦»min=3"'`), `input V: "" is no longer accepted`, ""},
		{tagged(`V «¦*»int 'validate:"omitempty,gte=18"'`), "input V: 0 is no longer accepted", ""},
		{tagged(`V []string 'validate:"dive,«omitempty,¦»oneof=a b"'`), `input V[]: "" is no longer accepted`, ""},
		{tagged(`V int 'validate:"omitempty,gte=«18¦0»"'`), "", "minimum raised"},
		{tagged(`V string 'validate:"omitempty«,email¦»"'`), "", "format"},
	})
}

func TestLockHoldsOmittedConstants(t *testing.T) {
	role := func(kind, constants string) string {
		return argument("V []Role") + "//tool:enum;;type Role " + kind + ";;const (;;" + constants + ";;)"
	}
	checkEdits(t, []edit{
		{role("string", `Guest Role = "guest";;«//tool:omit¦//»;;Root Role = "root"`), `input V[]: omit removed from "root"`, "removed from the enum"},
		{role("int", `Guest Role = iota;;«//tool:omit¦//»;;Root`), `omit removed from "root"`, "removed from the enum"},
		{role("string", `Guest Role = "guest"«;;//tool:omit;;Root Role = "root"¦»`), "", ""},
		{argument("«//tool:enum¦//»;;V Role") + `type Role string;;const Guest Role = "guest";;//tool:omit;;const Root Role = "root"`, `omit removed from "root"`, "enum added"},
	})
}

func TestLockHoldsWhatAURLTagHides(t *testing.T) {
	checkEdits(t, []edit{
		{"//tool:tags url;;PACKAGE" + argument(`V int 'url:"«-¦v,omitempty»"'`), "omit removed", "v: property removed"},
	})
}

const guardTypes = `;;type M struct{ N int };;func (M) Validate() error { return nil }
func Large(context.Context, M) bool { return true };;func Huge(context.Context, M) bool { return true };;`

// withDirective returns guardTypes with a line above the type M.
func withDirective(line string) string { return ";;" + line + guardTypes }

func TestLockHoldsGuardsOnTypes(t *testing.T) {
	var edits []edit
	for _, around := range []string{
		argument("V M"),
		argument("V *[2][]map[string]*M"),
		argument("V struct{ *M }"),
		argument(`*M 'json:"m"'`),
		argument("//tool:nullable;;V *A;;X []M"),
		argument("V U") + "//tool:oneOf P *M;;type U any;;type P struct{ P []U }",
		argument("V T") + "type T []struct{ Next T; X M }",
		argument("V W[M]") + wrapper,
		"//tool:name TOOL;;func F(n int, m ...M) {}",
	} {
		edits = append(edits,
			edit{around + withDirective("«//tool:approvalWhen Large¦//»"), "approvalWhen Large removed", ""},
			edit{around + withDirective("//tool:approvalWhen «Large¦Huge»"), "approvalWhen Large removed", "approvalWhen Huge removed"},
		)
		if !strings.Contains(around, "W[M]") && !strings.Contains(around, "...M") && !strings.Contains(around, "*M 'json") {
			edits = append(edits, edit{around + withDirective("«//tool:validate¦//»"), "(M).Validate removed", "(M).Validate added"})
		}
		edits = append(edits, edit{around + withDirective("«//tool:secret¦//»"), "secret removed", ""})
	}
	const opaque = ";;func (*J) UnmarshalJSON([]byte) error { return nil }"
	checkEdits(t, append(edits, []edit{
		{argument("V J") + "type J struct{ A M; B «M¦int» }" + opaque + withDirective("//tool:approvalWhen Large"), "approvalWhen Large removed", ""},
		{argument("V J") + "type J struct{ A M }" + opaque + withDirective("«//tool:validate¦//»"), "(M).Validate removed", "(M).Validate added"},
		{"//tool:name TOOL;;func F(M) {}" + withDirective("«//tool:validate¦//»"), "no longer runs in ordinary fields", ""},
		{argument("V, W M;;X «M¦struct{ N int }»") + withDirective("//tool:approvalWhen Large"), "input X: approvalWhen Large removed", ""},
		{argument("M«¦;;N int»") + withDirective("//tool:approvalWhen Large"), "input N: no longer a field of M", ""},

		{"//tool:name TOOL;;«//tool:approvalWhen Large¦//»;;func F(M) {}" + guardTypes, "input: approvalWhen Large removed", ""},
		{"//tool:name TOOL;;//tool:approval«When Large¦»;;func F(n int, m *M) {}" + guardTypes, "input m: approvalWhen Large removed", "approval removed"},
		{"//tool:name TOOL;;//tool:approvalWhen «Old¦New»;;func F(M) {};;func «Old¦New»(context.Context, M) bool { return true }" + guardTypes, "", ""},
		// The directive leaves the type, and with it the type's uses inside itself.
		{"//tool:name TOOL;;«//¦//tool:approvalWhen Deep»;;func F(T) {};;«//tool:approvalWhen Deep¦//»;;type T struct{ Next []T };;" +
			"func Deep(context.Context, T) bool { return true }", "approvalWhen Deep removed", ""},

		{argument("«//tool:secret¦//»;;V string"), "input V: secret removed", ""},
		{argument("V map[K]int") + "«//tool:secret¦//»;;type K string", "(keys): secret removed", ""},
		{result("«//tool:secret¦//»;;V string;;N int"), "output V: secret removed", "property removed"},
		{result("//tool:«secret¦omit»;;V string;;N int"), "secret removed", ""},
		{result("V U") + "//tool:oneOf K N;;type U any;;type N int;;«//tool:secret¦//»;;type K string", "type changed", ""},

		{argument("V T") + "«//tool:inject User¦//»;;type T = string", "inject User removed", "property removed"},
		{argument("V T") + "//tool:inject «User¦Admin»;;type T = string", "inject changed", "inject changed"},
		{argument("«//¦//tool:inject User»;;V T") + "«//tool:inject User¦//»;;type T = string", "no longer comes from the field's type", ""},
	}...))
}

func TestLockHoldsGuardsOnInjectedValues(t *testing.T) {
	const own = ";;func Own(context.Context) (t T) { return };;"
	parameter := "//tool:name TOOL;;//tool:inject v Own;;func F(v T) {}" + own
	field := argument("//tool:inject Own;;V T") + own
	var edits []edit
	for _, around := range []string{parameter, field} {
		edits = append(edits, []edit{
			{around + "«//tool:secret¦//»;;type T string", "secret removed from the injected V", ""},
			{around + "type T = *struct{ A, B K };;«//tool:secret¦//»;;type K []byte", "secret removed from the injected V.B", ""},
			{around + "type T struct {;;«//tool:secret¦//»;;A string;;«//¦//tool:secret»;;B string;;}", "injected V.A", "injected V.B"},
			{around + "«//tool:secret¦//»;;type T struct {;;«//¦//tool:secret»;;A string;;B string;;}", "secret removed from the injected V", ""},
			{around + "type T []struct {;;«//tool:secret¦//»;;A string;;}", "secret removed from the injected V[]", ""},
			{around + "type T = M" + withDirective("«//tool:approvalWhen Large¦//»"), "approvalWhen Large removed", ""},
			{around + "type T struct{ In []M }" + withDirective("«//tool:approvalWhen Large¦//»"), "approvalWhen Large removed", ""},
			{around + "type T interface{ Validate() error }" + withDirective("«//tool:approvalWhen Large¦//»"), "approvalWhen Large removed", ""},
		}...)
	}
	checkEdits(t, append(edits, []edit{
		{argument("//tool:inject User;;«//tool:secret¦//»;;V string"), "secret removed from the injected V", ""},
		{argument("//tool:inject User;;//tool:secret;;«V¦W» string"), "", ""},
		{argument("V T") + own + "//tool:inject Own;;«//tool:secret¦//»;;type T string", "secret removed from the injected V", ""},
	}...))
}

func TestLockHoldsWhatAPersonIsShown(t *testing.T) {
	const previews = `;;func Ask(context.Context) string { return "" };;func Tell(context.Context) string { return "" }`
	checkEdits(t, []edit{
		{argument("//tool:inject User;;«//tool:bound¦//»;;Who string"), "bound Who removed", ""},
		{argument("V T") + "//tool:inject User;;«//tool:bound¦//»;;type T = string", "bound V removed", ""},
		{argument(`//tool:inject User;;«//tool:bound¦//»;;A string 'json:"«a¦b»"';;//tool:inject Admin;;«//¦//tool:bound»;;B string 'json:"«b¦a»"'`), "bound a removed", "B as a"},
		{argument("V T") + "//tool:inject Own;;//tool:bound;;type T struct{ ID int;;«//¦//tool:omit»;;Region string };;func Own(context.Context) (t T) { return }", "V.Region", ""},

		{directives("«//tool:preview Ask¦//»") + previews, "preview Ask removed", ""},
		{directives("//tool:preview «Ask¦Tell»") + previews, "preview changed from Ask to Tell", "preview changed"},
		{directives("//tool:preview «Old¦New»") + `;;func «Old¦New»(context.Context) string { return "" }`, "", ""},
		{`type S struct{};;func (S) ask(context.Context) string { return "" };;//tool:name TOOL;;«//tool:preview S.ask¦//»;;func (S) F() {}`, "preview (S).ask removed", ""},
	})
}

func TestDiffSaysWhenWaitingApprovalsAreDenied(t *testing.T) {
	const (
		compatible = "unless the dispatcher has tool.ResumeCompatible()"
		some       = "keeps only those whose arguments are still valid"
	)
	approved := func(fields string) string {
		return "type A struct {;;" + fields + ";;};;//tool:name TOOL;;//tool:approval;;func F(A) {}"
	}
	edits := []edit{
		{source: approved("N int«¦;;M *int»"), forward: compatible},
		{source: approved("«N, M¦M, N» int"), forward: compatible},
		{source: approved("//tool:maximum «5¦9»;;N int"), forward: compatible},
		{source: approved("N int«¦;;//tool:default 1;;M int»"), forward: some},
		{source: approved("//tool:maximum «9¦5»;;N int"), forward: some},
		{source: approved("//tool:inject User;;«//¦//tool:bound»;;Who string"), forward: "other values are bound"},
		{source: "//tool:approval;;//tool:name «TOOL¦TOOLb;;//tool:alias TOOL»;;func F() {}", forward: "another name"},
		{source: argument("V M«¦;;W *int»") + withDirective("//tool:approvalWhen Large"), forward: compatible},

		{source: approved("N int // «One¦Another» wording.")},
		{source: approved("«//¦//tool:secret»;;N int;;M map[«string¦K»]int«¦;;//tool:omit;;O int»") + ";;//tool:secret;;type K string"},
		{source: argument("N int«¦;;M *int»")},
	}
	t.Setenv("GOWORK", "off")
	locked, _, err := gen.Lock(t.Context(), writeSide(t, edits, "$1"), "./...")
	require.NoError(t, err)
	base := filepath.Join(t.TempDir(), "tools.lock.json")
	writeFile(t, base, string(locked))
	findings, err := gen.Diff(t.Context(), writeSide(t, edits, "$2"), base, "./...")
	require.NoError(t, err)
	for i, e := range edits {
		var said string
		for _, f := range findings {
			if strings.HasPrefix(f.Message, fmt.Sprintf("t%d_", i)) && strings.Contains(f.Message, "approvals that are waiting") {
				said += f.Message
				assert.Equal(t, gen.Note, f.Severity)
			}
		}
		assert.Contains(t, said, e.forward, e.source)
		assert.Equal(t, e.forward == "", said == "", e.source)
	}
}

const wrapper = `;;//tool:wrapper;;type W[T any] struct{ V *T };;func (*W[T]) UnmarshalJSON([]byte) error { return nil };;`

func TestLockSeesThroughASecondChange(t *testing.T) {
	const paths = "type Path string;;//tool:name TOOL;;"
	checkEdits(t, []edit{
		{argument(`//tool:inject User;;«Owner string¦Actor string;;Owner string 'json:"owner_id,omitempty"'»`), "now the property owner_id", "property removed"},
		{argument(`//tool:inject User;;«Owner string¦Actor string;;OwnerID *string»`), "OwnerID may be that field", "property removed"},
		{argument(`//tool:inject User;;«Owner¦Actor» string 'json:"owner"'«¦;;Owner *string 'json:"id"'»`), "now the property id", "property removed"},
		{argument(`//tool:inject User;;«Owner¦Title» string 'json:"owner"';;«Title¦Owner» string 'json:"title"'`), "now the property title", "now the property title"},
		{argument(`//tool:«inject User¦omit»;;Owner string;;//tool:«omit¦inject User»;;Note string`), "input Owner: inject User removed", "input Note: inject User removed"},
		{argument(`//tool:inject User;;«A¦B» string 'json:"a"';;//tool:inject Admin;;«B¦A» string 'json:"b"'`), "inject changed", "inject changed"},
		{argument(`//tool:inject User;;Owner string 'json:"«a¦b»"'«¦;;Page *int»`), "", "property removed"},
		{argument(`//tool:inject User;;Owner string«¦;;Page *int»`), "", "property removed"},

		{`type R struct{ A int; Key int 'json:"«key¦api_key»"' };;//tool:name TOOL;;«//tool:resultFields A¦//»;;func F() (r R) { return }`, "now the property api_key", "property removed"},
		{`type R struct{ A int; «Key¦Token» int };;//tool:name TOOL;;«//tool:resultFields A¦//»;;func F() (r R) { return }`, "Token may be that field", "property removed"},
		{`type R struct{ A int 'json:"«a¦b»"'; B int 'json:"«b¦a»"' };;//tool:name TOOL;;//tool:resultFields a;;func F() (r R) { return }`, "now the property a", "now the property a"},
		{`type R struct{ A int;;«//tool:omit¦//»;;B int };;//tool:name TOOL;;«//¦//tool:resultFields A»;;func F() (r R) { return }`, "", ""},
		{result(`«//tool:secret¦//»;;«Key¦Token» string;;N int`), "secret removed, and the new property Token", "property removed"},

		{argument("V «W[string]¦*string»") + wrapper, "null is no longer told apart from absent", "null no longer means absent"},
		{argument("«V W[string]¦//tool:nullable;;V *string»") + wrapper, "null is no longer told apart from absent", "null no longer means absent"},
		{argument("«//tool:nullable¦//»;;V *string"), "", ""},

		{paths + "func F(src Path, dst «Path¦string») {}", "input dst: no longer takes Path", ""},
		{paths + "func F(src «Path¦string», dst «string¦Path») {}", "input src: no longer takes Path", "input dst: no longer takes Path"},
		{paths + "func F(src Path, dst []«Path¦string») {}", "input dst[]: no longer takes Path", ""},
		{paths + "//tool:approval;;func F(src Path, dst «Path¦string») {}", "", ""},
		// Another tool's use of the union must not hide that this one no longer validates it.
		{"//tool:oneOf M N;;type U any;;type N int;;type S struct{ U U 'json:\"u\"' };;//tool:name TOOLb;;func G(u U) {};;" +
			"//tool:name TOOL;;//tool:approval;;func F(«u U¦S») {}" + guardTypes, "(M).Validate removed", "(M).Validate added"},

		{directives("//tool:«destructive¦idempotent»"), "turns on retries", "hint destructive true added"},
		{directives("//tool:destructive«¦;;//tool:idempotent»"), "turns on retries", "hint idempotent"},
		{directives("//tool:approval«¦;;//tool:readOnly»"), "turns on retries", "hint readOnly"},
		{"//tool:name TOOL;;«//¦//tool:idempotent»;;func F(M) {}" + withDirective("//tool:approvalWhen Large"), "turns on retries", "hint idempotent"},
		{directives("«//¦//tool:idempotent»"), "", "hint idempotent"},
	})
}
