package sqlstore

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"time"
)

const (
	retryConflictsFor      = 30 * time.Second
	retryDisconnectionsFor = 5 * time.Second // enough for a quick restart, and to clear the pool of dead connections
	longestPause           = 100 * time.Millisecond
)

// retry calls try again while it fails in a way that is likely to pass.
func retry(ctx context.Context, try func() error) error {
	start := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		err := try()
		elapsed := time.Since(start)
		again := isConflict(err) && elapsed < retryConflictsFor || isDisconnection(err) && elapsed < retryDisconnectionsFor
		if !again {
			return err
		}
		select {
		case <-time.After(rand.N(pause)):
		case <-ctx.Done():
			return fmt.Errorf("%w, after: %w", ctx.Err(), err)
		}
	}
}

// isConflict reports whether another transaction was in the way. Then the statement has had no effect.
func isConflict(err error) bool {
	if err == nil {
		return false
	}
	if state := sqlState(err); state != "" {
		return state == "40001" || state == "40P01" // serialization_failure, deadlock_detected
	}
	// SQLite's drivers have no error type in common, but pass on its words for SQLITE_BUSY and SQLITE_LOCKED.
	text := err.Error()
	return strings.Contains(text, "database is locked") || strings.Contains(text, "table is locked")
}

// isDisconnection reports whether a connection was lost or refused. The statement may have been committed.
func isDisconnection(err error) bool {
	switch state := sqlState(err); state {
	case "":
		_, isNetwork := errors.AsType[*net.OpError](err)
		return isNetwork || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	case "57P01", "57P02", "57P03", "53300": // admin_shutdown, crash_shutdown, cannot_connect_now, too_many_connections
		return true
	default:
		return strings.HasPrefix(state, "08") // connection_exception
	}
}

// sqlState returns the code of an error from PostgreSQL, as pgx and lib/pq give it, or "".
func sqlState(err error) string {
	var coded interface{ SQLState() string }
	if errors.As(err, &coded) {
		return coded.SQLState()
	}
	return ""
}
