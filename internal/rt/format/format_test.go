package format_test

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/format"
)

func lookup(t testing.TB, name string) format.Format {
	t.Helper()
	f, ok := format.Lookup(name)
	require.True(t, ok, name)
	return f
}

func TestValid(t *testing.T) {
	for _, name := range format.Names() {
		t.Run(name, func(t *testing.T) {
			f, c := lookup(t, name), cases[name]
			require.NotEmpty(t, c.valid)
			for _, s := range c.valid {
				assert.True(t, f.Valid(s), "%q", s)
				for _, bad := range []string{" " + s, s + "\n", s + "é", s + "\xff"} {
					assert.False(t, f.Valid(bad), "%q", bad)
				}
			}
			for _, s := range c.invalid {
				assert.False(t, f.Valid(s), "%q", s)
			}
			assert.False(t, f.Valid(""))
		})
	}
}

// Every prefix of every case goes to every format, to reach the bounds checks too.
func TestValidNeverAllocates(t *testing.T) {
	var inputs []string
	for _, c := range cases {
		inputs = append(append(inputs, c.valid...), c.invalid...)
	}
	for _, name := range format.Names() {
		f := lookup(t, name)
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			for _, s := range inputs {
				for n := range len(s) + 1 {
					f.Valid(s[:n])
				}
			}
		}), name)
	}
}

func TestExpectHasAValidExample(t *testing.T) {
	for _, name := range format.Names() {
		f := lookup(t, name)
		_, example, ok := strings.Cut(f.Expect, ", such as ")
		assert.True(t, ok && f.Valid(strings.Trim(example, `"`)), f.Expect)
	}
	assert.Contains(t, lookup(t, "date-time").Expect, "zone offset")
	assert.Contains(t, lookup(t, "time").Expect, "zone offset")
}

func TestLookupKnowsOnlyNames(t *testing.T) {
	assert.Len(t, format.Names(), len(cases))
	for _, name := range []string{"", "UUID", "datetime", "uri-reference"} {
		_, ok := format.Lookup(name)
		assert.False(t, ok, name)
	}
}

func FuzzIPAgreesWithNetip(f *testing.F) {
	for _, name := range []string{"ipv4", "ipv6"} {
		f.Add(cases[name].valid[0])
		for _, s := range cases[name].invalid {
			f.Add(s)
		}
	}
	v4, v6 := lookup(f, "ipv4"), lookup(f, "ipv6")
	f.Fuzz(func(t *testing.T, s string) {
		addr, _ := netip.ParseAddr(s) // The zero Addr is of neither kind.
		assert.Equal(t, addr.Is4(), v4.Valid(s))
		assert.Equal(t, addr.Is6() && addr.Zone() == "", v6.Valid(s))
	})
}
