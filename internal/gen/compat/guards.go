package compat

import (
	"fmt"
	"slices"
	"time"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/tool"
)

// compareEntries lists the changes to what a lock file holds of a tool, apart from its schemas and wording.
func compareEntries(before, after *lock.Entry) (changes []Change) {
	add := func(breaking bool, format string, args ...any) {
		changes = append(changes, Change{Breaking: breaking, Message: fmt.Sprintf(format, args...)})
	}
	names := func(what string, before, after []string, additionBreaks bool) {
		for _, name := range before {
			if !slices.Contains(after, name) {
				add(true, "%s %s removed", what, quoteName(name))
			}
		}
		for _, name := range after {
			if !slices.Contains(before, name) {
				add(additionBreaks, "%s %s added", what, quoteName(name))
			}
		}
	}

	switch {
	case before.NeedsApproval && !after.NeedsApproval:
		add(true, "approval removed")
	case after.NeedsApproval && !before.NeedsApproval:
		add(false, "approval added")
	}
	names("scope", before.Scopes, after.Scopes, true)
	names("bound", before.Bound, after.Bound, false)
	// A rename, which is listed by itself, may turn a name into an alias and an alias into the name.
	aliases := func(e *lock.Entry) []string {
		return slices.DeleteFunc(slices.Clone(e.Aliases), func(alias string) bool { return alias == before.Name || alias == after.Name })
	}
	names("alias", aliases(before), aliases(after), false)
	names("group", before.Groups, after.Groups, false)

	// The other hints are about changes, which a tool that only reads does not make.
	moot := func(now tool.Hint) bool { return after.ReadOnly == tool.Yes && now == tool.Unstated }
	// Either hint lets a call be retried, and readOnly lets calls overlap too.
	repeatsRisk := func(now tool.Hint) bool {
		return now == tool.Yes && before.ReadOnly != tool.Yes && (before.Destructive == tool.Yes || mayAsk(before))
	}
	for _, h := range []struct {
		name          string
		before, after tool.Hint
		lessSafe      bool
	}{
		{"readOnly", before.ReadOnly, after.ReadOnly, before.ReadOnly == tool.Yes},
		{"idempotent", before.Idempotent, after.Idempotent, before.Idempotent == tool.Yes && !moot(after.Idempotent)},
		{"destructive", before.Destructive, after.Destructive, after.Destructive == tool.Yes || before.Destructive == tool.No && !moot(after.Destructive)},
		{"openWorld", before.OpenWorld, after.OpenWorld, after.OpenWorld == tool.Yes || before.OpenWorld == tool.No},
	} {
		if h.before == h.after {
			continue
		}
		text := describeChange("hint "+h.name, hintValue(h.before), hintValue(h.after))
		if (h.name == "readOnly" || h.name == "idempotent") && repeatsRisk(h.after) {
			add(true, "%s, which turns on retries for a tool that was destructive or needed approval", text)
		} else {
			add(h.lessSafe, "%s", text)
		}
	}
	if before.Timeout != after.Timeout {
		add(false, "%s", describeChange("timeout", timeoutValue(before.Timeout), timeoutValue(after.Timeout)))
	}
	return append(changes, compareResultForms(before, after)...)
}

func mayAsk(e *lock.Entry) bool { return e.NeedsApproval || e.MayNeedApproval }

// compareArgumentTypes finds the types for which an ApproveWhen would still compile, and no longer apply to the tool.
func compareArgumentTypes(before *lock.Entry, after Tool) (changes []Change) {
	for _, name := range before.ArgumentTypes {
		if !after.takes(name) && after.needsType(name) {
			changes = append(changes, Change{Breaking: true, Message: typeLost(name)})
		}
	}
	return changes
}

func (t Tool) takes(name string) bool {
	return slices.ContainsFunc(t.entry.ArgumentTypes, func(now string) bool { return t.Same(name, now) })
}

// needsType reports whether an ApproveWhen for a type of the base could still compile, and matter to the tool.
func (t Tool) needsType(name string) bool { return !t.Gone(name) && !t.entry.NeedsApproval }

func typeLost(name string) string {
	return fmt.Sprintf("no longer takes %s, so an ApproveWhen for that type does not apply", name)
}

func comparePreviews(before string, t Tool) []Change {
	switch after := t.entry.Preview; {
	case before == after:
		return nil
	case before == "":
		return []Change{{Message: "preview " + after + " added"}}
	case after == "":
		return []Change{{Breaking: true, Message: "preview " + before + " removed"}}
	case t.Same(before, after):
		return []Change{{Message: "preview " + before + " renamed to " + after}}
	default:
		return []Change{{Breaking: true, Message: "preview changed from " + before + " to " + after}}
	}
}

// compareResultForms finds the changes to a result that its schema does not show.
func compareResultForms(before, after *lock.Entry) []Change {
	was, is := structured.FormOf(before.OutputSchema), structured.FormOf(after.OutputSchema)
	switch {
	case before.Content && !after.Content:
		return []Change{{Output: true, Breaking: true, Message: "output: no longer a tool.Content"}}
	case after.Content && !before.Content:
		return []Change{{Output: true, Message: "output: now a tool.Content"}}
	case was != is && was != structured.None && after.OutputSchema != "":
		forms := map[structured.Form]string{structured.None: "text alone", structured.AsIs: "the object itself", structured.Wrapped: `{"result": …}`}
		return []Change{{Output: true, Breaking: true, Message: fmt.Sprintf("output: an MCP client gets %s in place of %s", forms[is], forms[was])}}
	}
	return nil
}

func hintValue(h tool.Hint) *jsontree.Value {
	if h == tool.Unstated {
		return nil
	}
	return jsontree.NewBool(h == tool.Yes)
}

func timeoutValue(d time.Duration) *jsontree.Value {
	if d == 0 {
		return nil
	}
	return jsontree.NewString(d.String())
}
