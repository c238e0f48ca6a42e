package storetest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The checks that use one goroutine. cmp.Or runs all its steps, in order, and returns the first error.

// awkwardIDs are equal, or in another order, under a collation that is not by bytes, as numbers, or as patterns.
var awkwardIDs = []string{
	"a", "A", "a ", " a", "B", "b", "a-b", "ab", "a_b", "a%", "a*", "10", "9", "09", "1e1", "~", "!", "a/b", "..", `'"\`, "$1", "?",
	strings.Repeat("x", 127) + "1", strings.Repeat("x", 127) + "2",
}

func (s *suite) checkRevisions() error {
	first := newRecord("a", at(0))
	second, rival := answered(first, "ada"), answered(first, "eve")
	third := answered(second, "ada again")
	unnumbered := first
	unnumbered.Revision = 0
	late := answered(newRecord("a", at(1000)), "ada") // an answer to a deleted record that had this ID
	return cmp.Or(
		s.wantGet("a", nil),
		s.wantPut(unnumbered, false),
		s.wantPut(second, false),
		s.wantGet("a", nil),

		s.wantPut(first, true),
		s.wantPut(first, false),
		s.wantPut(third, false),
		s.wantPut(late, false),
		s.wantGet("a", &first),

		s.wantPut(second, true),
		s.wantGet("a", &second),
		s.wantPut(second, false), // Two answers may be equal byte for byte, and only one may run the tool.
		s.wantPut(rival, false),
		s.wantPut(first, false),
		s.wantGet("a", &second),

		s.wantPut(third, true),
		s.wantPut(second, false),
		s.wantGet("a", &third),
	)
}

func (s *suite) checkContents() error {
	var records []tool.Record
	for _, id := range awkwardIDs {
		records = append(records, newRecord(id, at(1)))
	}
	for i, data := range []string{
		` { "b": 1.10, "a": 1e3, "a": 12345678901234567890123 }` + "\n", // A column of a JSON type would rewrite this.
		`{"text":"\u0000 \ud800 \\ ' é é 世界 🙂"}`,
		`{"large":"` + strings.Repeat("0123456789abcdef", 1<<17) + `"}`,
	} {
		r := newRecord(fmt.Sprint("data-", i), at(999).In(time.FixedZone("", -7*60*60)))
		r.Data, r.Waiting = data, false // An approver's decision is answered from the start.
		records = append(records, r)
	}
	// Nanoseconds since 1970 overflow in 2262.
	records = append(records, newRecord("far", at(1).AddDate(300, 0, 0)))
	if err := s.putAll(records...); err != nil {
		return err
	}
	for _, r := range records {
		if err := s.wantGet(r.ID, &r); err != nil {
			return err
		}
	}
	// The ID in a Pending comes from outside, so Get may be given anything.
	for _, id := range []string{"", "%", "a\x00", "\xff", "á", strings.Repeat("x", 127) + "12"} {
		if err := s.wantGet(id, nil); err != nil {
			return err
		}
	}
	return s.wantList(tool.RecordQuery{Limit: 100}, slices.SortedFunc(slices.Values(records), compare))
}

func compare(a, b tool.Record) int {
	return cmp.Or(a.Expires.Compare(b.Expires), strings.Compare(a.ID, b.ID))
}

// page returns what List should, given all the records in order.
func page(sorted []tool.Record, q tool.RecordQuery) (records []tool.Record) {
	after := tool.Record{Expires: q.AfterExpires, ID: q.AfterID}
	for _, r := range sorted {
		if len(records) < q.Limit && compare(r, after) > 0 && (r.Waiting || !q.OnlyWaiting) {
			records = append(records, r)
		}
	}
	return records
}

func (s *suite) checkList() error {
	records := []tool.Record{newRecord("z", at(-1)), newRecord("0", at(1)), newRecord("y", at(2)), newRecord("1", at(1000))}
	for _, id := range awkwardIDs {
		records = append(records, newRecord(id, at(0)))
	}
	if err := s.putAll(records...); err != nil {
		return err
	}
	for i := 0; i < len(records); i += 3 {
		records[i] = answered(records[i], "ada")
		if err := s.putAll(records[i]); err != nil {
			return err
		}
	}
	slices.SortFunc(records, compare)

	queries := []tool.RecordQuery{
		{Limit: 1}, {Limit: len(records)}, {Limit: math.MaxInt32},
		{AfterExpires: at(0), Limit: 3},
		{AfterExpires: at(0), AfterID: "no such record", Limit: 100},
		{AfterExpires: at(500), AfterID: "~", Limit: 100},
	}
	for _, r := range records {
		queries = append(queries, tool.RecordQuery{AfterExpires: r.Expires, AfterID: r.ID, Limit: 3})
	}
	for _, q := range queries {
		for _, q.OnlyWaiting = range []bool{false, true} {
			if err := s.wantList(q, page(records, q)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *suite) checkDelete() error {
	waiting, old, kept := newRecord("waiting", at(-1)), newRecord("answered", at(-1000)), newRecord("kept", at(0))
	return cmp.Or(
		s.putAll(waiting, old, answered(old, "ada"), kept),
		s.wantDelete(time.Time{}, 0),
		s.wantDelete(at(0), 2),
		s.wantDelete(at(0), 0),
		s.wantGet(waiting.ID, nil),
		s.wantGet(old.ID, nil),
		s.wantGet(kept.ID, &kept),
		s.wantPut(answered(waiting, "ada"), false),
		s.wantList(tool.RecordQuery{Limit: 10}, []tool.Record{kept}),
		s.wantList(tool.RecordQuery{Limit: 10, OnlyWaiting: true}, []tool.Record{kept}),
		s.wantPut(old, true),
	)
}

func (s *suite) wantDelete(before time.Time, want int) error {
	switch removed, err := s.store(0).Delete(s.ctx, before); {
	case err != nil:
		return fmt.Errorf("Delete(%s): %w", before, err)
	case removed != want:
		return fmt.Errorf("Delete(%s) = %d, want %d", before, removed, want)
	}
	return nil
}
