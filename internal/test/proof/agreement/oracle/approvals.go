package oracle

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// checkApproval has one value need approval, or else the whole call, and follows that to its stored outcome.
func (t *guardTrial) checkApproval(want *expectation) error {
	d, s := t.asking, script{}
	if len(want.judged) > 0 {
		d, s.risky = t.lenient, want.judged[t.rand.IntN(len(want.judged))]
	}
	w, asked := t.call(d, want.text, s)
	if w.args.IsValid() || asked.Pending == nil {
		return fmt.Errorf("the call does not wait though %v needs approval: %s", s.risky, asked.Text())
	}
	if err := errors.Join(sameSightings("approvalWhen", w.judged, want.judged), t.checkDigests(asked.Pending)); err != nil {
		return err
	}
	if err := t.checkPreview(w.previewed, asked.Pending, want); err != nil {
		return err
	}
	resume := func(ctx context.Context) tool.Result { return d.Resume(ctx, *asked.Pending) }
	if err := t.checkBound(asked.Pending, resume, want); err != nil {
		return err
	}

	s.toolFails, s.panics = t.rand.IntN(3) > 0, t.rand.IntN(3) == 0
	w, result := t.watch(s, resume)
	switch {
	case !w.args.IsValid():
		return fmt.Errorf("an approved call does not run: %s", result.Text())
	case len(w.judged) > 0:
		return errors.New("approvalWhen is asked again on Resume")
	}
	// The canonical JSON may spell a raw value in another way.
	if got := dumpMeaning(w.args); got != want.meaning {
		return differ("an approved call runs with other arguments", got, want.meaning)
	}
	stored, _, err := tool.FindApproval(context.Background(), t.store, asked.Pending.ID)
	if err != nil || stored.Outcome == nil {
		return errors.Join(errors.New("no outcome is stored"), err)
	}
	t.show(*stored.Outcome)
	if w, _ = t.watch(s, resume); w.args.IsValid() {
		return errors.New("an approval runs twice")
	}
	return nil
}

// checkPreview holds that a preview is given every secret as zero, and all else as it is.
func (t *guardTrial) checkPreview(previewed reflect.Value, p *tool.Pending, want *expectation) error {
	if !t.Previewed {
		return nil
	}
	if !previewed.IsValid() || p.Preview == "" {
		return errors.New("there is no preview")
	}
	key := func(at place) string { return strings.Join(at.path, "/") + " " + dumpMeaning(at.v) }
	given := map[string]bool{}
	for _, at := range t.reference().places(t.Tool, previewed) {
		// The tool shares an injected value, so a secret inside one only gets a warning.
		if at.secret && !at.v.IsZero() && (at.isScalar() && !at.injected || at.injection != nil) {
			return fmt.Errorf("a preview is given the secret %s", key(at))
		}
		if at.isScalar() {
			given[key(at)] = true
		}
	}
	for _, at := range want.places {
		if at.isScalar() && at.secret {
			t.counts["secrets kept from a preview"]++
		} else if at.isScalar() && !at.secretKey && !at.absent && !given[key(at)] {
			return fmt.Errorf("a preview is not given %s: %s", key(at), dump(previewed))
		}
	}
	return nil
}

// checkBound holds that a Pending has just the bound values, and is denied to a tenant who has others.
func (t *guardTrial) checkBound(p *tool.Pending, resume func(context.Context) tool.Result, want *expectation) error {
	var got []string
	if p.Bound != "" {
		for _, m := range split(p.Bound) {
			got = append(got, m.value)
		}
	}
	slices.Sort(got)
	bound := t.boundValues(want.places, 0)
	if !slices.Equal(got, bound) || !strings.Contains(p.Display(), " for {") && len(bound) > 0 {
		return differ("the bound values are wrong", p.Bound, fmt.Sprint(bound))
	}
	other := script{tenant: t.rand.Uint64()}
	if slices.Equal(bound, t.boundValues(want.places, other.tenant)) {
		return nil
	}
	t.counts["answers with another bound value"]++
	if w, result := t.watch(other, resume); w.args.IsValid() || !is(result, tool.KindDenied) {
		return fmt.Errorf("an approval for %s holds for %s: %s", p.Bound, t.boundValues(want.places, other.tenant), result.Text())
	}
	return nil
}

// boundValues returns the JSON of a tenant's, sorted.
func (t *guardTrial) boundValues(places []place, tenant uint64) (values []string) {
	for _, at := range places {
		if in := at.injection; in != nil && in.Bound {
			v := t.reference().new(in.Type).Elem()
			t.inject(in, tenant, v)
			values = append(values, t.reference().encode(in.Type, v))
		}
	}
	slices.Sort(values)
	return values
}
