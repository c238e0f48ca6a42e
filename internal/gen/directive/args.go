package directive

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
)

// Args is the form of a directive's arguments.
type Args struct {
	Usage       string
	least, most int
	split       splitting
	check       func(word string) error
}

type splitting uint8

const (
	intoWords splitting = iota
	wholeLine
	firstWord // then the rest of the line
)

const many = math.MaxInt

func words(usage string, least, most int, check func(string) error) Args {
	return Args{usage, least, most, intoWords, check}
}

func text(usage string, check func(string) error) Args { return Args{usage, 1, 1, wholeLine, check} }

func optionalText(usage string) Args { return Args{usage, 0, 1, wholeLine, nil} }

func wordAndText(usage string) Args { return Args{usage, 2, 2, firstWord, nil} }

var (
	none  = words("", 0, 0, nil)
	flag  = words("[false]", 0, 1, oneOf("true", "false"))
	count = words("COUNT", 1, 1, wholeNumber)

	keywordArgs = map[keyword.Value]Args{
		keyword.Word: words("NAME", 1, 1, nil), keyword.Regexp: text("REGEXP", portablePattern),
		keyword.Number: words("NUMBER", 1, 1, jsonNumber), keyword.Divisor: words("NUMBER", 1, 1, divisor),
		keyword.MinCount: count, keyword.MaxCount: count, keyword.Flag: none,
	}

	jsonType = oneOf("string", "integer", "number", "boolean", "array", "object", "null")
)

func oneOf(allowed ...string) func(string) error {
	return func(word string) error {
		if slices.Contains(allowed, word) {
			return nil
		}
		if near := suggest.Nearest(word, allowed); near != nil {
			return fmt.Errorf("did you mean %s?", near[0])
		}
		return fmt.Errorf("write one of %s", strings.Join(allowed, ", "))
	}
}

func lintRule(word string) error {
	var rules []string
	for _, info := range diag.Rules {
		if info.Class == diag.Lint {
			rules = append(rules, string(info.Rule))
		}
	}
	return oneOf(rules...)(word)
}

func toolName(word string) error {
	if !wire.ValidToolName(word) {
		return errors.New("a name that every provider accepts matches " + wire.ToolNamePattern)
	}
	return nil
}

func duration(word string) error {
	if d, err := time.ParseDuration(word); err != nil || d <= 0 {
		return errors.New("write a duration above 0 with its unit, such as 5s or 1m30s")
	}
	return nil
}

func jsonNumber(word string) error {
	const beyondFloat64 = 400
	n, ok := decimal.Parse(word)
	if !ok {
		return errors.New("write a number as JSON does, such as 10, -0.5 or 1e6")
	}
	if size := n.Exponent + len(n.Digits); size > beyondFloat64 || size < -beyondFloat64 {
		return errors.New("write a number that a float64 can hold")
	}
	return nil
}

func divisor(word string) error {
	if n, ok := decimal.Parse(word); ok && (n.Sign() <= 0 || len(n.Digits) > decimal.MaxDivisorDigits) {
		return fmt.Errorf("write a number above 0, of at most %d digits", decimal.MaxDivisorDigits)
	}
	return jsonNumber(word)
}

func parseCount(word string) (int, bool) {
	n, ok := decimal.Parse(word)
	size, whole := n.Magnitude()
	return int(min(size, math.MaxInt32)), ok && whole && !n.Negative && size <= math.MaxInt32
}

func wholeNumber(word string) error {
	if _, ok := parseCount(word); !ok {
		return fmt.Errorf("write a whole number from 0 to %d", math.MaxInt32)
	}
	return nil
}

func portablePattern(word string) error { return pattern.Check(word) }

func fileName(word string) error {
	if !strings.HasSuffix(word, ".go") || strings.HasSuffix(word, "_test.go") ||
		strings.ContainsAny(word, `/\:`) || strings.ContainsAny(word[:1], "._") {
		return errors.New("name a .go file in the package's own folder that the compiler reads, such as tools_gen.go")
	}
	return nil
}

func identifier(word string) error {
	if !token.IsIdentifier(word) || word == "_" || word == "init" || word == "main" || types.Universe.Lookup(word) != nil {
		return errors.New("write a name for a Go function, such as NewTools")
	}
	return nil
}

func relativePath(word string) error {
	if path.IsAbs(word) || strings.ContainsAny(word, `\:`) {
		return errors.New("write a relative path with forward slashes, so that it is found on every machine")
	}
	return nil
}

func jsonObject(word string) error {
	if value, err := jsontree.Parse(word); err != nil || value.Kind != jsontree.Object {
		return errors.New(`write a JSON object on one line, such as {"example.com/tier":"free"}`)
	}
	return nil
}
