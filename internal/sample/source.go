package sample

import "math/rand/v2"

// source makes random choices: from a fuzzer's bytes while they last, and then from a seed.
type source struct {
	data []byte
	rand *rand.Rand
}

func seeded(seed uint64) *source { return &source{rand: rand.New(rand.NewPCG(seed, 0))} }

// below returns a number from 0 to n-1.
func (s *source) below(n int) int {
	var bits uint64
	for left := n - 1; left > 0; left >>= 8 {
		bits = bits<<8 | uint64(s.byte())
	}
	return int(bits % uint64(n))
}

func (s *source) byte() byte {
	if len(s.data) == 0 {
		return byte(s.rand.Uint32())
	}
	first := s.data[0]
	s.data = s.data[1:]
	return first
}

// isFuzzing reports whether the next choice is the fuzzer's.
func (s *source) isFuzzing() bool { return len(s.data) > 0 }

func pick[T any](s *source, from []T) T { return from[s.below(len(from))] }
