package diag

import "slices"

// Rule is the stable name of a kind of finding.
type Rule string

// Mistakes. Each stops generating, and none can be silenced.
const (
	Compile            Rule = "compile"
	UnknownDirective   Rule = "unknown-directive"
	MalformedDirective Rule = "malformed-directive"
	MisplacedDirective Rule = "misplaced-directive"
	RepeatedDirective  Rule = "repeated-directive"
	BadArgument        Rule = "bad-argument"
	BadTag             Rule = "bad-tag"
	MissingName        Rule = "missing-name"
	DuplicateName      Rule = "duplicate-name"
	BadSignature       Rule = "bad-signature"
	UnsupportedType    Rule = "unsupported-type"
	KeywordMisfit      Rule = "keyword-misfit"
	Unsatisfiable      Rule = "unsatisfiable"
	BadValue           Rule = "bad-value"
	AmbiguousUnion     Rule = "ambiguous-union"
	UnsafeHiding       Rule = "unsafe-hiding"
	PlatformFile       Rule = "platform-file"
	OutputConflict     Rule = "output-conflict"
)

// Gates: what check, schema and diff fail on.
const (
	StaleFile        Rule = "stale-file"
	TokenBudget      Rule = "token-budget"
	ProviderLimit    Rule = "provider-limit"
	BreakingChange   Rule = "breaking-change"
	CompatibleChange Rule = "compatible-change"
)

// Lint. None stops generating, and nolint silences each.
const (
	MissingDescription   Rule = "missing-description"
	WeakDescription      Rule = "weak-description"
	ActionSwitch         Rule = "action-switch"
	TooManyParameters    Rule = "too-many-parameters"
	SimilarDescriptions  Rule = "similar-descriptions"
	MissingEnum          Rule = "missing-enum"
	UnenforcedTag        Rule = "unenforced-tag"
	UnenforcedFormat     Rule = "unenforced-format"
	DestructiveUnguarded Rule = "destructive-without-approval"
	AnyResult            Rule = "any-result"
	PropertyName         Rule = "property-name"
	TaggedOut            Rule = "tagged-out"
	UnenforcedRule       Rule = "unenforced-rule"
	MCPResult            Rule = "mcp-result"
	ProtobufMessage      Rule = "protobuf-message"
	LongName             Rule = "long-name"
	LongDescription      Rule = "long-description"
	UntypedArgument      Rule = "untyped-argument"
	DroppedValue         Rule = "dropped-value"
	SkippedGuard         Rule = "skipped-guard"
	ExposedSecret        Rule = "exposed-secret"
	UnboundValue         Rule = "unbound-value"
	NullMeansAbsent      Rule = "null-means-absent"
	MissingHints         Rule = "missing-hints"
	UnreadArgument       Rule = "unread-argument"
	ReadOnlyWrites       Rule = "read-only-writes"
	LiteralName          Rule = "literal-name"
	HiddenFields         Rule = "hidden-fields"
)

// Class groups the rules.
type Class string

// The classes of rule.
const (
	Mistake Class = "mistake"
	Gate    Class = "gate"
	Lint    Class = "lint"
)

// RuleInfo describes a rule, for help and the docs.
type RuleInfo struct {
	Rule     Rule
	Class    Class
	Severity Severity
	Summary  string
}

// Rules lists every rule.
var Rules = []RuleInfo{
	{Compile, Mistake, Error, "a syntax error, or a compile error in a type that a tool reaches"},
	{UnknownDirective, Mistake, Error, "a directive that does not exist, or is misspelt"},
	{MalformedDirective, Mistake, Error, "a comment that is nearly a directive: a stray space, or a wrong prefix"},
	{MisplacedDirective, Mistake, Error, "a directive on the wrong kind of declaration, or on none"},
	{RepeatedDirective, Mistake, Error, "a directive given twice"},
	{BadArgument, Mistake, Error, "a directive with a missing, extra or invalid argument"},
	{BadTag, Mistake, Error, "a jsonschema tag that cannot be read or enforced"},
	{MissingName, Mistake, Error, "a function with directives and no name"},
	{DuplicateName, Mistake, Error, "two tools, properties or variants of one name"},
	{BadSignature, Mistake, Error, "a tool, or a function or method that a directive needs, of a form that cannot be called"},
	{UnsupportedType, Mistake, Error, "a type that cannot be encoded as JSON"},
	{KeywordMisfit, Mistake, Error, "a keyword that does not fit its type"},
	{Unsatisfiable, Mistake, Error, "constraints that no value satisfies"},
	{BadValue, Mistake, Error, "a default or example that its own schema refuses"},
	{AmbiguousUnion, Mistake, Error, "a union whose variants cannot be told apart"},
	{UnsafeHiding, Mistake, Error, "inject, omit, secret or another guard where it could not hold"},
	{PlatformFile, Mistake, Error, "a tool, or a type that it reaches, in a file for one platform or for tests"},
	{OutputConflict, Mistake, Error, "a file or name of yours that generated code would clash with"},

	{StaleFile, Gate, Error, "a generated file that is missing, out of date or left over"},
	{TokenBudget, Gate, Error, "definitions that exceed -max-tokens"},
	{ProviderLimit, Gate, Error, "what a provider's format cannot express; a warning if the limit is unconfirmed"},
	{BreakingChange, Gate, Error, "a change that breaks a caller, or loosens a guard in the lock file"},
	{CompatibleChange, Gate, Note, "a change that breaks no caller"},

	{MissingDescription, Lint, Error, "a tool, or a property of its arguments, with no description"},
	{WeakDescription, Lint, Error, "a tool's description that only restates its name, or is too short to choose by"},
	{ActionSwitch, Lint, Warning, "one tool that switches on an action argument"},
	{TooManyParameters, Lint, Warning, "a tool with more parameters than a model fills in well"},
	{SimilarDescriptions, Lint, Warning, "two tools with nearly the same description"},
	{MissingEnum, Lint, Warning, "a named string type with constants, and no enum"},
	{UnenforcedTag, Lint, Warning, "a validate or binding tag, which toolgen does not enforce"},
	{UnenforcedFormat, Lint, Warning, "a format that is shown to the model, and not enforced"},
	{DestructiveUnguarded, Lint, Warning, "a destructive tool without approval"},
	{AnyResult, Lint, Warning, "a result that holds any, which the compiler cannot check"},
	{PropertyName, Lint, Warning, "a property name that some provider refuses"},
	{TaggedOut, Lint, Warning, "a tool left out because -tags does not include its file"},
	{UnenforcedRule, Lint, Warning, "a rule in a tag, a method or a directive that toolgen cannot enforce"},
	{MCPResult, Lint, Warning, "a tool that returns an MCP library's own CallToolResult"},
	{ProtobufMessage, Lint, Warning, "a protobuf message that is not encoded as protojson would"},
	{LongName, Lint, Warning, "a tool's name of 60 characters or more, to which clients add a prefix"},
	{LongDescription, Lint, Warning, "a tool's description of over 2,048 characters, which clients cut"},
	{UntypedArgument, Lint, Warning, "a property whose schema is {}, or does not show the form of a big number or an address"},
	{DroppedValue, Lint, Warning, "a middle result that looks like data, a struct with only unexported fields, or a constant that its enum leaves out"},
	{SkippedGuard, Lint, Warning, "a type with a Validate method or a tool.ApproveWhen, in a place where that does not run"},
	{ExposedSecret, Lint, Warning, "a result with a field that is named as a credential is"},
	{UnboundValue, Lint, Warning, "an injected string or number that a tool's approval is not bound to"},
	{NullMeansAbsent, Lint, Warning, "a description that promises something for null, where null only means absent"},
	{MissingHints, Lint, Warning, "a tool that does not say whether it is read-only, in a package whose other tools do"},
	{UnreadArgument, Lint, Warning, "a property that the model is offered, and that the tool's code never reads"},
	{ReadOnlyWrites, Lint, Warning, "a readOnly tool whose calls reach a write"},
	{LiteralName, Lint, Warning, "the name of a constant, or a template action, that is taken as text"},
	{HiddenFields, Lint, Warning, "a struct in the arguments whose JSON methods hide its tagged fields"},
}

// Info returns the rule's row of Rules, or the zero RuleInfo.
func (r Rule) Info() RuleInfo {
	if i := slices.IndexFunc(Rules, func(info RuleInfo) bool { return info.Rule == r }); i >= 0 {
		return Rules[i]
	}
	return RuleInfo{}
}

// Severity returns the severity that the rule's findings start with.
func (r Rule) Severity() Severity { return r.Info().Severity }

// strictRules are the rules whose warnings -strict fails on. The list never grows, so that
// upgrading toolgen fails nobody's CI: a warning of any other rule fails only -strict=all.
var strictRules = []Rule{
	ProviderLimit, MissingDescription, WeakDescription, ActionSwitch, TooManyParameters, SimilarDescriptions,
	MissingEnum, UnenforcedTag, UnenforcedFormat, DestructiveUnguarded, AnyResult, PropertyName, TaggedOut,
}

// FailsStrict reports whether -strict turns the rule's warnings into errors.
func (r Rule) FailsStrict() bool { return slices.Contains(strictRules, r) }
