package lint

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// injecting returns a tool with an injected parameter of some type.
func injecting(goType, directives string) string {
	return "import \"context\"\nfunc Fill(context.Context) (v " + goType + ") { return }" +
		ship + directives + "//tool:inject v Fill\nfunc Ship(v " + goType + ") {}\n"
}

func TestGuardsThatAnInjectedValueHides(t *testing.T) {
	const (
		who    = "type Who interface{ ID() string }\n"
		tenant = "//tool:bound\ntype Tenant string\n"
		key    = "//tool:secret\ntype Key string\n"
		user   = "func (*User) ID() string { return `` }\ntype User struct{ "
		silent = "//tool:nolint unenforced-rule\n"
	)
	warned := []string{"unenforced-rule Fill"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a bound type in an interface":  {injecting("Who", "") + who + tenant + "func (Tenant) ID() string { return `` }", warned},
		"a bound field in an interface": {injecting("Who", "") + who + tenant + user + "T Tenant }", warned},
		"an interface in a struct":      {injecting("*struct{ W Who }", "") + who + tenant + user + "T Tenant }", warned},
		"an any":                        {injecting("any", "") + tenant, warned},
		"a secret in an interface":      {injecting("Who", "") + who + key + user + "k Key }", warned},
		"a secret in a list of structs": {injecting("[]struct{ K Key }", "") + key, warned},
		"a secret number":               {injecting("PIN", "") + "//tool:secret\ntype PIN int", warned},

		"an interface with nothing bound": {injecting("Who", "") + who + tenant + user + "Name string }", nil},
		"an any in a service":             {injecting("struct{ Settings any }", "") + tenant + key, nil},
		"a secret that can be read":       {injecting("*struct{ K []Key }", "") + key, nil},
		"silenced":                        {injecting("Who", silent) + who + tenant + key + user + "T Tenant; K Key }", nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}
}

func TestAToolsConditionThatIsNotAsked(t *testing.T) {
	split := func(rest, onTool, onType string) string {
		return "import \"context\"\nfunc Large(context.Context, Line) bool { return true }\n// A line.\n" + onType + "type Line struct{}\n" +
			"//tool:type object\ntype J struct{ L *Line }\nfunc (*J) UnmarshalJSON([]byte) error { return nil }" +
			ship + onTool + "//tool:approvalWhen Large\n//tool:param rest More.\nfunc Ship(first Line, rest " + rest + ") {}"
	}
	for _, rest := range []string{"[]Line", "...Line", "map[string]*Line", "struct{ Line }", "struct{ L Line }", "J"} {
		assert.Equal(t, []string{"unenforced-rule approvalWhen"}, lintAll(t, split(rest, "", "")), rest)
	}
	for _, source := range []string{
		split("*Line", "", ""), split("[]int", "", ""), split("struct{ l Line; N int }", "//tool:nolint missing-description\n", ""),
		split("[]Line", "//tool:nolint unenforced-rule\n", ""), split("[]Line", "", "//tool:approvalWhen Large\n"),
	} {
		assert.Empty(t, lintAll(t, source), source)
	}
}

func TestGuardsThatAnInterfaceHides(t *testing.T) {
	decodes := func(fields string) string {
		return "// A charge.\n//tool:type object\ntype J struct {\n" + fields + "\n}\nfunc (*J) UnmarshalJSON([]byte) error { return nil }\n" +
			"type Amount interface{ Validate() error }" + ship + "func Ship(j J) {}\n"
	}
	const (
		guarded = "//tool:validate\ntype Money int\nfunc (Money) Validate() error { return nil }\n"
		generic = "//tool:validate\ntype Sum[T any] struct{}\nfunc (Sum[T]) Validate() error { return nil }\n"
		hiding  = "type Card struct {\n//tool:secret\nNumber string\n//tool:omit\nNote string\nM Money\n}\nfunc (Card) Validate() error { return nil }\n"
	)
	warned := []string{"unenforced-rule V"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"an any":         {decodes("V any") + guarded, warned},
		"a map of any":   {decodes("V map[string]any") + guarded, warned},
		"a property":     {"// A charge.\n//tool:fields\ntype J struct {\n//tool:nolint untyped-argument\nV any // V.\n}\nfunc (*J) UnmarshalJSON([]byte) error { return nil }" + ship + "func Ship(j J, js []J) {}\n" + guarded, warned},
		"a generic type": {decodes("V Amount") + generic, warned},

		"a type switch":   {decodes("V Amount") + guarded, nil},
		"no guarded type": {decodes("V any"), nil},
		"silenced":        {decodes("//tool:nolint unenforced-rule\nV any") + guarded, nil},
		"secret and omit": {"//tool:nolint skipped-guard\npackage app\n" + decodes("V Amount") + guarded + hiding, nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}

	// What an interface only may hold is never a mistake.
	for _, library := range []string{
		"type Box struct{ m Money }\nfunc (Box) Cents() int { return 0 }\n" + guarded,
		"import \"context\"\n//tool:approvalWhen large\ntype Box int\nfunc (Box) Cents() int { return 0 }\nfunc large(context.Context, Box) bool { return true }",
	} {
		x := newFixture(t)
		x.add("example.com/app/lib", library+"\ntype Priced interface{ Cents() int }")
		x.add("example.com/app", "import \"example.com/app/lib\"\n"+decodes("V lib.Priced"))
		if found := x.found(); assert.Len(t, found, 1, library) {
			assert.Contains(t, found[0], "unenforced-rule")
		}
		assert.Zero(t, x.report.Errors(), library)
	}
}
