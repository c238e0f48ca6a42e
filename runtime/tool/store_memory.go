package tool

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/toolgen/toolgen/internal/rt/sorted"
)

// MemoryStore returns a new [Store] in this process's memory. A restart loses its records, and so denies the approvals
// that were waiting. It keeps each record until [Store.Delete] removes it.
func MemoryStore() Store {
	return &memoryStore{records: map[string]Record{}, all: sorted.NewSet(comparePositions), waiting: sorted.NewSet(comparePositions)}
}

type memoryStore struct {
	mu           sync.Mutex
	records      map[string]Record
	all, waiting *sorted.Set[position]
}

// position is a record's place in a list.
type position struct {
	expires int64 // in Unix milliseconds
	id      string
}

func comparePositions(a, b position) int {
	return cmp.Or(cmp.Compare(a.expires, b.expires), cmp.Compare(a.id, b.id))
}

func (s *memoryStore) Get(_ context.Context, id string) (Record, bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, found := s.records[id]
	return r, found, nil
}

func (s *memoryStore) Put(_ context.Context, r Record) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last, found := s.records[r.ID]; r.Revision != last.Revision+1 || found && r.Expires.UnixMilli() != last.Expires.UnixMilli() {
		return false, nil
	}
	s.records[r.ID] = r
	at := position{r.Expires.UnixMilli(), r.ID}
	s.all.Add(at)
	if r.Waiting {
		s.waiting.Add(at)
	} else {
		s.waiting.Remove(at)
	}
	return true, nil
}

func (s *memoryStore) List(_ context.Context, q RecordQuery) (page []Record, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := s.all
	if q.OnlyWaiting {
		index = s.waiting
	}
	for at := range index.After(position{q.AfterExpires.UnixMilli(), q.AfterID}) {
		if len(page) >= q.Limit {
			break
		}
		page = append(page, s.records[at.id])
	}
	return page, nil
}

func (s *memoryStore) Delete(_ context.Context, expiresBefore time.Time) (removed int, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, ok := s.all.First(); ok && at.expires < expiresBefore.UnixMilli(); at, ok = s.all.First() {
		delete(s.records, at.id)
		s.all.Remove(at)
		s.waiting.Remove(at)
		removed++
	}
	return removed, nil
}
