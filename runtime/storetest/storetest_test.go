package storetest_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/storetest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestMemoryStorePassesAndIsLeftEmpty(t *testing.T) {
	store := tool.MemoryStore()
	require.NoError(t, storetest.TestStore(t.Context(), store))
	require.NoError(t, storetest.TestStore(t.Context(), store, store))
}

func TestAStoreInUseIsLeftAlone(t *testing.T) {
	store := tool.MemoryStore()
	_, err := store.Put(t.Context(), tool.Record{ID: "real", Revision: 1, Expires: time.Now()})
	require.NoError(t, err)
	assert.ErrorContains(t, storetest.TestStore(t.Context(), store), "must be empty")
	_, found, _ := store.Get(t.Context(), "real")
	assert.True(t, found)
}

// table is the data that the replicas of a flawedStore share.
type table struct {
	mu      sync.Mutex
	records map[string]tool.Record
}

func (t *table) get(id string) tool.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.records[id]
}

// flawedStore is correct but for the one flaw that it names.
type flawedStore struct {
	*table
	flaw  string
	turn  chan struct{} // a lock that the replicas do not share
	cache sync.Map
}

func (s *flawedStore) key(id string) string {
	switch s.flaw {
	case "ignores the case of IDs":
		return strings.ToLower(id)
	case "cuts IDs short":
		return id[:min(len(id), 64)]
	}
	return id
}

func (s *flawedStore) Get(_ context.Context, id string) (tool.Record, bool, error) {
	r := s.get(s.key(id))
	switch {
	case s.flaw == "fails on a missing record" && r.ID == "":
		return r, false, errors.New("no rows")
	case s.flaw == "caches" && r.ID != "":
		cached, _ := s.cache.LoadOrStore(id, r)
		r = cached.(tool.Record)
	}
	return r, r.ID != "", nil
}

func (s *flawedStore) Put(_ context.Context, r tool.Record) (bool, error) {
	s.cache.Delete(r.ID)
	if s.flaw == "locks in one process only" {
		s.turn <- struct{}{}
		defer func() { <-s.turn }()
	}
	earlier := s.get(s.key(r.ID))
	time.Sleep(time.Millisecond) // On synctest's clock, this lets every other goroutine get this far.
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.records[s.key(r.ID)]
	sameExpiry := r.Revision == 1 || r.Expires.Truncate(time.Second).Equal(held.Expires.Truncate(time.Second))
	isNext := r.Revision == held.Revision+1 && sameExpiry
	switch s.flaw {
	case "ignores when a record expires":
		isNext = r.Revision == held.Revision+1
	case "checks, and then writes", "locks in one process only":
		isNext = r.Revision == earlier.Revision+1 && sameExpiry
	case "races only to update":
		isNext = isNext || r.Revision > 1 && r.Revision == earlier.Revision+1 && sameExpiry
	case "fails when it loses a race":
		if held != earlier {
			return false, errors.New("could not serialize access")
		}
	case "takes any later revision":
		isNext = r.Revision > held.Revision
	case "takes the same write twice":
		isNext = isNext || r == held
	case "keeps whole seconds":
		r.Expires = r.Expires.Truncate(time.Second)
	case "rewrites JSON":
		r.Data = strings.TrimSpace(r.Data)
	case "cuts data short":
		r.Data = r.Data[:min(len(r.Data), math.MaxUint16)]
	}
	if isNext {
		s.records[s.key(r.ID)] = r
	}
	return isNext, nil
}

func (s *flawedStore) List(_ context.Context, q tool.RecordQuery) (page []tool.Record, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	compare := func(a, b tool.Record) int {
		if s.flaw == "sorts as a dictionary does" {
			a.ID, b.ID = strings.ToLower(a.ID)+a.ID, strings.ToLower(b.ID)+b.ID
		}
		return cmp.Or(a.Expires.Compare(b.Expires), strings.Compare(a.ID, b.ID))
	}
	for _, r := range s.records {
		order := compare(r, tool.Record{Expires: q.AfterExpires, ID: q.AfterID})
		switch {
		case s.flaw == "repeats the cursor's record" && order == 0:
			order = 1
		case s.flaw == "pages by time alone":
			order = r.Expires.Compare(q.AfterExpires)
		}
		if order > 0 && (r.Waiting || !q.OnlyWaiting || s.flaw == "filters after the limit") {
			page = append(page, r)
		}
	}
	slices.SortFunc(page, compare)
	if s.flaw != "ignores the limit" {
		page = page[:min(len(page), q.Limit)]
	}
	return slices.DeleteFunc(page, func(r tool.Record) bool { return q.OnlyWaiting && !r.Waiting }), nil
}

func (s *flawedStore) Delete(_ context.Context, before time.Time) (removed int, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flaw == "deletes at the boundary" {
		before = before.Add(time.Millisecond)
	}
	for id, r := range s.records {
		if r.Expires.Before(before) && (s.flaw != "never deletes a waiting record" || !r.Waiting) {
			delete(s.records, id)
			removed++
		}
	}
	if s.flaw == "does not count what it deletes" {
		return 0, nil
	}
	return removed, nil
}

func TestEachFlawIsFound(t *testing.T) {
	check := func(t *testing.T, flaw string) (err error) {
		synctest.Test(t, func(t *testing.T) {
			shared := &table{records: map[string]tool.Record{}}
			open := func() tool.Store { return &flawedStore{table: shared, flaw: flaw, turn: make(chan struct{}, 1)} }
			err = storetest.TestStore(t.Context(), open(), open())
		})
		return err
	}
	require.NoError(t, check(t, "none"))
	for rule, flaws := range map[string][]string{
		"Put stores only the next revision":           {"takes any later revision", "ignores when a record expires", "takes the same write twice", "fails on a missing record", "caches"},
		"a record is kept exactly":                    {"ignores the case of IDs", "cuts IDs short", "keeps whole seconds", "rewrites JSON", "cuts data short"},
		"List returns pages in order":                 {"sorts as a dictionary does", "repeats the cursor's record", "pages by time alone", "filters after the limit", "ignores the limit"},
		"Delete removes what expires before its time": {"deletes at the boundary", "does not count what it deletes"},
		"Delete empties the store":                    {"never deletes a waiting record"},
		"one of concurrent Puts wins":                 {"checks, and then writes", "races only to update", "locks in one process only", "fails when it loses a race"},
		"concurrent use loses nothing":                {"checks, and then writes"},
	} {
		for _, flaw := range flaws {
			assert.ErrorContains(t, check(t, flaw), rule, "a store that %s", flaw)
		}
	}
}
