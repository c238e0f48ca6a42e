package oracle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/tool"
)

// show notes all of a result that a model, a person, a log or a span could be given.
func (t *guardTrial) show(result tool.Result) {
	fmt.Fprintln(&t.shown, result.Text(), string(result.JSON()), result.Repairs)
	if e := result.Err; e != nil {
		fmt.Fprintln(&t.shown, e.Error(), e.Message, e.Problems, e.Stack, e.Unwrap())
	}
	if p := result.Pending; p != nil {
		fmt.Fprintln(&t.shown, p.Display(), p.Preview, p.Bound, p.Secrets)
	}
}

// plantedIn returns the canaries in a valid call. A fault may have moved one to a variant where it is no secret.
func plantedIn(text string, places []place) []string {
	canaries := shape.Canary.FindAllString(text, -1)
	for _, p := range places {
		if !p.secret && p.isScalar() {
			public := dump(p.v)
			canaries = slices.DeleteFunc(canaries, func(canary string) bool { return strings.Contains(public, canary) })
		}
	}
	return canaries
}

// checkInvalid also sends a secret in the wrong place, and in text that is not JSON.
func (t *guardTrial) checkInvalid(text string) error {
	secrets := shape.Canary.FindAllString(text, -1)
	if t.Args.HoldsSecret() {
		const misplaced = "canary000000"
		secrets = append(secrets, misplaced)
		for _, wrong := range []string{`{"` + misplaced + `":"` + misplaced + `"}`, `{"a":` + misplaced, misplaced, text[:t.rand.IntN(len(text)+1)] + "\x00"} {
			if w, _ := t.call(t.lenient, wrong, script{}); w.args.IsValid() {
				return errors.New("the tool runs on " + wrong)
			}
		}
	}
	return t.checkHidden("invalid", secrets)
}

func (t *guardTrial) checkHidden(sort string, secrets []string) error {
	if len(secrets) > 0 {
		t.counts[sort+" calls with a planted secret"]++
	}
	for line := range strings.Lines(t.shown.String()) {
		for _, secret := range secrets {
			if strings.Contains(line, secret) {
				return fmt.Errorf("the secret %s is repeated in: %s", secret, line)
			}
		}
	}
	return nil
}

var digests = regexp.MustCompile(`"secret:[\w-]{16}"`)

// checkDigests holds that just the secrets are replaced, which covers those that no canary fits, such as a boolean.
func (t *guardTrial) checkDigests(p *tool.Pending) error {
	normal := func(text string) string { return strings.ReplaceAll(meaning(text), "null", digest) } // A null need not be hidden.
	if got, want := normal(digests.ReplaceAllString(t.recorded, digest)), normal(propertiesWithDigests(t.Args, p.Arguments)); got != want {
		return differ("Invocation.JSON hides the wrong values", got, want)
	}
	if got, want := digests.FindAllString(p.Display(), -1), digests.FindAllString(t.recorded, -1); !slices.Equal(got, want) {
		return differ("Display and Invocation.JSON have different digests", p.Display(), t.recorded)
	}
	return nil
}

const digest = `"secret"`

// withDigests returns valid JSON for t, with digest in place of each secret.
func withDigests(t *shape.Type, text string) string {
	if text == "null" {
		return text
	}
	if t.SecretOnWire() {
		return digest
	}
	if !t.HoldsSecret() {
		return text
	}
	var parts []string
	switch t = t.Wire(); t.Kind {
	case shape.Union:
		return withDigests(variantOf(t.Def, text).Type, text)
	case shape.Slice, shape.Array:
		for _, item := range split(text) {
			parts = append(parts, withDigests(t.Elem, item.value))
		}
	case shape.Map:
		for _, m := range split(text) {
			parts = append(parts, withDigests(t.Key, quote(m.key))+":"+withDigests(t.Elem, m.value))
		}
	case shape.Struct:
		return propertiesWithDigests(t, text)
	default:
		return text
	}
	return text[:1] + strings.Join(parts, ",") + text[len(text)-1:]
}

// propertiesWithDigests is withDigests for a struct that stays an object even if it is secret, as the arguments do.
func propertiesWithDigests(t *shape.Type, text string) string {
	var parts []string
	for _, m := range split(text) {
		if p := t.Def.Property(m.key); p != nil && (p.Secret || t.Secret()) {
			m.value = digest
		} else if p != nil {
			m.value = withDigests(p.Type, m.value)
		}
		parts = append(parts, quote(m.key)+":"+m.value)
	}
	return "{" + strings.Join(parts, ",") + "}"
}
