package validate

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/message"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/wire"
)

// compareByKey takes over enum, const and uniqueItems. The validator compares pairs of values, in steps that cannot be counted.
func (n *node) compareByKey() {
	b := &n.validator.budget
	if n.Enum != nil {
		n.applied.Extensions = append(n.applied.Extensions, newAllowed(b, "must be one of ", n.Enum.Values, n.Enum.Values...))
	}
	if n.Const != nil {
		n.applied.Extensions = append(n.applied.Extensions, newAllowed(b, "must be ", *n.Const, *n.Const))
	}
	if n.UniqueItems {
		n.applied.Extensions = append(n.applied.Extensions, unique{b})
	}
	n.applied.Enum, n.applied.Const, n.applied.UniqueItems = nil, nil, false
}

// allowed is an enum or a const, and also the kind of its error.
type allowed struct {
	*budget
	keys       map[string]bool
	containers bool // some value is an array or an object
	message    string
}

func newAllowed(b *budget, must string, keyword any, values ...any) *allowed {
	text, _ := json.Marshal(keyword) // It was decoded from JSON.
	a := &allowed{budget: b, keys: map[string]bool{}, message: wire.BothEnds(must+string(text), messageBytes)}
	for _, value := range values {
		key := b.appendKey(nil, value)
		a.keys[string(key)], a.containers = true, a.containers || key[0] == '[' || key[0] == '{'
	}
	return a
}

func (a *allowed) Validate(ctx *jsonschema.ValidatorContext, value any) {
	if _, isContainer := identity(value); isContainer && !a.containers || !a.keys[string(a.appendKey(nil, value))] {
		ctx.AddError(a)
	}
}

func (a *allowed) KeywordPath() []string { return nil }

func (a *allowed) LocalizedString(*message.Printer) string { return a.message }

type unique struct{ *budget }

func (u unique) Validate(ctx *jsonschema.ValidatorContext, value any) {
	items, _ := value.([]any)
	first := map[string]int{}
	for i, item := range items {
		key := string(u.appendKey(nil, item))
		if j, repeated := first[key]; repeated {
			ctx.AddError(&kind.UniqueItems{Duplicates: [2]int{j, i}})
			return
		}
		first[key] = i
	}
}

// appendKey appends text that two values share exactly if JSON Schema calls them equal.
func (b *budget) appendKey(key []byte, value any) []byte {
	b.spend(1 + stepsOver(value))
	switch value := value.(type) {
	case map[string]any:
		key = append(key, '{')
		for _, name := range slices.Sorted(maps.Keys(value)) {
			key = b.appendKey(b.appendKey(key, name), value[name])
		}
		return append(key, '}')
	case []any:
		key = append(key, '[')
		for _, item := range value {
			key = b.appendKey(key, item)
		}
		return append(key, ']')
	case string:
		return append(append(strconv.AppendInt(key, int64(len(value)), 10), '"'), value...)
	case json.Number:
		return appendNumber(key, string(value))
	case float64:
		return appendNumber(key, strconv.FormatFloat(value, 'g', -1, 64))
	case bool:
		return strconv.AppendBool(key, value)
	}
	return append(key, "null"...)
}

func appendNumber(key []byte, text string) []byte {
	number, _ := decimal.Parse(text)
	return append(append(key, number.String()...), ',')
}
