package compat

import (
	"fmt"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// guardSteps compares what judges or hides the values of two shapes in the arguments.
func (c *comparer) guardSteps(p pair) (steps []step) {
	add := func(breaking bool, format string, args ...any) {
		steps = append(steps, step{text: fmt.Sprintf(format, args...), breaking: breaking})
	}
	lost, gained, renamed := c.compareNames(p, lock.ApprovalWhen)
	for _, name := range lost {
		add(true, "approvalWhen %s removed", name)
	}
	for _, name := range gained {
		add(false, "approvalWhen %s added", name)
	}
	for _, names := range renamed {
		add(false, "approvalWhen %s renamed to %s", names[0], names[1])
	}

	methodsLost, _, _ := c.compareNames(p, lock.Validate)
	lost, _, _ = c.compareNames(p, lock.ValidateDirective)
	for _, name := range lost {
		if !slices.Contains(methodsLost, name) {
			add(true, "//tool:validate removed, so %s no longer runs in ordinary fields", name)
		}
	}
	for _, name := range without(p.after.code[lock.Unrecorded], p.before.code[lock.Unrecorded]) {
		add(false, "validate %s runs here, which a lock file of version 1 cannot record; save it again", name.Text)
	}

	lost, _, _ = c.compareNames(p, lock.ArgumentType)
	for _, name := range lost {
		if c.tool.takes(name) && c.tool.needsType(name) { // Otherwise it is said of the whole tool.
			add(true, "%s", typeLost(name))
		}
	}
	lost, _, _ = c.compareNames(p, lock.EmbeddedIn)
	for _, name := range lost {
		if !c.tool.Gone(name) {
			add(true, "no longer a field of %s, so the guards of that type do not see it", name)
		}
	}

	if was, is := p.before.code[lock.Secret] != nil, p.after.code[lock.Secret] != nil; was && !is {
		add(true, "secret removed")
	} else if is && !was {
		add(false, "secret added")
	}
	return steps
}

// compareNames pairs off the Go names under a keyword. A name that is there twice counts twice.
func (c *comparer) compareNames(p pair, keyword string) (lost, gained []string, renamed [][2]string) {
	gained = jsontree.Texts(p.after.code[keyword])
	for _, name := range jsontree.Texts(p.before.code[keyword]) {
		if _, kept := take(&gained, func(now string) bool { return now == name }); kept {
			continue
		}
		if now, found := take(&gained, func(now string) bool { return c.tool.Same(name, now) }); found {
			renamed = append(renamed, [2]string{name, now})
		} else {
			lost = append(lost, name)
		}
	}
	return lost, gained, renamed
}

// take removes the first element that matches, so that it is the successor of nothing else.
func take[T any](list *[]T, matches func(T) bool) (first T, found bool) {
	i := slices.IndexFunc(*list, matches)
	if i < 0 {
		return first, false
	}
	first = (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return first, true
}
