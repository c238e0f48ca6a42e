package tool

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/wire"
)

// The dispatcher's own messages about a tool with secrets quote no input. This file is about the application's errors, which may.

// hiddenCause stands for an error whose text must not reach a log. errors.Is and errors.As still find that error.
type hiddenCause struct {
	text string
	err  error
}

func (e *hiddenCause) Error() string { return e.text }
func (e *hiddenCause) Unwrap() error { return e.err }

const notShown = "its text is not shown, since it may quote a secret"

// withheld hides all of an error's text. It is for arguments that were not found valid, where the secrets are not known.
func withheld(err error) error {
	if err == nil {
		return nil
	}
	return &hiddenCause{"decoding failed; " + notShown, err}
}

// crashedDecoding is crashed for a panic in the application's own decoding code.
func (t *preparedTool) crashedDecoding(value any) *Error {
	e := crashed(value, false)
	if t.options.HasSecrets {
		e.Stack, e.cause = "panic: "+notShown+strings.TrimPrefix(e.Stack, panicText(value)), withheld(e.cause)
	}
	return e
}

// injectedSecrets holds the text of the secrets that were injected for any try of a call.
type injectedSecrets struct {
	mu    sync.Mutex
	texts []string
}

func (s *injectedSecrets) add(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.texts = append(s.texts, text)
}

func (s *injectedSecrets) all() []string {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.texts)
}

// noteInjectedSecrets copies them before the tool starts, since it may change them, and may still run when its error is made.
func (in *input) noteInjectedSecrets(args any) {
	if in.injected == nil {
		in.injected = new(injectedSecrets)
	}
	in.tool.listSecrets(args, in.injected.add)
}

// mayHoldSecrets reports whether the call has come far enough for the application's code to be given any.
func (c *callState) mayHoldSecrets() bool { return c.decoded || c.injected != nil }

// withoutSecrets returns e with "[secret]" wherever its text, stack or cause quotes a secret that was sent or injected.
func (in *input) withoutSecrets(e *Error) (clean *Error) {
	if e == nil || !in.tool.options.HasSecrets && in.injected == nil || e.cause == nil && e.Stack == "" { // The last has only the dispatcher's own words.
		return e
	}
	defer func() {
		if recover() != nil { // An unmarshaler has panicked on input that it read before.
			clean = &Error{Kind: e.Kind, Message: internalError, MayHaveTakenEffect: e.MayHaveTakenEffect, cause: withheld(e.cause)}
		}
	}()
	clean = new(*e)
	texts := []*string{&clean.Message, &clean.Stack}
	addProblems := func(problems *[]Problem) {
		*problems = slices.Clone(*problems)
		for i := range *problems {
			texts = append(texts, &(*problems)[i].Path, &(*problems)[i].Message)
		}
	}
	addProblems(&clean.Problems)
	if e.masked != nil {
		clean.masked = new(*e.masked)
		texts = append(texts, &clean.masked.message)
		addProblems(&clean.masked.problems)
	}
	var whole, cause string
	if e.cause != nil {
		whole = strings.TrimPrefix(panicText(e.cause), "panic: ")
		cause = whole[:min(len(whole), errorBytes)]
	}
	secrets := in.injected.all()
	if in.tool.options.HasSecrets {
		secrets = append(secrets, in.secretTexts()...)
	}
	hideSecrets(append(texts, &cause), withSpellings(secrets))
	if cause != whole {
		clean.cause = &hiddenCause{cause, e.cause}
	}
	return clean
}

// withSpellings adds the forms that an error may give a secret: in Go's quotes, and on the one line of a Problem.
func withSpellings(secrets []string) []string {
	for _, text := range secrets {
		quoted := strconv.Quote(text)
		for _, other := range []string{quoted[1 : len(quoted)-1], wire.Excerpt(text, len(text))} {
			if other != text {
				secrets = append(secrets, other)
			}
		}
	}
	return secrets
}

// secretTexts returns the strings, bytes, numbers and map keys in the input's secrets.
// What the schema has, a default or the name of a property, is no secret.
func (in *input) secretTexts() (texts []string) {
	add := func(text string) {
		texts = append(texts, text)
		if bytes, err := base64.StdEncoding.DecodeString(text); err == nil { // It may have been read as a []byte.
			texts = append(texts, string(bytes))
		}
	}
	schema, _ := jsontree.Parse(in.tool.InputSchema)
	properties, canonical := schemas.PropertyNames(schema), in.withoutDefaults()
	for _, span := range in.secretSpans(canonical) {
		eachValue(canonical[span.Start:span.End], func(value *jsontree.Value) {
			if value.Kind == jsontree.String || value.Kind == jsontree.Number {
				add(value.Text)
			}
			if strings.HasPrefix(value.Text, `"`) { // A field with the ",string" option holds what is inside.
				eachValue(value.Text, func(inner *jsontree.Value) { add(inner.Text) })
			}
			for _, member := range value.Members {
				if !properties[member.Key] {
					add(member.Key)
				}
			}
		})
	}
	return texts
}

// eachValue visits every value in some JSON, or none if it is not well-formed.
func eachValue(text string, visit func(*jsontree.Value)) {
	root, _ := jsontree.Parse(text)
	root.Walk(func(_ []string, value *jsontree.Value) { visit(value) })
}

const (
	shortestSecret = 3  // anything shorter is in most messages by chance
	pieceBytes     = 16 // of a longer secret, any piece of this size counts, since an error's text may have been cut
)

// hideSecrets replaces the secrets in some texts, in time that is linear in both.
func hideSecrets(texts []*string, secrets []string) {
	// For each size of piece, whether each piece of the texts is a secret's.
	pieces := map[int]map[string]bool{}
	for _, secret := range secrets {
		size := min(len(secret), pieceBytes)
		if size < shortestSecret {
			continue
		}
		if pieces[size] == nil {
			pieces[size] = piecesOf(texts, size)
		}
		for i := range len(secret) - size + 1 {
			if _, quoted := pieces[size][secret[i:i+size]]; quoted {
				pieces[size][secret[i:i+size]] = true
			}
		}
	}
	for _, text := range texts {
		var b strings.Builder
		end := -1 // of the secret that was last replaced
		for i := range len(*text) {
			wasHidden := i <= end
			for size, isSecret := range pieces {
				if i+size <= len(*text) && isSecret[(*text)[i:i+size]] {
					end = max(end, i+size)
				}
			}
			if i >= end {
				b.WriteByte((*text)[i])
			} else if !wasHidden {
				b.WriteString("[secret]")
			}
		}
		*text = strings.ToValidUTF8(b.String(), "")
	}
}

func piecesOf(texts []*string, size int) map[string]bool {
	pieces := map[string]bool{}
	for _, text := range texts {
		for i := range len(*text) - size + 1 {
			pieces[(*text)[i:i+size]] = false
		}
	}
	return pieces
}
