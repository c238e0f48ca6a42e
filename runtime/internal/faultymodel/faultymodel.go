// Package faultymodel plays a model that makes every known mistake at random, against tools with awkward
// schemas and results. It is for tests, and imports none of the code that reads replies or writes requests.
package faultymodel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/requestcheck"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Agent is an agent loop as the manual has it.
type Agent struct {
	Format  string // the name of a provider.Format
	Streams bool   // it can read a stream

	// Start begins a conversation with the model at url.
	Start func(url string, d *tool.Dispatcher) Step
}

// Step adds question to the conversation unless it is empty, and makes one request.
// It adds the reply and its results to the conversation, and returns the latter.
type Step func(ctx context.Context, question string, stream bool) ([]tool.Result, error)

// Conversations is how many [Run] holds.
const Conversations = 60

const turns = 8

// Run holds seeded conversations, and fails at the first that goes wrong.
func Run(t *testing.T, agent Agent) {
	for seed := range uint64(Conversations) {
		require.NoError(t, Converse(t.Context(), agent, seed), "seed %d", seed)
	}
}

// Converse holds one conversation. Each request must pass package requestcheck and have the signatures
// that it needs, each sound write must run exactly once, and no other write may run.
func Converse(ctx context.Context, agent Agent, seed uint64) error {
	m := &model{format: agent.Format, dice: dice{rand.New(rand.NewPCG(seed, 0))}}
	server := httptest.NewServer(m)
	defer server.Close()
	tools := &tools{seed: seed, writes: map[int]int{}}
	step := agent.Start(server.URL, tools.dispatcher())

	api, wanted, question := apis[strings.TrimSuffix(agent.Format, "-strict")], map[int]int{}, "Hello"
	var last string
	for turn := range turns {
		r, stream := m.compose(api), agent.Streams && m.oneIn(2)
		body := m.prepare(api, r, stream)
		results, err := step(ctx, question, stream)
		maps.Copy(wanted, r.writes())
		if ran := tools.ran(); err == nil && !maps.Equal(ran, wanted) {
			err = fmt.Errorf("the writes that ran are %v, and should be %v", ran, wanted)
		}
		if err = errors.Join(err, m.judge(r.signatures())); err != nil {
			return fmt.Errorf("turn %d: %w\nthe reply before: %q\nthis reply: %q", turn, err, last, body)
		}
		if last, question = body, ""; len(results) == 0 {
			question = "Go on."
		}
	}
	return nil
}

type model struct {
	dice
	format string
	serial int

	mu                sync.Mutex
	body, contentType string
	request           []byte
	signatures        []string // of the replies so far
}

// prepare sets the next response, and returns its body.
func (m *model) prepare(api api, r reply, stream bool) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.request, m.contentType, m.body = nil, "application/json", encode(api.whole(r))
	if stream {
		events := api.stream(r, m.dice)
		if r.end == brokeOff {
			events = events[:1+m.IntN(len(events)-1)]
		}
		m.contentType, m.body = api.frame(events)
	}
	return m.body
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.request, _ = io.ReadAll(r.Body) // Part of a request does not pass the check.
	w.Header().Set("Content-Type", m.contentType)
	_, _ = io.WriteString(w, m.body)
}

// judge checks the last request, and then notes the signatures that the later ones need too.
func (m *model) judge(signatures []string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	err := requestcheck.Check(m.format, m.request)
	for _, signature := range m.signatures {
		if !strings.Contains(string(m.request), `"`+signature+`"`) {
			err = errors.Join(err, fmt.Errorf("the signature %s is lost", signature))
		}
	}
	m.signatures = append(m.signatures, signatures...)
	return err
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// split cuts ASCII text into pieces that are not empty.
func (d dice) split(text string) (pieces []string) {
	for text != "" {
		n := 1 + d.IntN(len(text))
		pieces, text = append(pieces, text[:n]), text[n:]
	}
	return pieces
}
