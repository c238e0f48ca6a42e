// Package validator_test holds //tool:tags validate to go-playground/validator itself, on random values.
package validator_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-playground/validator/v10"
	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/gen/tags"
)

var (
	seed      = flag.Uint64("seed", 1, "of the random rules and values")
	mutations = flag.Int("mutations", 150, "how many strings to try for each field, beside the fixed ones")
)

func TestEveryRuleHasACase(t *testing.T) {
	var names []string
	for _, f := range slices.Concat(stated, unchecked) {
		names = append(names, f.names()...)
	}
	for _, rule := range tags.Rules() {
		assert.True(t, slices.Contains(names, rule), rule)
	}
}

// verdict is what the validator says of one call.
type verdict struct {
	call  string
	valid bool
}

func judge(random *rand.Rand, validate *validator.Validate, tool int, f field) (verdicts []verdict) {
	arguments := f.arguments()
	decode := func(text string) (value any, fits bool) {
		value = reflect.New(arguments).Interface()
		if strings.HasSuffix(f.goType.String(), "time.Duration") { // encoding/json wants nanoseconds.
			text = strings.NewReplacer(`"0s"`, "0", `"2s"`, "2000000000").Replace(text)
		}
		return value, json.Unmarshal([]byte(text), value) == nil
	}
	isValid := func(text string) bool {
		value, fits := decode(text)
		return fits && validate.Struct(value) == nil
	}
	for _, text := range samples(random, f, isValid) {
		if _, fits := decode(text); fits {
			verdicts = append(verdicts, verdict{fmt.Sprintf("t%d %s", tool, text), isValid(text)})
		}
	}
	return verdicts
}

func TestAgreesWithTheValidator(t *testing.T) {
	random, validate := rand.New(rand.NewPCG(*seed, 0)), validator.New()
	fields := slices.Concat(stated, unchecked, unstated)
	for range 120 {
		fields = append(fields, mixed(random))
	}
	var calls []string
	verdicts := make([][]verdict, len(fields))
	for i, f := range fields {
		verdicts[i] = judge(random, validate, i, f)
		for _, v := range verdicts[i] {
			calls = append(calls, v.call)
		}
	}
	p := newProgram(t, fields)
	accepted := p.accepts(t, calls)
	t.Logf("%d fields, %d calls", len(fields), len(calls))

	for i, f := range fields {
		var both, neither, onlyOurs, onlyTheirs []string
		for _, v := range verdicts[i] {
			switch _, arguments, _ := strings.Cut(v.call, " "); {
			case accepted[v.call] && v.valid:
				both = append(both, arguments)
			case accepted[v.call]:
				onlyOurs = append(onlyOurs, arguments)
			case v.valid:
				onlyTheirs = append(onlyTheirs, arguments)
			default:
				neither = append(neither, arguments)
			}
		}
		if slices.Contains(p.findings[i], "unsatisfiable") { // Nothing passes but the zero value, which says nothing.
			onlyTheirs = slices.DeleteFunc(onlyTheirs, func(call string) bool { return isBlank(call) || f.goType.Kind() == reflect.Map })
		}
		if !slices.Contains(p.findings[i], "unenforced-rule") {
			assert.Empty(t, onlyOurs, "%s: laxer, with no warning", f)
		}
		if !f.isStricter() {
			assert.Empty(t, onlyTheirs, "%s: stricter", f)
		}
		switch {
		case slices.Contains(stated, f):
			assert.Empty(t, p.findings[i], "%s", f)
			assert.NotEmpty(t, both, "%s: no value passes", f)
			assert.NotEmpty(t, neither, "%s: no value fails", f)
		case slices.Contains(unchecked, f):
			assert.Empty(t, p.findings[i], "%s", f)
		case slices.Contains(unstated, f):
			assert.Contains(t, p.findings[i], "unenforced-rule", "%s", f)
		}
	}
}

func isBlank(call string) bool {
	return slices.Contains([]string{`{}`, `{"V":null}`, `{"V":""}`, `{"V":0}`, `{"V":-0.0}`}, call)
}
