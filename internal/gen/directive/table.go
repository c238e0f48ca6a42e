package directive

const (
	described = OnFunction | OnField | OnType
	valued    = OnField | OnType
)

// The directives, in the order of the manual. One that means something else at another site has a second row.
var (
	ToolName     = once("name", OnFunction, words("NAME", 1, 1, toolName), "Makes the function a tool. Renaming the function never renames the tool.")
	Title        = once("title", OnFunction, text("TEXT", nil), "A name for people.")
	Deprecated   = once("deprecated", OnFunction, text("TEXT", nil), "A notice, added to the description.")
	Alias        = once("alias", OnFunction, words("NAME…", 1, many, toolName), "Former names: dispatched, never listed.")
	Param        = repeatable("param", OnFunction, wordAndText("GONAME TEXT"), "Describes a plain parameter. Its constraints come from its named type.")
	Inject       = repeatable("inject", OnFunction, words("GONAME FUNC", 2, 2, nil), "Fills a plain parameter from FUNC, and hides it from the model.")
	ReadOnly     = once("readOnly", OnFunction, flag, "The tool changes nothing. Such calls overlap in a batch.")
	Writes       = once("writes", OnFunction, none, "It changes something, so lint reports a readOnly tool that calls it. Any function or interface method may have it. On a tool it also means readOnly false.")
	Idempotent   = once("idempotent", OnFunction, flag, "A second call with the same arguments has no further effect.")
	Destructive  = once("destructive", OnFunction, flag, "The tool may delete or overwrite.")
	OpenWorld    = once("openWorld", OnFunction, flag, "The tool reaches beyond a closed set of things.")
	Approval     = once("approval", OnFunction, none, "Runs only after approval.")
	ApprovalWhen = once("approvalWhen", OnFunction, words("FUNC", 1, 1, nil), "Needs approval if FUNC says so: a func(context.Context, T) bool or (bool, error), where T is the argument struct or a parameter's type.")
	Preview      = once("preview", OnFunction, words("FUNC", 1, 1, nil), "FUNC words the question that a person is asked: a func(context.Context, T) (string, error), where T is the argument struct or the parameters. Type.Method names a method of the tool's receiver.")
	Scope        = once("scope", OnFunction, words("NAME…", 1, many, nil), "The caller must hold all of these.")
	Timeout      = once("timeout", OnFunction, words("DURATION", 1, 1, duration), "How long it may run, such as 5s or 1m30s.")
	Meta         = once("meta", OnFunction, text("JSON", jsonObject), "An object for the client, served as MCP's _meta.")
	ResultFields = once("resultFields", OnFunction, words("PATH…", 1, many, nil), "Only these properties of the result, through lists and maps, as in user.login.")

	Group = repeatable("group", OnFunction|OnPackage, words("NAME…", 1, many, nil), "The toolsets that the tool, or each tool of the package, belongs to. They add up.")

	Description     = repeatable("description", described, optionalText("TEXT"), "Replaces the doc comment. Repeat it for more lines.")
	DescriptionFile = once("descriptionFile", described, words("FILE", 1, 1, relativePath), "Replaces the doc comment with a file's text. The path is from this Go file's folder.")
	Example         = repeatable("example", described, text("JSON", nil), "An example, checked against the schema when generating.")
	Nolint          = once("nolint", described|OnPackage, words("RULE…", 1, many, lintRule), "Silences those lint rules here, and in what lies beneath. On the package clause, that is all the package's tools.")

	Enum     = once("enum", valued, words("[VALUE…]", 0, many, nil), "Only these values. With none, the type's constants in source order: not an empty string, nor unexported ones beside exported ones.")
	EnumFrom = once("enumFrom", valued, words("FUNC", 1, 1, nil), "Only the strings that FUNC gives this caller: a func(context.Context) ([]T, error).")
	// Keywords are the rows of package keyword.
	Keywords = keywordRows()
	Type     = once("type", valued, words("NAME…", 1, many, jsonType), "The JSON types that an any, a json.RawMessage or a type with JSON methods may hold.")

	Secret = once("secret", valued, none, "The model may send it, and toolgen never repeats it: not in a message, a result, a log or an approval's question.")
	Bound  = once("bound", valued, none, "On a type or an injected field: the injected value is shown with the call, and an approval holds only while it is the same.")

	Default  = once("default", OnField, text("JSON", nil), "Makes the property optional, and is filled in when it is absent. Checked when generating.")
	Optional = once("optional", OnField, none, "The model may leave the property out.")
	Required = once("required", OnField, none, "The model must send the property, whatever its type and tags.")
	Nullable = once("nullable", OnField, none, "On a type that can be nil, or has UnmarshalJSON: null is a value, which beats a default.")
	Omit     = once("omit", OnField, none, "The model neither sees nor sets the field, in arguments and results alike.")
	_        = once("inject", OnField, words("FUNC", 1, 1, nil), "Omitted, and filled from FUNC: a func(context.Context) T or func(context.Context) (T, error).")

	_        = once("approvalWhen", OnType, words("FUNC", 1, 1, nil), "A call that holds a T anywhere needs approval if FUNC says so: a func(context.Context, T) bool or (bool, error).")
	Validate = once("validate", OnType, none, "Its Validate() error method runs wherever a value is in the arguments, in ordinary fields too.")
	_        = once("inject", OnType, words("FUNC", 1, 1, nil), "Every parameter and field of this type, or of a pointer to it, is injected. It stays in results.")

	Schema  = once("schema", OnType, words("NAME", 1, 1, toolName), "For a struct T, generates TSchema(), to read a model's structured output as a T.")
	Wrapper = once("wrapper", OnType, none, "The type holds a T, null or nothing: a generic W[T] with JSON methods, or a type with Get() (T, bool). It is an optional T, with T's keywords.")
	Fields  = once("fields", OnType, none, "A struct's arguments are its fields, though it has an UnmarshalJSON. That method reads them once they are repaired and validated.")

	_ = once("omit", OnConstant, none, "Not a value of its type's enum.")

	OneOf         = once("oneOf", OnInterface, words("TYPE…", 1, many, nil), "A union of these types, told apart by JSON type or by required properties.")
	Discriminator = once("discriminator", OnInterface, words("KEY", 1, 1, nil), "The union is told apart by the property KEY, which holds the type's name in snake case.")

	Codec       = repeatable("codec", OnPackage, words("DECODE ENCODE", 2, 2, nil), "A type T is encoded as a W, through a func(W) (T, error) and a func(T) W.")
	_           = repeatable("wrapper", OnPackage, words("TYPE…", 1, many, nil), "As wrapper on each of those types, which may be another package's.")
	_           = repeatable("fields", OnPackage, words("TYPE…", 1, many, nil), "As fields on each of those structs, which may be another package's.")
	Protobuf    = once("protobuf", OnPackage, none, "Protobuf messages and enums are encoded as protojson has them, with the .proto file's field names.")
	Constants   = once("constants", OnPackage, none, "In this package's directives and descriptions, {{Name}} and {{pkg.Name}} are the value of a Go constant.")
	Tags        = repeatable("tags", OnPackage, tagNames, "Reads the struct tags of other libraries too: validate, binding, url, description, required, jsonschema_extras.")
	Field       = repeatable("field", OnPackage, wordAndText("TYPE.FIELD DIRECTIVE…"), "Gives a directive to a field of a struct that you cannot edit, as in github.ListOptions.PerPage maximum 100.")
	Output      = once("output", OnPackage, words("FILE", 1, 1, fileName), "The generated file, in place of tools_gen.go.")
	Constructor = once("constructor", OnPackage, words("NAME", 1, 1, identifier), "The generated function, in place of NewTools.")
)

// rivals are the directives that say the same thing in two ways, so that one declaration cannot have both.
var rivals = map[Name]Name{Enum: EnumFrom, EnumFrom: Enum, Description: DescriptionFile, DescriptionFile: Description}
