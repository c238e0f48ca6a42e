package gen_test

import "testing"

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
