//go:build unix

package stores

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/test/postgres"
	"github.com/toolgen/toolgen/runtime/tool"
)

const workers = 8 // how many approvals are being answered at a time

// The kinds of approval. Each is answered on both servers at once.
const (
	approved   = "approved"
	held       = "held" // approved, and its tool pays but does not return until it is released
	declined   = "declined"
	contested  = "contested"  // approved on one server and declined on the other
	unanswered = "unanswered" // never sent
	forged     = "forged"     // approved, but the store never held it
	altered    = "altered"    // approved, with the ID of one that waits, other arguments and a valid checksum
)

func TestCrashesOnPostgres(t *testing.T) {
	// The store must not rely on the server's setting to have its commits written.
	db := postgres.Start(t, "synchronous_commit=off")
	c := newCluster(t, database{"pgx", db.DSN()}, database{"postgres", db.DSN()})
	for range 2 {
		c.killWhileAnswering(150)
		c.crashWhileAnswering(150, db)
	}
	c.verify()
}

func TestCrashesOnSQLite(t *testing.T) {
	d := newSQLite(t, "_pragma=journal_mode(WAL)")
	c := newCluster(t, d, d)
	for range 2 {
		c.killWhileAnswering(60)
	}
	c.verify()
}

type approval struct {
	kind    string
	pending tool.Pending
	replies [2]reply
	retried atomic.Bool // an answer was cut off, or met a failing store
}

// cluster is two server processes on one database, and all that they have been asked.
type cluster struct {
	t         *testing.T
	store     tool.Store
	ledger    string
	servers   [2]*server
	paid      chan *server
	forger    *tool.Dispatcher
	approvals []*approval

	faults              int
	cutOff, storeFailed atomic.Int64
	onStoreFailure      chan struct{}
}

func newCluster(t *testing.T, first, second database) *cluster {
	c := &cluster{t: t, ledger: filepath.Join(t.TempDir(), "ledger"), paid: make(chan *server, 2)}
	c.servers = [2]*server{startServer(t, first, c.ledger, c.paid), startServer(t, second, c.ledger, c.paid)}
	c.store, c.forger = first.store(t), refunds(t, tool.MemoryStore())
	c.onStoreFailure = make(chan struct{}, 1)
	return c
}

func (c *cluster) newApproval(kind string) *approval {
	a := &approval{kind: kind}
	arguments := fmt.Sprintf(`{"order":"%s-%d"}`, kind, len(c.approvals))
	switch kind {
	case forged, altered:
		call := tool.Call{Name: "refund", Arguments: []byte(arguments)}
		if kind == altered {
			call.IdempotencyKey = c.newApproval(unanswered).pending.ID
		}
		a.pending = *c.forger.Dispatch(c.t.Context(), call).Pending
	default:
		out, err := c.servers[len(c.approvals)%2].send(request{Action: "ask", Arguments: arguments})
		require.NoError(c.t, err)
		require.NotNil(c.t, out.Pending, out.Text)
		a.pending = *out.Pending
	}
	c.approvals = append(c.approvals, a)
	return a
}

// answer sends an answer to each server at once. As a client would, it repeats one that fails.
func (c *cluster) answer(a *approval) {
	const tries = 50
	var group sync.WaitGroup
	for i, s := range c.servers {
		req := request{Action: "approve", Pending: a.pending}
		if a.kind == declined || a.kind == contested && i == 1 {
			req.Action = "decline"
		}
		group.Go(func() {
			for try := 0; try < tries && c.t.Context().Err() == nil; try++ {
				out, err := s.send(req)
				switch {
				case err != nil:
					c.cutOff.Add(1)
				case out.StoreFailed:
					c.storeFailed.Add(1)
					select {
					case c.onStoreFailure <- struct{}{}:
					default:
					}
				default:
					a.replies[i] = out
					return
				}
				a.retried.Store(true)
			}
			c.t.Errorf("no reply for %s", a.pending.Arguments)
		})
	}
	group.Wait()
}

// answerDuring answers n approvals that should run, and some of each other kind. A quarter of the way through it calls
// strike, and then mend. The last quarter waits for strike to return, so that the work cannot end before the fault.
// Both are given the server on which a held refund is running, whose approval is returned.
func (c *cluster) answerDuring(n int, strike, mend func(holder *server)) *approval {
	var batch []*approval
	for i := range n {
		batch = append(batch, c.newApproval(approved))
		if i%10 == 0 {
			batch = append(batch, c.newApproval(declined), c.newApproval(contested), c.newApproval(forged), c.newApproval(altered))
		}
	}
	rand.New(rand.NewPCG(1, uint64(c.faults))).Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
	c.faults++

	var group sync.WaitGroup
	c.t.Cleanup(group.Wait)
	running := c.newApproval(held)
	answered := make(chan struct{})
	group.Go(func() {
		defer close(answered)
		c.answer(running)
	})
	var holder *server
	select {
	case holder = <-c.paid:
	case <-answered:
		require.FailNow(c.t, "the held refund never ran")
	}

	queue := make(chan *approval, len(batch))
	underWay := make(chan struct{})
	for range workers {
		group.Go(func() {
			for a := range queue {
				if a == batch[len(batch)/4] {
					close(underWay)
				}
				c.answer(a)
			}
		})
	}
	func() {
		defer close(queue)
		for i, a := range batch {
			if i == len(batch)*3/4 {
				<-underWay
				strike(holder)
			}
			queue <- a
		}
	}()
	mend(holder)
	select {
	case <-answered:
	case <-c.paid:
		require.FailNow(c.t, "the held refund was paid twice")
	}
	group.Wait()
	return running
}

func (c *cluster) killWhileAnswering(n int) {
	running := c.answerDuring(n, (*server).killAndReplace, func(*server) {})
	assert.True(c.t, running.retried.Load(), "the kill cut off an answer")
	assert.Equal(c.t, tool.StateStarted, c.find(running).State, "the process died after it had paid, and before it could record that")
}

// crashWhileAnswering keeps the database down until it has made an answer fail. The held refund returns while it is down.
func (c *cluster) crashWhileAnswering(n int, db *postgres.Server) {
	running := c.answerDuring(n, func(*server) {
		select {
		case <-c.onStoreFailure: // from an earlier crash
		default:
		}
		db.Crash()
	}, func(holder *server) {
		<-c.onStoreFailure
		holder.release()
		db.Recover()
	})
	texts := []string{running.replies[0].Text, running.replies[1].Text}
	assert.Contains(c.t, texts, receipt(running.pending.Arguments), "an answer that was running throughout the crash got its result")
}

// find returns the zero Approval if there is no record.
func (c *cluster) find(a *approval) tool.Approval {
	recorded, _, err := tool.FindApproval(c.t.Context(), c.store, a.pending.ID)
	require.NoError(c.t, err)
	return recorded
}

// verify answers each approved call once more, and then holds the records and the replies to the ledger.
func (c *cluster) verify() {
	t := c.t
	for i, a := range c.approvals {
		if state := c.find(a).State; state != tool.StateWaiting && state != "" {
			out, err := c.servers[i%2].send(request{Action: "approve", Pending: a.pending})
			require.NoError(t, err)
			assert.Equal(t, state == tool.StateStarted, out.MayHaveTakenEffect, "%s is %s: %s", a.pending.Arguments, state, out.Text)
			assert.Equal(t, state == tool.StateFinished, out.Text == receipt(a.pending.Arguments), "%s is %s: %s", a.pending.Arguments, state, out.Text)
		}
	}

	ledger, err := os.ReadFile(c.ledger)
	require.NoError(t, err)
	payments := map[string]int{}
	for line := range strings.FieldsSeq(string(ledger)) {
		payments[line]++
	}
	tally := map[string]int{}
	for _, a := range c.approvals {
		state, paid := c.find(a).State, payments[a.pending.Arguments]
		a.verify(t, state, paid)
		tally[fmt.Sprintf("%s, %s, paid %d", a.kind, state, paid)]++
		delete(payments, a.pending.Arguments)
	}
	assert.Empty(t, payments, "nobody asked for these")
	t.Logf("%d answers were cut off, and %d met a failing store; by kind and state: %#v", c.cutOff.Load(), c.storeFailed.Load(), tally)
}

func (a *approval) verify(t *testing.T, state tool.ApprovalState, paid int) {
	name := a.pending.Arguments
	assert.Contains(t, map[string][]tool.ApprovalState{
		approved:   {tool.StateFinished, tool.StateStarted},
		held:       {tool.StateFinished, tool.StateStarted},
		contested:  {tool.StateFinished, tool.StateStarted, tool.StateDeclined},
		declined:   {tool.StateDeclined},
		unanswered: {tool.StateWaiting},
		altered:    {tool.StateWaiting},
		forged:     {""},
	}[a.kind], state, name)

	switch state {
	case tool.StateFinished:
		assert.Equal(t, 1, paid, name)
	case tool.StateStarted:
		assert.LessOrEqual(t, paid, 1, name)
		assert.True(t, a.retried.Load() || paid == 1, "%s was used up and never ran, though no answer failed", name)
	default:
		assert.Zero(t, paid, "%s ran, but is %q", name, state)
	}
	if a.kind == unanswered {
		return
	}
	wasApproved := state == tool.StateFinished || state == tool.StateStarted
	for _, r := range a.replies {
		switch {
		case r.Kind == "":
			assert.Equal(t, []any{receipt(name), 1}, []any{r.Text, paid})
		case wasApproved:
			assert.True(t, r.MayHaveTakenEffect, "%s: %s", name, r.Text)
		default:
			assert.Equal(t, tool.KindDenied, r.Kind, "%s: %s", name, r.Text)
		}
	}
}
