package lint

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const money = `
// An amount.
type Money int

func (Money) Validate() error { return nil }
`

func TestSkippedValidate(t *testing.T) {
	const own = "func (Args) Validate() error { return nil }\n"
	skipped := []string{"skipped-guard A"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a field":            {withArgs("A Money") + money, skipped},
		"deep in a field":    {withArgs("A map[string][]*Money") + money, skipped},
		"a key":              {withArgs("A map[Money]int // A.") + money, skipped},
		"a variant":          {withArgs("A U // A.") + "//tool:oneOf Money Name\ntype U any\ntype Name string" + money, skipped},
		"a recursive type":   {withArgs("A Money\nNext []Args // More.") + money, skipped},
		"structured output":  {"//tool:schema bill\ntype Bill struct{ A Money }" + money, skipped},
		"two tools":          {withArgs("A Money") + refund + "func Refund(Args) {}" + money, skipped},
		"an unmarshaler":     {withArgs("//tool:type object\nA J // A.") + "type J struct{ In []struct{ M Money } }\nfunc (*J) UnmarshalJSON([]byte) error { return nil }" + money, skipped},
		"a promoted method":  {withArgs("Page\nA Money") + "type Page struct{}\nfunc (Page) Validate() error { return nil }" + money, skipped},
		"the outermost only": {withArgs("A Line // A.") + "type Line struct{ B Money }\nfunc (Line) Validate() error { return nil }" + money, skipped},

		"a parameter":             {ship + "func Ship(a []Money) {}" + money, nil},
		"the directive":           {withArgs("A []*Money") + strings.Replace(money, "type", "//tool:validate\ntype", 1), nil},
		"an enclosing method":     {withArgs("A struct{ B []Money } // A.") + own + money, nil},
		"an omitted field":        {withArgs("//tool:omit\nA Money") + money, nil},
		"a result":                {ship + "func Ship() (r struct{ A Money }) { return }" + money, nil},
		"silenced on the field":   {withArgs("//tool:nolint skipped-guard\nA Money") + money, nil},
		"silenced on the type":    {withArgs("A []Money") + strings.Replace(money, "type", "//tool:nolint skipped-guard\ntype", 1), nil},
		"silenced on the package": {"//tool:nolint skipped-guard\npackage app\n" + withArgs("A Money") + money, nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}
}

func TestSkippedApproveWhen(t *testing.T) {
	const (
		runtime = "github.com/toolgen/toolgen/runtime/tool"
		head    = `import ("context"; "` + runtime + `")
// A file's name.
type Path string
func (Path) Risky() bool { return true }
type policy struct{}
func (policy) outside(context.Context, string, Path) bool { return true }
`
		literal = "func(context.Context, string, Path) bool { return true }"
	)
	calls := func(argument string) string {
		return "func main() { var p policy; _ = p; tool.ApproveWhen" + argument + " }\n"
	}
	home := func(result string) string {
		return "func Home(context.Context) (v " + result + ") { return }\n" + calls("(p.outside)")
	}
	skipped := []string{"skipped-guard A"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a literal":      {withArgs("A []Path") + calls("("+literal+")"), skipped},
		"a method value": {withArgs("A Path") + calls("(p.outside)"), skipped},
		"a pointer":      {withArgs("A *Path") + calls("[*Path](nil)"), skipped},
		"an interface":   {withArgs("A Path") + calls("[interface{ Risky() bool }](nil)"), skipped},

		"a parameter":     {ship + "func Ship(a []Path) {}\n" + calls("(p.outside)"), nil},
		"every call":      {withArgs("A Path") + calls("[any](nil)"), nil},
		"another type":    {withArgs("A Path") + calls("[Args](nil)"), nil},
		"always approved": {"type Args struct{ A Path }" + ship + "//tool:approval\nfunc Ship(Args) {}\n" + calls("(p.outside)"), nil},

		"an injected field":        {withArgs("//tool:inject Home\nA Path") + home("Path"), []string{"skipped-guard Home"}},
		"in an injected parameter": {ship + "//tool:inject s Home\nfunc Ship(s *S) {}\ntype S struct{ In []Path }\n" + home("*S"), []string{"skipped-guard Home"}},
		"an injected parameter":    {ship + "//tool:inject a Home\n//tool:nolint unbound-value\nfunc Ship(a []Path) {}\n" + home("[]Path"), nil},
		"injected and embedded":    {withArgs("//tool:inject Home\n//tool:bound\nPath") + home("Path"), nil},
		"injected and silenced":    {withArgs("//tool:inject Home\n//tool:nolint skipped-guard\nA Path") + home("Path"), nil},
		"a service's own state":    {ship + "//tool:inject s Home\nfunc Ship(s *S) {}\ntype S struct{ root Path }\n" + home("*S"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			x := newFixture(t)
			x.add(runtime, `import "context"`+"\nfunc ApproveWhen[A any](func(context.Context, string, A) bool) {}")
			All(x.add("example.com/app", head+c.source), &x.report)
			assert.Equal(t, c.want, x.found())
		})
	}
}

func TestApprovalWhenGuardsADestructiveTool(t *testing.T) {
	assert.Empty(t, lintAll(t, `import "context"`+"\nfunc Many(context.Context, int) bool { return true }\n"+
		ship+"//tool:destructive\n//tool:approvalWhen Many\n//tool:param n How many.\nfunc Ship(n int) {}"))
}

func TestUnboundValue(t *testing.T) {
	const (
		runtime = "github.com/toolgen/toolgen/runtime/tool"
		head    = `import ("context"; "` + runtime + `")
var _ = tool.Principal
func Current(context.Context) (t Tenant) { return }
func Always(context.Context, Args) bool { return true }
`
		approval = "//tool:approval\n"
		injected = "//tool:inject Current\nA Tenant"
		text     = "type Tenant string"
	)
	session := func(fields string) string { return "type Tenant = *Session\ntype Session struct {\n" + fields + "\n}" }
	unbound := []string{"unbound-value Current"}
	for name, c := range map[string]struct {
		tenant, field, directives string
		want                      []string
	}{
		"a string":       {text, injected, approval, unbound},
		"a number":       {"type Tenant = *int64", injected, approval, unbound},
		"by its type":    {"//tool:inject Current\n" + text, "A Tenant", approval, []string{"unbound-value A"}},
		"approvalWhen":   {text, injected, "//tool:approvalWhen Always\n", unbound},
		"in a struct":    {session("Tenant string"), injected, approval, unbound},
		"a private ID":   {session("workspaceID int64"), injected, approval, unbound},
		"a nested ID":    {session("Org *struct{ ID string }"), injected, approval, unbound},
		"a tenant's ID":  {"type Tenant struct{ ID string }", injected, approval, unbound},
		"an ApproveWhen": {text + "\nfunc main() { tool.ApproveWhen[Args](nil) }", injected, "", unbound},

		"no approval":           {text, injected, "", nil},
		"a bound field":         {text, "//tool:bound\n" + injected, approval, nil},
		"a bound type":          {"//tool:bound\n" + text, injected, approval, nil},
		"a secret":              {"//tool:secret\n" + text, injected, approval, nil},
		"a service":             {"type Tenant = *Deps\ntype Deps struct{ DB *int; BaseURL string; MaxPerTenant int; db struct{ Project string } }", injected, approval, nil},
		"a bound part":          {session("//tool:bound\nOrg int\nProject string"), injected, approval, nil},
		"a secret part":         {session("//tool:secret\nAccountNumber string"), injected, approval, nil},
		"a silenced part":       {session("//tool:nolint unbound-value\nProject string"), injected, approval, nil},
		"the principal":         {text, "//tool:inject tool.Principal\nA string", approval, nil},
		"silenced on the field": {text, "//tool:nolint unbound-value\n" + injected, approval, nil},
		"silenced on the type":  {"//tool:nolint unbound-value\n" + text, injected, approval, nil},
	} {
		t.Run(name, func(t *testing.T) {
			x := newFixture(t)
			x.add(runtime, `import "context"`+"\nfunc Principal(context.Context) string { return `` }\nfunc ApproveWhen[A any](func(A)) {}")
			All(x.add("example.com/app", head+c.tenant+"\ntype Args struct {\n"+c.field+"\n}"+ship+c.directives+"func Ship(Args) {}"), &x.report)
			assert.Equal(t, c.want, x.found())
		})
	}
}

func TestExposedSecret(t *testing.T) {
	returns := func(field string) string {
		return "type R struct {\n" + strings.ReplaceAll(field, "'", "`") + "\n}\ntype Hidden string\nfunc (Hidden) MarshalText() ([]byte, error) { return nil, nil }" +
			ship + "func Ship() (r []map[string]*R) { return }"
	}
	for _, field := range []string{
		"Password string", "APIKey *string", `V string 'json:"access_token"'`, `V []byte 'json:"privateKey"'`, "ClientSecret string", "PasswordHash []byte",
		`Password string 'json:"pw"'`, "AWSSecretAccessKey string", "APIKeys []string", `V string 'json:"X-Api-Key"'`, "RefreshToken string",
	} {
		assert.Equal(t, []string{"exposed-secret " + strings.Fields(field)[0]}, lintAll(t, returns(field)), field)
	}
	for _, field := range []string{
		"NextPageToken string", "MaxTokens int", "Token string", "Key string", "PublicKey string", "APIKeyID string", "HasPassword bool", "PasswordHint string",
		"MaskedAPIKey string", "SecretName string", "Secretary string", "Secret bool", "APIKey struct{ Name string }", "Password Hidden", "IdempotencyKey string",
		"//tool:secret\nPassword string", "//tool:omit\nPassword string", `Password string 'json:"-"'`, "//tool:nolint exposed-secret\nPassword string",
	} {
		assert.Empty(t, lintAll(t, returns(field)), field)
	}
	assert.Empty(t, lintAll(t, withArgs("Password string // The user's.")), "arguments")
}

func TestExposedSecretsOfAnotherModule(t *testing.T) {
	x := newFixture(t)
	x.add("example.com/lib", "type App struct{ Name, ClientSecret, WebhookSecret string }")
	All(x.add("example.com/app", `import "example.com/lib"`+ship+"func Ship() (a lib.App) { return }"+
		refund+"//tool:resultFields Name\nfunc Refund() (a lib.App) { return }"), &x.report)
	assert.Equal(t, []string{"exposed-secret Ship", "exposed-secret Ship"}, x.found())
}

func TestPromisesAboutNull(t *testing.T) {
	for _, text := range []string{
		"The new title, or null to clear it.", "Null removes the assignee.", "Set it to `null` to unset the date.", "To clear the date, send null.",
		"The due date. Pass null\nto remove it.", "It is cleared by null.", "If null, the date is cleared.", "null will delete the label", "Null means clear.",
		"Omit it to keep the date, or send null to clear it.", "Leave it out to keep it; null clears it.",
	} {
		assert.NotEmpty(t, promises(text), text)
	}
	for _, text := range []string{
		"The date, or null if there is none.", "Null for no limit.", "Null to keep the current one.", "Null does not clear it.", "Omit or null to disable paging.",
		"Whether to remove null values.", "When it was deleted, or null.", "Null or absent disables the filter.", "Nullable columns to remove.",
	} {
		assert.Empty(t, promises(text), text)
	}
}

func TestNullMeansAbsent(t *testing.T) {
	const (
		clears  = " // The date, or null to clear it."
		wrapper = "//tool:wrapper\ntype W[T any] struct{ V *T }\nfunc (*W[T]) UnmarshalJSON([]byte) error { return nil }\n"
	)
	updates := func(text, fields string) string {
		return wrapper + "type Args struct {\n" + fields + "\n}\n// Changes the parts of a note. " + text + "\n//tool:name update\nfunc Update(Args) {}"
	}
	found := []string{"null-means-absent A"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a pointer":              {withArgs("A *string" + clears), found},
		"nullable":               {withArgs("//tool:nullable\nA *string" + clears), found},
		"required":               {withArgs("A string" + clears), found},
		"a list":                 {withArgs("A []string 'json:\",omitempty\"'" + clears), found},
		"named by the tool":      {updates("Send null for A to clear it.", "A *int // A.\nB W[int] // B."), found},
		"promised by the tool":   {updates("Send null to clear a part.", "A *int // A."), []string{"null-means-absent Update"}},
		"a promise that is kept": {updates("Send null to clear a part.", "A *int // A.\nB W[int] // B."), nil},

		"a wrapper":             {wrapper + withArgs("A W[string]"+clears), nil},
		"required and nullable": {withArgs("//tool:required\n//tool:nullable\nA *string" + clears), nil},
		"beats a default":       {withArgs("//tool:default 1\n//tool:nullable\nA *int" + clears), nil},
		"gives the default":     {withArgs("//tool:default 1\nA int // Null resets it to the default."), nil},
		"a map's values":        {withArgs("A map[string]*string // A null removes that label."), nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}
}

func TestNolintOnThePackageClause(t *testing.T) {
	// The resolver itself reports the second rule.
	const source = "package app\n//tool:maxLength 3\ntype A string\ntype B A\n" + ship + "func Ship(b B) {}"
	x := newFixture(t)
	All(x.add("example.com/app/quiet", "//tool:nolint missing-description unenforced-rule\n"+source), &x.report)
	assert.Empty(t, x.found())
	assert.Zero(t, x.report.Errors())
	All(x.add("example.com/app/loud", "//\n"+source), &x.report)
	assert.Equal(t, []string{"unenforced-rule B", "missing-description b"}, x.found())
}
