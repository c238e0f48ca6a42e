package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/toolgen/toolgen/bench/calls"
)

// score is one contender's figures for one workload, transport and number of clients.
type score struct {
	rates     []float64 // calls a second, in each round
	latencies []time.Duration
	cpu       time.Duration // the server's, for each call
}

// measure starts a fresh server for each contender. Each round gives them all a turn, so that a slow minute falls on all alike.
func measure(transport string, call calls.Call, clients, rounds int, turn time.Duration) (scores []score, err error) {
	var servers []*process
	scores, made := make([]score, len(contenders)), make([]int, len(contenders))
	defer func() {
		for i, p := range servers {
			if used := p.stop(); err == nil {
				scores[i].cpu = used / time.Duration(made[i])
			}
		}
	}()
	for place := range contenders {
		p, err := start(place, transport)
		if err != nil {
			return nil, err
		}
		servers = append(servers, p)
	}
	if err := agree(servers, call); err != nil {
		return nil, err
	}
	for round := range 1 + rounds {
		for i := range servers {
			c := (i + round) % len(servers)
			rate, latencies, err := load(servers[c].call, call, clients, turn)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", contenders[c].name, err)
			}
			if made[c] += len(latencies); round > 0 { // The first opens connections, and grows the heap.
				scores[c].rates, scores[c].latencies = append(scores[c].rates, rate), append(scores[c].latencies, latencies...)
			}
		}
	}
	return scores, nil
}

// agree checks that all give the same result, and that those which claim to validate do.
func agree(servers []*process, call calls.Call) error {
	var want any
	for i, p := range servers {
		c := contenders[i]
		var got struct {
			Result struct{ StructuredContent any }
		}
		response, err := p.call(call.Name, call.Arguments[0])
		if err == nil {
			err = json.Unmarshal(response, &got)
		}
		if i == 0 {
			want = got.Result.StructuredContent
		}
		if err != nil || want == nil || !reflect.DeepEqual(got.Result.StructuredContent, want) {
			return errors.Join(fmt.Errorf("%s gives %.300s", c.name, response), err)
		}
		if response, err = p.call(call.Name, call.Invalid); err != nil || succeeded(response) == c.validates {
			return errors.Join(fmt.Errorf("%s answers invalid arguments with %.300s", c.name, response), err)
		}
	}
	return nil
}

func succeeded(response []byte) bool { return bytes.Contains(response, []byte(`"structuredContent":`)) }

// load has each client make one call after another, until the turn is over. The calls under way then finish, and count.
func load(do caller, call calls.Call, clients int, turn time.Duration) (rate float64, latencies []time.Duration, err error) {
	var (
		running sync.WaitGroup
		each    = make([][]time.Duration, clients)
		errs    = make([]error, clients)
		began   = time.Now()
	)
	for c := range clients {
		running.Go(func() {
			for n := 0; errs[c] == nil && (n == 0 || time.Since(began) < turn); n++ {
				sent := time.Now()
				response, err := do(call.Name, call.Arguments[(c+n)%len(call.Arguments)])
				if each[c] = append(each[c], time.Since(sent)); err == nil && !succeeded(response) {
					err = fmt.Errorf("a call failed: %.300s", response)
				}
				errs[c] = err
			}
		})
	}
	running.Wait()
	elapsed := time.Since(began)
	latencies = slices.Concat(each...)
	return float64(len(latencies)) / elapsed.Seconds(), latencies, cmp.Or(errs...)
}

func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}

// speedup is the median, over the rounds, of how many times more calls ours made than the peer.
func speedup(ours, peer score) float64 {
	ratios := make([]float64, len(ours.rates))
	for i := range ratios {
		ratios[i] = ours.rates[i] / peer.rates[i]
	}
	return percentile(ratios, 50)
}
