package oracle

import (
	"context"
	"errors"
	"fmt"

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
	resume := func(ctx context.Context) tool.Result { return d.Resume(ctx, *asked.Pending) }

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
