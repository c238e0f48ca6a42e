// Package storetest checks an implementation of [tool.Store].
package storetest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// TestStore checks that store keeps the rules of [tool.Store], under concurrent use too. It returns an error
// that describes each rule that is broken, or nil. The store must be empty, and is left empty.
//
// If processes will share the store, pass as replicas one or more others that were opened separately on the
// same data. That finds a cache, or a lock that holds only in one process. TestStore cannot check that a record survives a crash.
func TestStore(ctx context.Context, store tool.Store, replicas ...tool.Store) error {
	s := &suite{ctx: ctx, stores: append([]tool.Store{store}, replicas...)}
	// The checks delete every record, so they must not start on a store that is in use.
	for _, store := range s.stores {
		switch records, err := store.List(ctx, tool.RecordQuery{Limit: 1}); {
		case err != nil:
			return fmt.Errorf("storetest: List: %w", err)
		case len(records) > 0:
			return errors.New("storetest: the store must be empty")
		}
	}
	var failures []error
	for _, check := range []struct {
		rule string
		run  func() error
	}{
		{"Put stores only the next revision", s.checkRevisions},
		{"a record is kept exactly", s.checkContents},
		{"List returns pages in order", s.checkList},
		{"Delete removes what expires before its time", s.checkDelete},
		{"one of concurrent Puts wins", s.checkOneWinner},
		{"concurrent use loses nothing", s.checkConcurrentUse},
	} {
		if err := check.run(); err != nil {
			failures = append(failures, fmt.Errorf("storetest: %s: %w", check.rule, err))
		}
		if err := s.clear(); err != nil {
			return errors.Join(append(failures, fmt.Errorf("storetest: Delete empties the store: %w", err))...)
		}
	}
	return errors.Join(failures...)
}

type suite struct {
	ctx    context.Context
	stores []tool.Store
}

// store takes the stores in turn.
func (s *suite) store(i int) tool.Store { return s.stores[i%len(s.stores)] }

// at returns a time of expiry. It is in the future, since a store may drop records that expired long ago.
func at(milliseconds int) time.Time {
	return time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(milliseconds) * time.Millisecond)
}

func newRecord(id string, expires time.Time) tool.Record {
	return tool.Record{ID: id, Revision: 1, Waiting: true, Expires: expires, Data: `{"state":"waiting"}`}
}

// answered returns the revision after r.
func answered(r tool.Record, by string) tool.Record {
	r.Revision, r.Waiting, r.Data = r.Revision+1, false, fmt.Sprintf(`{"reviewer":%q}`, by)
	return r
}

func (s *suite) clear() error {
	if _, err := s.store(0).Delete(s.ctx, at(0).AddDate(1000, 0, 0)); err != nil {
		return err
	}
	return s.wantList(tool.RecordQuery{Limit: 1}, nil)
}

// wantPut writes through the store whose turn the revision makes it.
func (s *suite) wantPut(r tool.Record, want bool) error {
	switch stored, err := s.store(max(r.Revision, 0)).Put(s.ctx, r); {
	case err != nil:
		return fmt.Errorf("Put(%s): %w", describe(r), err)
	case stored != want:
		return fmt.Errorf("Put(%s) = %t, want %t", describe(r), stored, want)
	}
	return nil
}

func (s *suite) putAll(records ...tool.Record) error {
	for _, r := range records {
		if err := s.wantPut(r, true); err != nil {
			return err
		}
	}
	return nil
}

// wantGet checks that every store has want under id, or nothing if want is nil.
func (s *suite) wantGet(id string, want *tool.Record) error {
	for _, store := range s.stores {
		switch got, found, err := store.Get(s.ctx, id); {
		case err != nil:
			return fmt.Errorf("Get(%q): %w", id, err)
		case found && want == nil:
			return fmt.Errorf("Get(%q) = %s, want none", id, describe(got))
		case !found && want != nil:
			return fmt.Errorf("Get(%q) found nothing, want %s", id, describe(*want))
		case found && !equal(got, *want):
			return fmt.Errorf("Get(%q) = %s, want %s", id, describe(got), describe(*want))
		}
	}
	return nil
}

func (s *suite) wantList(q tool.RecordQuery, want []tool.Record) error {
	for _, store := range s.stores {
		got, err := store.List(s.ctx, q)
		if err != nil {
			return fmt.Errorf("List(%+v): %w", q, err)
		}
		for i := range min(len(got), len(want)) {
			if !equal(got[i], want[i]) {
				return fmt.Errorf("List(%+v)[%d] = %s, want %s", q, i, describe(got[i]), describe(want[i]))
			}
		}
		if len(got) != len(want) {
			return fmt.Errorf("List(%+v) returned %d records, want %d", q, len(got), len(want))
		}
	}
	return nil
}

// equal allows any time zone.
func equal(a, b tool.Record) bool {
	a.Expires, b.Expires = a.Expires.UTC(), b.Expires.UTC()
	return a == b
}

func describe(r tool.Record) string {
	return fmt.Sprintf("{ID: %q, Revision: %d, Waiting: %t, Expires: %s, Data: %.60q (%d bytes)}",
		r.ID, r.Revision, r.Waiting, r.Expires.Format(time.RFC3339Nano), r.Data, len(r.Data))
}
