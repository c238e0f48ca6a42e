package tool

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Edit returns the same tools with other definitions. It calls edit on a copy of each.
// Validate methods, approval conditions and secrets, which go by the arguments' type, still apply.
//
// Every field may change, but a schema only in its wording: descriptions, titles,
// examples and comments; see [Definition.Describe]. Its keys keep their order.
// Edit fails on any other change to a schema, on a new example that a generated tool's
// schema refuses, and on a name that is invalid or used twice.
//
// A former name is not kept unless edit adds it to Aliases. If a description is
// unchanged and opens with a former name of several words, it gets the new name.
func (s Set) Edit(edit func(*Definition)) (Set, error) {
	if edit == nil {
		return Set{}, errors.New("tool: Edit needs a function")
	}
	entries := make([]entry, len(s.entries()))
	for i, e := range s.entries() {
		draft := e.Definition.clone()
		edit(&draft)
		d := draft.clone() // edit may keep the draft, and its slices.
		if err := acceptEdit(e, &d); err != nil {
			return Set{}, errors.New("tool: cannot edit " + strconv.Quote(e.Definition.Name) + ": " + err.Error())
		}
		entries[i] = redefined(e, d)
	}
	return newSet(entries)
}

// acceptEdit checks what d changes of e's definition, and puts the keys of its schemas back in order.
func acceptEdit(e entry, d *Definition) (err error) {
	old := e.Definition
	gainsEmpty := func(before, after []string) bool { return slices.Contains(after, "") && !slices.Contains(before, "") }
	contradicts := func(d Definition) bool { return d.ReadOnly == Yes && d.Destructive == Yes }
	switch {
	case d.Timeout < 0:
		return errors.New("its Timeout is negative")
	case d.Meta != old.Meta && d.Meta != "" && !isObject(d.Meta):
		return errors.New("its Meta is not a JSON object")
	case gainsEmpty(old.Scopes, d.Scopes):
		return errors.New("one of its Scopes is empty")
	case gainsEmpty(old.Groups, d.Groups):
		return errors.New("one of its Groups is empty")
	case max(d.ReadOnly, d.Idempotent, d.Destructive, d.OpenWorld) > No:
		return errors.New("a hint must be Unstated, Yes or No")
	case old.MayNeedApproval && !d.MayNeedApproval:
		return errors.New("MayNeedApproval cannot be cleared, since its approvalWhen directive still applies")
	case contradicts(*d) && !contradicts(old):
		return errors.New("it cannot be both ReadOnly and Destructive")
	}
	if d.InputSchema, err = reworded("InputSchema", old.InputSchema, d.InputSchema); err != nil {
		return err
	}
	if d.OutputSchema, err = reworded("OutputSchema", old.OutputSchema, d.OutputSchema); err != nil {
		return err
	}
	for _, example := range d.Examples {
		if !slices.Contains(old.Examples, example) {
			if err := checkExample(e, example); err != nil {
				return errors.New("the example " + wire.Excerpt(example, 80) + " " + err.Error())
			}
		}
	}
	return nil
}

// checkExample decodes example with no repairs, since a model copies what it is shown.
func checkExample(e entry, example string) error {
	if !isObject(example) {
		return errors.New("is not a JSON object")
	}
	if problems := problemsOf(&e, example, wire.Options{}); problems != nil {
		return errors.New("is invalid at " + strconv.Quote(problems[0].Path) + ": " + problems[0].Message)
	}
	return nil
}

// problemsOf has a tool that is in no dispatcher read some arguments.
func problemsOf(e *entry, arguments string, options wire.Options) []wire.Note {
	handler, _ := e.Handler.(codec.Tools)
	options.MaxDepth, options.Properties = wire.DefaultMaxDepth, e.Properties
	report := codec.Decode(arguments, options, func(r *codec.Reader) { handler.Decode(cmp.Or(e.Case, e.Definition.Name), r) })
	return cmp.Or(report, new(wire.Report)).Problems
}
