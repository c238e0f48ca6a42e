package toolcli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// input is what the flags give for one property: values, or the properties of an object.
type input struct {
	name   string
	shape  shape
	values []string
	fields []*input
}

// parse reads what follows a tool's name: flags, the command's own options, and words that belong to neither.
// It reads on after a mistake, so that a later --help still counts.
func (c *command) parse(schema shape, args []string) (flags *input, words []string, err error) {
	flags = &input{shape: schema}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, isFlag := strings.CutPrefix(arg, "--")
		// With a value, --json and --help are the tool's, if it has such a property.
		shadowed := isFlag && schema.declared(name).known() && len(args) > 0 && isValue(args[0], schema.declared(name))
		var mistake error
		switch {
		case !shadowed && c.option(arg):
		case !utf8.ValidString(arg):
			mistake = notUTF8(arg)
		case isFlag:
			args, mistake = flags.set(name, args)
		case len(arg) > 1 && arg[0] == '-':
			mistake = misuse(fmt.Sprintf("unknown option %q: a property's flag has two dashes", arg))
		default:
			words = append(words, arg)
		}
		if err == nil {
			err = mistake
		}
	}
	return flags, words, err
}

// isValue keeps a forgotten value from swallowing the next flag, and lets a negative number through.
// Where a string is expected, -h is that string: a script must not get the help, and status 0, in place of its call.
func isValue(arg string, of shape) bool {
	if arg == "-h" {
		return of.allows("string") || of.items().allows("string")
	}
	return !strings.HasPrefix(arg, "--")
}

func notUTF8(arg string) error { return misuse(fmt.Sprintf("%q is not valid UTF-8", arg)) }

// set records the flag "name" or "name=value". It takes the values from args, and returns what is left of them.
func (in *input) set(flag string, args []string) (rest []string, err error) {
	name, value, inline := strings.Cut(flag, "=")
	if name == "" {
		return args, misuse(fmt.Sprintf("%q names no property", "--"+flag))
	}
	field, clash := in.descend(name)
	isArray := field.shape.allows("array")
	values := []string{value}
	if !inline {
		// An unknown flag takes them all too, so that the mistake reported is its name.
		n, several := 0, field.shape.only("array") || !field.shape.known()
		for n < len(args) && isValue(args[n], field.shape) && (n == 0 || several) {
			n++
		}
		values, args = args[:n], args[n:]
	}
	if len(values) == 0 {
		if !field.shape.known() {
			field.shape = parseSchema(`{"type":"boolean"}`) // The dispatcher has a better message for an unknown property.
		}
		if !slices.Contains(field.shape.types(), "boolean") {
			return args, misuse(fmt.Sprintf("--%s needs a value; write --%[1]s=VALUE for one that starts with dashes", name))
		}
		values = []string{"true"}
	}
	field.values = append(field.values, values...)
	switch bad := slices.IndexFunc(values, func(v string) bool { return !utf8.ValidString(v) }); {
	case bad >= 0:
		return args, notUTF8(values[bad])
	case clash || len(field.fields) > 0:
		return args, misuse("--" + name + ": give an object whole or by its properties, not both")
	case len(field.values) > 1 && field.shape.known() && !isArray:
		return args, misuse("--" + name + " is given twice, and is not an array")
	}
	return args, nil
}

// descend returns the input that a dotted path names, and whether an object on the way was already given whole.
func (in *input) descend(path string) (field *input, clash bool) {
	for more := true; more; {
		clash = clash || len(in.values) > 0
		var name string
		var inner shape
		name, inner, path, more = in.shape.step(path)
		i := slices.IndexFunc(in.fields, func(f *input) bool { return f.name == name })
		if i < 0 {
			i, in.fields = len(in.fields), append(in.fields, &input{name: name, shape: inner})
		}
		in = in.fields[i]
	}
	return in, clash
}

// step splits the first property off path. A declared name may hold dots, and so may the key of a map of scalars.
func (s shape) step(path string) (name string, inner shape, rest string, more bool) {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		for _, name := range []string{path[:end], strings.ReplaceAll(path[:end], "-", "_")} {
			if inner := s.declared(name); inner.known() {
				return name, inner, path[min(end+1, len(path)):], end < len(path)
			}
		}
	}
	if inner = s.mapValues(); inner.known() && !inner.allows("object") {
		return path, inner, "", false
	}
	name, rest, more = strings.Cut(path, ".")
	return name, inner, rest, more
}

func (in *input) appendObject(out []byte) []byte {
	out = append(out, '{')
	for i, field := range in.fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = field.appendValue(append(out, jsontree.NewString(field.name).String()+":"...))
	}
	return append(out, '}')
}

func (in *input) appendValue(out []byte) []byte {
	if len(in.fields) > 0 {
		return in.appendObject(out)
	}
	if len(in.values) == 1 {
		if text := in.values[0]; !in.shape.only("array") || in.shape.takesJSON(text) {
			return append(out, in.shape.encode(text)...)
		}
	}
	items := in.shape.items()
	if in.shape.types() == nil {
		items = in.shape
	}
	encoded := lists.Map(in.values, items.encode)
	return append(out, "["+strings.Join(encoded, ",")+"]"...)
}

// encode returns a flag's text as JSON. Text that does not fit becomes a string, for the dispatcher to judge.
func (s shape) encode(text string) string {
	if s.takesJSON(text) {
		return text
	}
	return jsontree.NewString(text).String()
}

// takesJSON reports whether text is to be read as JSON: it is valid, of an allowed type, and not meant for a plain string.
func (s shape) takesJSON(text string) bool {
	return !s.only("string") && json.Valid([]byte(text)) && s.allows(jsontree.KindOf(strings.TrimSpace(text)[0]).String())
}
