package storetest

import (
	"cmp"
	"fmt"
	"strconv"
	"sync"

	"github.com/toolgen/toolgen/runtime/tool"
)

const goroutines = 8

// together starts f on several goroutines at once, and returns the first error.
func together(f func(i int) error) error {
	errs, start := make([]error, goroutines), make(chan struct{})
	var group sync.WaitGroup
	for i := range goroutines {
		group.Go(func() {
			<-start
			errs[i] = f(i)
		})
	}
	close(start)
	group.Wait()
	return cmp.Or(errs...)
}

func (s *suite) checkOneWinner() error {
	const rounds = 25
	for round := range rounds {
		r := newRecord(fmt.Sprint("contested-", round), at(0))
		for ; r.Revision <= 2; r.Revision++ {
			if err := s.race(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// race has each goroutine put its own version of r.
func (s *suite) race(r tool.Record) error {
	winners := make(chan tool.Record, goroutines)
	err := together(func(i int) error {
		own := r
		own.Data = fmt.Sprintf(`{"writer":%d}`, i)
		stored, err := s.store(i).Put(s.ctx, own)
		if stored {
			winners <- own
		}
		return err
	})
	switch {
	case err != nil:
		return fmt.Errorf("a Put that loses must report false, and no error: %w", err)
	case len(winners) != 1:
		return fmt.Errorf("%d of %d Puts of revision %d reported true, want 1", len(winners), goroutines, r.Revision)
	}
	return s.wantGet(r.ID, new(<-winners))
}

// checkConcurrentUse counts in one record, while other records are added, listed and deleted.
func (s *suite) checkConcurrentUse() error {
	const each = 5
	counter := newRecord("counter", at(0))
	counter.Data = "1"
	if err := s.putAll(counter); err != nil {
		return err
	}
	err := together(func(i int) error {
		store := s.store(i)
		for n := range each {
			err := cmp.Or(s.increment(store, counter.ID, goroutines*each), s.putAll(newRecord(fmt.Sprint(i, "-", n), at(-1))))
			_, listErr := store.List(s.ctx, tool.RecordQuery{Limit: 10})
			_, deleteErr := store.Delete(s.ctx, at(0))
			if err := cmp.Or(err, listErr, deleteErr); err != nil {
				return err
			}
		}
		return nil
	})
	counter.Revision += goroutines * each
	counter.Data = strconv.Itoa(counter.Revision)
	return cmp.Or(err, s.wantList(tool.RecordQuery{Limit: 10}, []tool.Record{counter}))
}

// increment can lose only to another's success, so it needs no more tries than there are increments in all.
func (s *suite) increment(store tool.Store, id string, tries int) error {
	for range tries {
		r, found, err := store.Get(s.ctx, id)
		switch {
		case err != nil:
			return err
		case !found:
			return fmt.Errorf("Get(%q) found nothing while the record was being changed", id)
		case r.Data != strconv.Itoa(r.Revision):
			return fmt.Errorf("Get(%q) = %s, which mixes two revisions", id, describe(r))
		}
		r.Revision++
		r.Data = strconv.Itoa(r.Revision)
		if stored, err := store.Put(s.ctx, r); stored || err != nil {
			return err
		}
	}
	return fmt.Errorf("the revision after the one from Get(%q) was refused %d times", id, tries)
}
