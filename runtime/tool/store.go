package tool

import (
	"context"
	"time"
)

// Store keeps the records of approvals for [KeepApprovals]. [MemoryStore] is one, and package sqlstore
// has one for SQL databases. To write your own, check it with package storetest.
//
// A Store knows nothing of what a record means. It must be safe for concurrent use, and
// Put must be atomic across all the processes that share it. This interface will never gain a method.
type Store interface {
	// Get returns the record with that ID, as the last Put that succeeded left it. The ID may be any string.
	Get(ctx context.Context, id string) (r Record, found bool, err error)

	// Put stores r only if it is the next revision: if r.Revision is 1 and there is no record with its ID,
	// or if there is one with the same Expires whose Revision is one less. Otherwise it changes nothing, and reports false.
	// It must not report true until the record would survive a crash. After an error, r may or may not be stored.
	Put(ctx context.Context, r Record) (stored bool, err error)

	// List returns the records that q selects, ordered by Expires and then by the bytes of their IDs.
	List(ctx context.Context, q RecordQuery) ([]Record, error)

	// Delete removes the records that expire before the given time, and returns how many there were.
	// That includes those of calls that are still running. An approval whose record is gone can no longer be answered.
	Delete(ctx context.Context, expiresBefore time.Time) (int, error)
}

// Record is an [Approval] as a [Store] keeps it. This struct will never gain a field.
type Record struct {
	ID       string    // at most 128 bytes of printable ASCII
	Revision int       // 1 at first, and one more with each change
	Waiting  bool      // it has not been answered
	Expires  time.Time // in whole milliseconds; the same in every revision
	Data     string    // all the rest, as JSON of any length, to be kept byte for byte
}

// RecordQuery selects one page of records. This struct will never gain a field.
type RecordQuery struct {
	OnlyWaiting bool

	// The page starts after the record with this Expires and ID, which need not exist. To get the next page,
	// set them from the last record of this one. AfterExpires counts in whole milliseconds.
	AfterExpires time.Time
	AfterID      string

	Limit int // the most records to return; a Store is never given less than 1
}
