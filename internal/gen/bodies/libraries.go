package bodies

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// libraryWrite reports whether a call of a function that is not followed is a known write, and why if its name does not say.
func (f *frame) libraryWrite(call *ast.CallExpr, callee *types.Func) (why string, isWrite bool) {
	argument := f.argumentsOf(call)
	receiver := func() value {
		if expr := f.receiver(call); expr != nil {
			return f.eval(expr)
		}
		return value{}
	}
	params := slices.Collect(callee.Signature().Params().Variables())
	switch path := pathOf(callee); {
	case (path == "os" || path == "io/ioutil") && receiverName(callee) != "File":
		changed, known := fileChanges[callee.Name()]
		if !known || callee.Name() == "OpenFile" && !opensToWrite(callee.Pkg(), argument(1)) {
			return "", false
		}
		purpose := argument(changed).purpose | receiver().purpose
		return "", purpose&temporary == 0 && (purpose&logging == 0 || isRemoval(callee))
	case isDatabaseCall(callee):
		if callee.Name() == "CopyFrom" {
			return "", argument(1).purpose == 0
		}
		query := argument(slices.IndexFunc(params, isString))
		if receiverName(callee) == "Stmt" {
			query = receiver()
		}
		verb := writingVerb(query.text)
		return verb, verb != "" && !isPrepare(callee)
	case path != "net/http/httptest" && (strings.Contains(callee.Name(), "Request") || callee.Name() == "Do"):
		// As http.NewRequest, and the like in the clients of many APIs.
		method := writingMethod(argument(slices.IndexFunc(params, func(p *types.Var) bool { return p.Name() == "method" })))
		return method, method != ""
	}
	return "", false
}

func isString(v *types.Var) bool { return types.Identical(v.Type(), types.Typ[types.String]) }

// fileChanges has the functions of os, and the methods of os.Root, that change files, with the argument that names the file.
var fileChanges = map[string]int{
	"Chmod": 0, "Chown": 0, "Chtimes": 0, "CopyFS": 0, "Create": 0, "Lchown": 0, "Link": 1, "Mkdir": 0, "MkdirAll": 0,
	"OpenFile": 0, "Remove": 0, "RemoveAll": 0, "Rename": 1, "Symlink": 1, "Truncate": 0, "WriteFile": 0,
}

func isRemoval(fn *types.Func) bool {
	return pathOf(fn) == "os" && (fn.Name() == "Remove" || fn.Name() == "RemoveAll" || fn.Name() == "Truncate")
}

// opensToWrite is false for O_RDWR alone, which is also how a file is opened to lock it.
func opensToWrite(os *types.Package, flags value) bool {
	if flags.constant == nil || flags.constant.Kind() != constant.Int {
		return false
	}
	given, _ := constant.Int64Val(flags.constant)
	return slices.ContainsFunc([]string{"O_WRONLY", "O_APPEND", "O_CREATE", "O_TRUNC"}, func(name string) bool {
		flag, ok := os.Scope().Lookup(name).(*types.Const)
		if !ok {
			return false
		}
		bits, _ := constant.Int64Val(flag.Val())
		return given&bits != 0
	})
}

// writingMethod returns "" for POST, which searches and RPCs use to read.
func writingMethod(method value) string {
	if slices.Contains([]string{"PUT", "PATCH", "DELETE"}, method.text) {
		return method.text
	}
	return ""
}

var databaseMethod = regexp.MustCompile(`^(Exec|Query|QueryRow|Prepare)(Context)?$|^Queue$|^CopyFrom$`)

// isDatabaseCall reports whether fn is a method of database/sql or pgx that takes or runs SQL, or one like it, as in sqlc's DBTX.
func isDatabaseCall(fn *types.Func) bool {
	inDriver := func(object types.Object) bool {
		return pathOf(object) == "database/sql" || strings.HasPrefix(pathOf(object), "github.com/jackc/pg")
	}
	if fn.Signature().Recv() == nil || !databaseMethod.MatchString(fn.Name()) {
		return false
	}
	var returned *types.TypeName
	if results := fn.Signature().Results(); results.Len() > 0 {
		returned = model.NamedBeneath(results.At(0).Type())
	}
	return inDriver(fn) || returned != nil && inDriver(returned)
}

func isPrepare(fn *types.Func) bool { return strings.HasPrefix(fn.Name(), "Prepare") }

var (
	sqlNoise = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|'[^']*'`)
	// A verb starts a statement, or a part of a WITH. What follows it, up to a bracket or the next clause, names the table.
	sqlWrite = regexp.MustCompile(`(?is)(?:^|;)\s*(insert|update|delete|replace|merge|create|alter|drop|truncate|grant|revoke)\s(\s*(?:[^\s(]+\s*){0,5})` +
		`|^\s*with\s.*?[()]\s*(insert|update|delete|merge)\s(\s*(?:[^\s(]+\s*){0,5})`)
	sqlClause = regexp.MustCompile(`(?is)\s(set|where|values|select|as|using)\s.*`)
)

// writingVerb returns the verb of the first statement that changes something lasting, or "".
func writingVerb(query string) string {
	for _, match := range sqlWrite.FindAllStringSubmatch(sqlNoise.ReplaceAllString(query, " "), -1) {
		verb := strings.ToUpper(match[1] + match[3])
		purpose := purposeOf(sqlClause.ReplaceAllString(match[2]+match[4], ""))
		if purpose&temporary == 0 && (purpose&logging == 0 || verb != "INSERT") {
			return verb
		}
	}
	return ""
}
